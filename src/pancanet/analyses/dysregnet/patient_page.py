"""One patient's network, from the cohort's saved calls."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from pancanet.data.cohort import TUMOR, Cohort
from pancanet.figures.labels import plain
from pancanet.figures.network import draw_network
from pancanet.figures.style import CONDITION_COLOURS, GREY, new_figure
from pancanet.patients.calls import PatientNetworks
from pancanet.report.page import Page

DRAWN_EDGES = 60


def patient_page(page: Page, networks: PatientNetworks, cohort: Cohort, frequencies: pd.DataFrame) -> None:
    """`networks` holds one sample. `frequencies` is the cohort's `network()`."""
    (sample,) = networks.samples
    scores = networks.matrix.data
    calls = networks.edges.iloc[networks.matrix.indices].assign(
        weight=np.abs(scores), score=scores, scenario=networks.scenarios()
    )
    shares = frequencies[["regulator", "target", "weight"]].rename(columns={"weight": "share_of_cohort"})
    calls = calls[["regulator", "target", "weight", "sign", "score", "scenario", "slope", "r2"]].merge(
        shares, how="left"
    )
    calls = calls.sort_values("weight", ascending=False, ignore_index=True)
    found = (
        f"{sample} has {len(calls):,} dysregulated edges of the {(~networks.untested(sample)).sum():,} tested"
    )
    if networks.held_out:
        found += f"; a held-out normal has a median of {np.median(list(networks.held_out.values())):,.0f}"
    page.finding(f"{found}.")
    page.table("edges", calls, "The edges called, the strongest first.")
    regulators = pd.DataFrame(
        {"calls": calls["regulator"].value_counts(), "score": networks.regulator_scores().iloc[0]}
    ).dropna()
    regulators = (
        regulators.astype({"calls": int}).rename_axis("regulator").sort_values("calls", ascending=False)
    )
    page.table("regulators", regulators, "A regulator's score is the share of its edges that are called.")

    figure, axes = new_figure(7, 5.5)
    draw_network(axes, calls.head(DRAWN_EDGES))
    axes.set_title(plain(sample))
    page.figure("network", figure, calls.head(DRAWN_EDGES), "The strongest calls.")
    if calls.empty:
        return
    reference = cohort.normals if networks.held_out else cohort.tumors.drop(sample)
    shown = calls.drop_duplicates("target").head(4)
    figure, panels = new_figure(2.5 * len(shown), 2.6, columns=len(shown), squeeze=False)
    for axes, edge in zip(panels[0], shown.itertuples(), strict=True):
        ends = [edge.regulator, edge.target]
        _draw_edge(axes, reference[ends].dropna(), cohort.tumors.loc[sample, ends], edge.slope)
        axes.set_title(f"{edge.scenario.capitalize()}\nt = {edge.score:.1f}", fontsize=8.5)
    genes = pd.unique(shown[["regulator", "target"]].to_numpy().ravel())
    values = cohort.expression.loc[[sample, *reference.index], genes]
    page.figure(
        "strongest", figure, values, "The patient (diamond) beside the samples that each edge was fitted on."
    )


def _draw_edge(axes: Axes, reference: pd.DataFrame, patient: pd.Series, slope: float) -> None:
    axes.scatter(reference.iloc[:, 0], reference.iloc[:, 1], s=9, color=GREY, linewidths=0)
    axes.scatter(patient.iloc[0], patient.iloc[1], s=36, marker="D", color=CONDITION_COLOURS[TUMOR])
    axes.set(xlabel=plain(patient.index[0]), ylabel=plain(patient.index[1]))
    axes.axline(tuple(reference.mean()), slope=slope, color="#333333", linewidth=0.8)
