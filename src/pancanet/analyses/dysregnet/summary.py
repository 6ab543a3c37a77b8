"""What every per-patient method reports about a cohort."""

import pandas as pd

from pancanet.errors import some
from pancanet.patients.calls import PatientNetworks
from pancanet.report.page import Page


def summarise(page: Page, title: str, networks: PatientNetworks, runs: pd.DataFrame) -> pd.DataFrame:
    """`networks` is the first of the `runs`. Returns the regulators, the most dysregulated first."""
    sizes = networks.sizes()
    called = (
        f"{title} calls a median of {sizes.median():,.0f} of {len(networks.edges):,} edges "
        f"({runs['template'][0]} template) in each of {len(sizes):,} tumours"
    )
    if networks.held_out:
        normals = pd.Series(networks.held_out)
        called += f", and {normals.median():,.0f} in each of {len(normals):,} held-out normals"
    page.finding(f"{called}.")
    if not sizes.any():
        page.finding(
            "No edge is called in any tumour: there are too few controls, or the tumours resemble them."
        )

    scores = networks.regulator_scores()
    regulators = pd.DataFrame(
        {
            "edges_tested": networks.edges["regulator"].value_counts(),
            "mean_calls": pd.Series(networks.called().sum(axis=0) / len(sizes))
            .groupby(networks.edges["regulator"])
            .sum(),
            "mean_score": scores.mean(),
            "share_of_patients": (scores > 0).mean(),
        }
    )
    regulators = regulators.rename_axis("regulator").sort_values("mean_calls", ascending=False)
    if sizes.any():
        first = regulators[regulators["mean_calls"] > 0].index[:5]
        page.finding(f"The regulators with the most edges called are {some(first)}.")
    page.table(
        "runs", runs, "Calls on each template. A held-out normal is tested on a fit to the other normals."
    )
    page.table(
        "regulators",
        regulators,
        "A regulator's score in a patient is the share of its edges that are called.",
    )
    for note in networks.notes:
        page.text(note)
    page.link("../calls.parquet", "Each patient's calls")
    page.link("../network.tsv.gz", "Edges, by their share of the patients")
    return regulators
