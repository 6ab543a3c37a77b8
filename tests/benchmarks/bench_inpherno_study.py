"""InPheRNo's jobs on a simulated study of the paper's size, each in a process of its own, on one thread.

    python tests/benchmarks/bench_inpherno_study.py FOLDER

18 cancers, 6,400 tumours, 19,000 genes, 1,544 regulators and ChIP-seq of 166. FOLDER receives 1.5 GB.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from resource import RUSAGE_SELF, getrusage

import numpy as np
import pandas as pd

from pancanet.analyses.inpherno.cohort_results import save_cancer
from pancanet.analyses.inpherno.contrast import Contrast
from pancanet.analyses.inpherno.panel import all_candidates, normalised, pooled, read_panel
from pancanet.analyses.inpherno.results import Result, Results
from pancanet.data.cohort import Cohort, read_cohort, write_cohort, write_matrix
from pancanet.data.files import read_result, write_table
from pancanet.networks.inpherno import Settings
from pancanet.report.page import Page

SIZES = {
    f"SIM{number:02}": size for number, size in enumerate([1100, *[500] * 6, *[290] * 5, *[170] * 4, 85, 85])
}
GENES = pd.Index([f"G{number:05}" for number in range(19_000)])
REGULATORS = GENES[:1544]


def simulate(folder):
    """Regulators share 30 programmes that differ between cancers, and each target follows eight of them."""
    random = np.random.default_rng(0)
    loadings = random.normal(0, 0.2, (30, len(REGULATORS)))
    parents = random.integers(len(REGULATORS), size=(8, len(GENES) - len(REGULATORS)))
    for name, size in SIZES.items():
        regulators = (random.normal(size=(size, 30)) + random.normal(size=30)) @ loadings
        regulators += random.normal(size=regulators.shape)
        targets = sum(regulators[:, chosen] for chosen in parents) / 4 + random.normal(
            size=(size, parents.shape[1])
        )
        expression = pd.DataFrame(np.hstack([regulators, targets]) + 8, [f"S{i}" for i in range(size)], GENES)
        samples = pd.DataFrame({"patient": expression.index, "condition": "tumor"}, expression.index)
        write_cohort(Cohort(name, name, expression, GENES, samples), folder / f"{name}.parquet")
    for kind, column, names, size in (
        ("chip", "regulator", REGULATORS[:166], 5000),
        ("drivers", "cancer", SIZES, 150),
        ("gene_sets", "term", [f"Term {number}" for number in range(5000)], 40),
    ):
        table = pd.DataFrame({column: np.repeat(list(names), size)})
        table["target" if kind == "chip" else "gene"] = GENES[random.integers(len(GENES), size=len(table))]
        write_table(table.drop_duplicates(), folder / f"{kind}.parquet")


def candidates(folder):
    panel = normalised(pooled({name: folder / f"{name}.parquet" for name in SIZES}, healthy=False))
    write_matrix(panel, folder / "panel.parquet")
    write_table(all_candidates(panel, REGULATORS, 15, cross_validate=False), folder / "candidates.parquet")


def networks(folder, name):
    panel, selected = read_panel(folder / "panel.parquet"), read_result(folder / "candidates.parquet")
    contrast = Contrast(panel, selected, REGULATORS, name, set(SIZES) - {name}, Settings())
    page = Page(folder / name / "page", name, simulated=True)
    save_cancer(page, folder / name, contrast, read_cohort(folder / f"{name}.parquet").expressed, None)


def figures(folder):
    from pancanet.analyses.inpherno.figures import paper_figures

    random, cancers = np.random.default_rng(0), {}
    for name, size in SIZES.items():
        survival = {"OS": random.integers(2, size=size), "OS_time": random.exponential(1000, size)}
        cancers[name] = Result(folder / name, name, pd.DataFrame(survival, [f"S{i}" for i in range(size)]))
    references = {
        kind: {"simulated": folder / f"{kind}.parquet"} for kind in ("chip", "drivers", "gene_sets")
    }
    settings = {
        "random_networks": 5000,
        "top_regulators": 100,
        "intogen": "simulated",
        "driverdb": "simulated",
    }
    page = Page(folder / "figures", "InPheRNo", simulated=True)
    paper_figures(Results(cancers, {}, page), references, settings, seed=0)
    page.save()


def measured(job, *arguments):
    job(*arguments)
    return time.process_time(), getrusage(RUSAGE_SELF).ru_maxrss / 2**20


def main(folder):
    jobs = [(candidates, folder), *((networks, folder, name) for name in SIZES), (figures, folder)]
    total = 0
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        pool.submit(simulate, folder).result()
        for job in jobs:
            seconds, gigabytes = pool.submit(measured, *job).result()
            total += seconds
            print(job[0].__name__, *job[2:], f"{seconds:.1f} CPU seconds, {gigabytes:.2f} GB", flush=True)
    print(f"All: {total:.0f} CPU seconds")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
