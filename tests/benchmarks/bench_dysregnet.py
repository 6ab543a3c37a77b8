"""CPU time of DysRegNet, SSN and LIONESS on one thread, beside the authors' code and at full size.

python tests/benchmarks/bench_dysregnet.py BRCA.counts.tsv.gz [--package DIR] [--scripts DIR] [--full]

--package is the `src` folder of biomedbigdata/DysRegNet_package; --scripts holds run_ssn.py and
run_lioness.py of biomedbigdata/DysRegNet. No timing includes imports, compilation or files.
"""

import argparse
import resource
import runpy
import sys
import time
import warnings
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import pancanet as pn
from pancanet.data.normalise import is_expressed, log_scale, per_million
from pancanet.evaluate.patient_overlap import overlap_coefficients


def cpu_seconds(work, repeats=1):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return np.median(times), result


def inputs(expression, genes, edges, controls, cases):
    """Real expression, with random edges and covariates: neither changes the work to be done."""
    rng = np.random.default_rng(0)
    normal = expression.index.str[13:15] == "11"
    names = rng.permutation(expression.columns)[:genes]
    regulator, target = np.divmod(rng.choice(genes // 10 * (genes - 1), edges, replace=False), genes - 1)
    network = pd.DataFrame({"regulator": names[regulator], "target": names[target + (target >= regulator)]})
    size = len(expression)
    covariates = pd.DataFrame(
        {
            "age": rng.normal(60, 10, size),
            "sex": rng.choice([*"fm"], size),
            "race": rng.choice([*"abc"], size),
        },
        expression.index,
    )
    return (
        expression.loc[normal, names][:controls],
        expression.loc[~normal, names][:cases],
        network,
        covariates,
    )


def run_package(folder, controls, cases, network, covariates):
    sys.path.insert(0, str(folder))
    import dysregnet

    expression = pd.concat([controls, cases])
    meta = pd.DataFrame({"condition": expression.index.isin(cases.index).astype(int)}, expression.index)
    named = {} if covariates is None else {"CatCov": ["sex", "race"], "ConCov": ["age"]}
    meta = meta if covariates is None else meta.join(covariates)
    tables = (expression.reset_index(), network, meta.reset_index())
    seconds, run = cpu_seconds(lambda: dysregnet.run(*tables, direction_condition=True, **named))
    return seconds, run.get_results().to_numpy() != 0


def run_script(path, tables):
    """The script's run on tables in memory: its reads and its one write are replaced."""
    import scipy.stats  # noqa: F401 (so that the script's import is not timed)

    with (
        mock.patch.dict(sys.modules, feather=mock.Mock()),
        mock.patch.object(sys, "argv", [str(path)]),
        mock.patch("pandas.read_csv", side_effect=tables),
        mock.patch("pandas.DataFrame.to_feather"),
    ):
        return cpu_seconds(lambda: runpy.run_path(str(path)))[0]


def beside_peers(expression, arguments):
    controls, cases, network, covariates = inputs(expression, arguments.genes, 10_000, 25, 60)
    print(f"{arguments.genes:,} genes, 10,000 edges, 25 controls, 60 cases")

    def report(name, ours, theirs):
        print(
            f"{name:24}{ours * 1e3:7.1f} ms" + (f"{theirs:8.1f} s {theirs / ours:8,.0f}×" if theirs else "")
        )

    for name, given in [("DysRegNet", None), ("DysRegNet, covariates", covariates)]:
        ours, result = cpu_seconds(
            lambda c=given: pn.dysregnet(controls, cases, network, c, as_published=True), 21
        )
        theirs = None
        if arguments.package:
            theirs, calls = run_package(arguments.package, controls, cases, network, given)
            print(f"{(calls != (result.matrix.toarray() != 0)).sum()} of {calls.sum():,} calls differ")
        report(name, ours, theirs)
    for method, tables in [(pn.ssn, (controls, cases)), (pn.lioness, (cases,))]:
        ours, _ = cpu_seconds(lambda m=method, t=tables: m(*t, network), 21)
        script = arguments.scripts and arguments.scripts / f"run_{method.__name__}.py"
        report(method.__name__.upper(), ours, script and run_script(script, [*tables[::-1], network]))


def full_size(expression):
    controls, cases, network, covariates = inputs(expression, 15_000, 100_000, 112, 1100)
    print(f"100,000 edges, {len(controls)} controls, {len(cases):,} cases")
    for name, work in {
        "DysRegNet": lambda: pn.dysregnet(controls, cases, network, covariates),
        "DysRegNet as published": lambda: pn.dysregnet(
            controls, cases, network, covariates, as_published=True
        ),
        "SSN": lambda: pn.ssn(controls, cases, network),
        "LIONESS": lambda: pn.lioness(cases, network),
    }.items():
        seconds, calls = cpu_seconds(lambda w=work: len(w().calls))
        print(f"{name:24}{seconds:7.2f} s {calls:12,} calls")
    print(f"Peak memory, all told: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.2f} GB")
    cohorts = [pn.dysregnet(controls, cases, network, covariates, as_published=True)] * 5
    seconds, overlap = cpu_seconds(lambda: overlap_coefficients(cohorts))
    print(f"Overlap of {len(overlap):,} patients{seconds:7.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", help="genes × TCGA barcodes")
    parser.add_argument("--package", type=Path)
    parser.add_argument("--scripts", type=Path)
    parser.add_argument("--genes", type=int, default=6689, help="default: as in the paper's own timing")
    parser.add_argument("--full", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    threadpool_limits(1)
    counts = pd.read_csv(arguments.counts, sep="\t", index_col=0).T
    expression = log_scale(per_million(counts.loc[:, is_expressed(counts, share=0.95)]))
    del counts
    if arguments.full:
        full_size(expression)
    else:
        beside_peers(expression, arguments)
