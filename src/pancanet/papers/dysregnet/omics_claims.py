"""The claims of Fig. 3 in one cancer, each beside the same test with every patient given another's data."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pancanet.analyses.dysregnet.patients import Patients
from pancanet.analyses.page import Page
from pancanet.evaluate.associations import Association, methylation_association, mutation_links
from pancanet.papers.dysregnet.comparison import PAPER_CANCERS, describe

# The paper has several hundred tumours of each cancer, and the promoters of most genes.
FEW_PATIENTS, FEW_PROMOTERS = 150, 5000
NULL_DRAWS = 10


def rises_overall(found: Association) -> bool:
    """By the paper's mixed model of all targets."""
    return bool(found.overall.log10_p < np.log10(0.05) and found.overall.slope > 0)


def chosen_promoters(methylation: pd.DataFrame) -> str:
    """Why a share of these genes cannot be set beside the paper's, if so."""
    genes = methylation.shape[1]
    return f"Methylation is known for {genes:,} chosen genes, and the paper's share is of all." * (
        genes < FEW_PROMOTERS
    )


def methylation_claims(
    page: Page,
    cohort: Patients,
    found: Association,
    scores: pd.DataFrame,
    methylation: pd.DataFrame,
    calls: pd.Series,
    seed: int,
) -> None:
    if cohort.cancer not in PAPER_CANCERS:
        return
    scores, betas = scores.align(methylation, join="inner")
    shuffled = (scores.iloc[order].set_axis(scores.index) for order in _orders(scores, seed))
    draws = (methylation_association(one, betas, calls, as_published=True) for one in shuffled)
    null = [draw for draw in draws if draw]
    data, small, summary = describe([cohort]), found.patients < FEW_PATIENTS, found.summary()
    note = f"{summary['significant']:,} of {found.tested:,} targets, in {found.patients:,} patients."
    shares = [draw.summary()["share"] for draw in null]
    page.measure("dysregnet.methylation_link", summary["share"], data, note, small, null=shares)
    note = f"With whole patients shuffled among those with as many calls, P = {found.overall_p:.2g}."
    page.measure(
        "dysregnet.methylation_rises", rises_overall(found), data, note, small, null=map(rises_overall, null)
    )
    if cohort.cancer in ("THCA", "BRCA"):
        claim, chosen = f"dysregnet.methylation_{cohort.cancer.lower()}", chosen_promoters(methylation)
        page.measure(claim, summary["share"], data, underpowered=small, null=shares, not_comparable=chosen)


def mutation_claims(
    page: Page,
    cohort: Patients,
    found: Association,
    scores: pd.DataFrame,
    edges: pd.DataFrame,
    missense: pd.DataFrame,
    seed: int,
) -> None:
    if cohort.cancer not in PAPER_CANCERS:
        return
    null = mutation_links(scores, edges, missense, _orders(scores, seed))
    note, small = (
        f"Of {found.tested:,} targets, in {found.patients:,} patients.",
        found.patients < FEW_PATIENTS,
    )
    page.measure(
        "dysregnet.mutation_link", found.summary()["significant"], describe([cohort]), note, small, null=null
    )
    if cohort.cancer == "BRCA":
        _tp53_claims(page, cohort, found, edges)


def _orders(scores: pd.DataFrame, seed: int) -> Iterator[np.ndarray]:
    random = np.random.default_rng(seed)
    return (random.permutation(len(scores)) for _ in range(NULL_DRAWS))


def _tp53_claims(page: Page, cohort: Patients, found: Association, edges: pd.DataFrame) -> None:
    targets = found.local.index.intersection(edges["target"][edges["regulator"] == "TP53"])
    data, small, best = describe([cohort]), found.patients < FEW_PATIENTS, found.local.iloc[0]
    note = f"strongest: {best.name}, a target of {best['most_mutated_regulator']}, P = {best['p']:.2g}"
    page.measure("dysregnet.mutation_tp53", best.name in targets, data, note, small)
    if "RPL23" in targets:
        row = found.local.loc["RPL23"]
        note = f"P = {row['p']:.2g}, AUC {row['auc']:.2f}"
        page.measure("dysregnet.mutation_rpl23", row["q"] if row["auc"] > 0.5 else 1, data, note, small)
    else:
        absent = "TP53→RPL23 is not among the edges tested, as this GENIE3 template is not the authors'."
        page.measure("dysregnet.mutation_rpl23", np.nan, data, not_comparable=absent)
