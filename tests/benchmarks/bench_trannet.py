"""TranNet's solver beside the authors', per target on one thread, and one whole fit.

python tests/benchmarks/bench_trannet.py EXPRESSION.parquet --peer TranNet/code/TranNet.py
"""

import argparse
import ast
import resource
import time
import warnings
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import pancanet as pn
from pancanet.data.normalise import z_scores
from pancanet.stats.groups import paired_t


def authors_solver(path):
    """Their file also runs an example when imported, so only its imports and functions are taken."""
    module = ast.parse(path.read_text())
    module.body = [
        part for part in module.body if isinstance(part, ast.Import | ast.ImportFrom | ast.FunctionDef)
    ]
    names = {}
    exec(compile(module, str(path), "exec"), names)
    return names["ProjectedGradient"]


def cpu_time(work, *arguments):
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def compare(theirs, normal, tumor, targets):
    network, ours = cpu_time(pn.trannet, normal, tumor)
    some = tumor.iloc[:, :: tumor.shape[1] // targets].iloc[:, :targets]
    weights, slow = cpu_time(theirs, some, normal)
    edges = network[network["target"].isin(some.columns)].eval("signed = weight * sign")
    exact = edges.pivot(index="regulator", columns="target", values="signed").fillna(0)
    excess = ((normal @ weights.T - some) ** 2).sum() / ((normal[exact.index] @ exact - some) ** 2).sum() - 1
    ours, slow = ours / tumor.shape[1], slow / targets
    print(
        f"{len(normal)} pairs × {normal.shape[1]} genes: {ours * 1e3:.3f} ms per target, the authors' "
        f"{slow * 1e3:.0f} ms, {slow / ours:,.0f}×; their error is {np.median(excess):.1%} higher (median)"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cohort", help="a cohort's expression.parquet")
    parser.add_argument("--peer", type=Path, help="the authors' TranNet.py; without it, time one whole fit")
    parser.add_argument("--targets", type=int, default=6, help="how many the authors' solver is given")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    normal, tumor = pn.read_cohort(options.cohort).pairs()
    ranked = paired_t(tumor, normal)["log_p"].sort_values().index

    def sized(pairs, genes):
        return [z_scores(part[ranked[:genes]].iloc[:pairs]) for part in (normal, tumor)]

    pn.trannet(*sized(10, 10))
    if options.peer:
        warnings.simplefilter("ignore")
        theirs = authors_solver(options.peer)
        with threadpool_limits(1):
            for pairs, genes in ((23, 8000), (50, 1000), (50, 4000), (len(normal), 10_000)):
                compare(theirs, *sized(pairs, genes), options.targets)
    else:
        matrices = sized(len(normal), 10_000)
        started = time.perf_counter()
        pn.trannet(*matrices, threads=options.threads)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        print(f"{matrices[0].shape}: {time.perf_counter() - started:.1f} s, peak {peak:.2f} GB")


if __name__ == "__main__":
    main()
