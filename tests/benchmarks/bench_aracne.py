"""CPU time of one ARACNe resample (ranks, mutual information, threshold and DPI), beside the peers.

    python tests/benchmarks/bench_aracne.py COHORT.parquet REGULATORS.txt --sjaracne EXE --aracne3 EXE

The peers are slow, so they get a subset of the regulators, and so do we. Their start-up, measured with one
regulator, is subtracted; what remains is scaled to all regulators in proportion, which favours them, as the
DPI grows faster than that.
"""

import argparse
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from pancanet.data.cohort import read_cohort
from pancanet.networks.aracne_problem import Problem, Settings
from pancanet.networks.aracne_resamples import resamples


def ours(expression, regulators, repeats, threads=1, clock=time.process_time):
    """The median over bootstraps. The first, which loads the kernels and sorts the genes, is start-up."""
    stream = resamples(Problem(expression, regulators, Settings()), threads=threads)
    next(stream)
    seconds = []
    for _ in range(repeats):
        start = clock()
        next(stream)
        seconds.append(clock() - start)
    return np.median(seconds)


def sjaracne(program, expression, folder):
    table = expression.T.rename_axis("isoformId")
    table.insert(0, "geneSymbol", table.index)
    table.to_csv(folder / "matrix.exp", sep="\t", float_format="%.5f")
    fixed = (
        "-i matrix.exp -l regulators.txt -s regulators.txt -p 1e-7 -e 0 -a adaptive_partitioning -r 1 -N 40"
    )
    return [program, *fixed.split(), "-S", "1", "-H", f"{program.parents[1]}/config/", "-o", "out.adj"]


def aracne3(program, expression, folder):
    expression.T.to_csv(folder / "matrix.tsv", sep="\t", float_format="%.5f")
    fixed = (
        "-e matrix.tsv -r regulators.txt -o out -x 1 --seed 1 --threads 1 --noConsolidate --numnulls 100000"
    )
    return [program, *fixed.split()]


def peer(prepare, program, expression, regulators):
    """Seconds for each regulator."""
    with tempfile.TemporaryDirectory() as name:
        folder, seconds = Path(name), []
        command = prepare(program.resolve(), expression, folder)
        # The first run fills ARACNe3's cache of its null model.
        for chosen in (regulators[:1], regulators[:1], regulators):
            (folder / "regulators.txt").write_text("\n".join(chosen) + "\n")
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            seconds.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return (seconds[2] - seconds[1]) / (len(regulators) - 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cohort", type=Path, help="a cohort's expression.parquet")
    parser.add_argument("regulators", type=Path, help="one gene a line")
    parser.add_argument("--samples", type=int, nargs="+", default=[87, 450])
    parser.add_argument("--subset", type=int, default=64, help="regulators given to the peers")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--sjaracne", type=Path, help="SJARACNe/bin/sjaracne.exe")
    parser.add_argument("--aracne3", type=Path, help="ARACNe3_app")
    parser.add_argument("--threads", type=int, help="also compare this many threads with one, by wall clock")
    options = parser.parse_args()
    tumors = read_cohort(options.cohort).tumors
    regulators = sorted(tumors.columns.intersection(options.regulators.read_text().split()))
    subset = list(np.random.default_rng(0).permutation(regulators)[: options.subset])
    for samples in options.samples:
        expression = tumors[:samples]
        whole, part = (ours(expression, chosen, options.repeats) for chosen in (regulators, subset))
        print(f"{len(expression)} samples, {len(regulators)} regulators, {expression.shape[1]} genes")
        print(f"  pancanet {whole:8.2f} s; subset of {len(subset)}: {part:.3f} s")
        for prepare, program in ((sjaracne, options.sjaracne), (aracne3, options.aracne3)):
            if program:
                each = peer(prepare, program, expression, subset)
                scaled, measured = each * len(regulators), each * len(subset)
                print(
                    f"  {prepare.__name__:8} {scaled:8.1f} s scaled, {scaled / whole:.0f}x; "
                    f"subset: {measured:.2f} s, {measured / part:.0f}x"
                )
        if options.threads:
            one, many = (
                ours(expression, regulators, options.repeats, threads, time.perf_counter)
                for threads in (1, options.threads)
            )
            print(f"  {options.threads} threads: {many:.2f} s against {one:.2f} s, {one / many:.2f}x")


if __name__ == "__main__":
    main()
