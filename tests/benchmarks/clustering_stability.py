"""How far small changes move the F1 of DysRegNet's Fig. 4, on a finished `validation`."""

import argparse
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

from pancanet.analyses.dysregnet.fits import fit
from pancanet.analyses.dysregnet.patients import patients_of
from pancanet.data.cohort import read_clinical, read_cohort
from pancanet.data.io.files import read_result
from pancanet.evaluate.patient_overlap import cluster_f1, overlap_coefficients
from pancanet.study.settings import Settings

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("results", type=Path)
parser.add_argument(
    "template", type=Path, help="below the results, such as templates/published/shared.tsv.gz"
)
parser.add_argument("--draws", type=int, default=10)
arguments = parser.parse_args()
warnings.simplefilter("ignore", UserWarning)

models = {"DysRegNet": Settings().dysregnet, "SSN": Settings().ssn}
cohorts = [
    patients_of(
        read_cohort(folder / "expression.parquet"),
        read_clinical(folder / "clinical.tsv"),
        models["DysRegNet"],
    )
    for folder in sorted(arguments.results.glob("cohorts/*_paired"))
]
cancers = np.array([cohort.cancer for cohort in cohorts for _ in cohort.cases.index])
genes = list(set.intersection(*(set(cohort.cases.columns) for cohort in cohorts)))
edges = read_result(arguments.results / arguments.template)
edges = edges[edges[["regulator", "target"]].isin(genes).all(axis=1)]


def fitted(template):
    return {
        name: [fit(model, cohort, template, as_published=True) for cohort in cohorts]
        for name, model in models.items()
    }


def overlaps(networks):
    return {name: overlap_coefficients(own) for name, own in networks.items()}


def scores(by_method, seed=0, kept=slice(None)):
    return {
        name: cluster_f1(overlap[kept][:, kept], cancers[kept], seed).mean()
        for name, overlap in by_method.items()
    }


networks, draws = fitted(edges), range(arguments.draws)
whole, calls = overlaps(networks), pd.concat(cohort.sizes() for cohort in networks["SSN"])
subsets = (edges.sample(frac=0.9, random_state=n) for n in draws)
place = calls.rank(method="first").to_numpy()
for change, rows in (
    ("The clustering's seed", [scores(whole, seed) for seed in draws]),
    ("A random 90% of the edges", [scores(overlaps(fitted(subset))) for subset in subsets]),
    ("Without the tumours with SSN's fewest calls", [scores(whole, kept=place > n) for n in draws]),
):
    table = pd.DataFrame(rows)
    leads = (table["DysRegNet"] > table["SSN"]).sum()
    print(f"{change}: DysRegNet leads in {leads} of {len(table)}\n{table.T.round(2).to_string()}")
