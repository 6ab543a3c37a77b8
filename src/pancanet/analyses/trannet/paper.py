"""The paper's tables and figures, for all cohorts side by side and in the published form."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from pancanet.analyses.trannet.tables import GO_P, PATHWAY_Q, TOP, Tables, read_tables
from pancanet.data.files import PathLike
from pancanet.evaluate.prediction import IN_FOLD, MATCHED, PUBLISHED, SHUFFLED, top_count
from pancanet.figures.distributions import histogram
from pancanet.figures.heatmap import heatmap
from pancanet.figures.labels import minus_log10, plain
from pancanet.figures.scatter import lines
from pancanet.figures.style import new_figure
from pancanet.networks.trannet_nodes import COMPONENT
from pancanet.report.page import Page

Cohorts = Mapping[str, Tables]
MOST_TERMS = 30
SAVED = (
    "summary",
    "potentials",
    "prediction",
    "gene_errors",
    "self_predictors",
    "go_terms",
    "target_pathways",
)


def read_cohort_page(folder: PathLike) -> Tables:
    paths = {name: Path(folder, f"{name}.tsv") for name in SAVED}
    return read_tables({**paths, "random_overlaps": Path(folder, "random_overlaps.tsv.gz")})


def stacked(cohorts: Cohorts, name: str) -> pd.DataFrame:
    """One table of all cohorts, with `cohort` first."""
    parts = {cohort: tables[name] for cohort, tables in cohorts.items()}
    filled = {cohort: part for cohort, part in parts.items() if len(part)}
    return pd.concat(filled or parts, names=["cohort"]).reset_index(level=0).reset_index(drop=True)


def top_genes(potentials: pd.DataFrame) -> pd.DataFrame:
    return potentials[~potentials["regulator"].str.startswith(COMPONENT)].head(TOP)


def paper_page(page: Page, cohorts: Cohorts, percent: float) -> None:
    summary, prediction = stacked(cohorts, "summary"), stacked(cohorts, "prediction")
    _findings(page, prediction[prediction["percent"] == percent], percent)
    _validation(page, cohorts)
    _tables(page, cohorts, summary, prediction)
    go = stacked(cohorts, "go_terms")
    ranked = "minimum hypergeometric test"
    sets = "GO terms" if summary["go_libraries"].any() else "Gene sets"
    for name, gene_list, least, about in (
        ("fig3b", "predictors", 3, f"Fig. 3b. {sets} of the predictors, ranked by potential ({ranked})"),
        ("fig3c", "self-predictors", 2, f"Fig. 3c. {sets} of the self-predictors (hypergeometric test)"),
        (
            "well_predicted",
            "well predicted, as published",
            2,
            f"{sets} of the genes, ranked by published error ({ranked})",
        ),
    ):
        terms = go[go["list"] == gene_list]
        _term_map(
            page,
            name,
            terms.assign(column=terms["cohort"]),
            list(cohorts),
            least,
            f"{about}, at P < {GO_P:g}",
            "cohorts",
        )
    pathways = stacked(cohorts, "target_pathways").astype({"list": str})
    of_component = pathways["list"].str.startswith(COMPONENT)
    leading = [
        f"{cohort} {gene}"
        for cohort, tables in cohorts.items()
        for gene in top_genes(tables["potentials"])["regulator"]
    ]
    terms = pathways[~of_component].assign(column=pathways["cohort"] + " " + pathways["list"])
    about = f"Fig. 3d. Pathways among the targets of each cohort's top ten predictors, at q < {PATHWAY_Q:g}"
    _term_map(page, "fig3d", terms, leading, 11, about, "predictors")
    page.table(
        "tableS1",
        pathways[of_component],
        "Table S1. Pathways among the targets of the differential components.",
    )
    _potentials(page, stacked(cohorts, "potentials"))


def _findings(page: Page, prediction: pd.DataFrame, percent: float) -> None:
    rows = prediction.set_index(["form", "pairing"]).sort_index()
    published, shuffled, sound = (
        rows.loc[[key]] for key in ((PUBLISHED, MATCHED), (PUBLISHED, SHUFFLED), (IN_FOLD, MATCHED))
    )
    page.finding(
        f"As published, with the top {percent:g}% of predictors, the leave-one-out test has P < 0.05 in "
        f"{(published['p_permuted'] < 0.05).sum()} of {len(published)} cohorts, and in "
        f"{(shuffled['p_permuted'] < 0.05).sum()} when each tumour is paired with another patient's normal "
        "tissue."
    )
    page.finding(
        "With predictors ranked inside each fold, matched pairs beat shuffled ones in "
        f"{(sound['p_shuffled'] < 0.05).sum()} of {len(sound)} cohorts, and beat predicting the mean tumour "
        f"in {(sound['p_mean'] < 0.05).sum()} (P < 0.05)."
    )


def _validation(page: Page, cohorts: Cohorts) -> None:
    figure, grid = new_figure(12, 0.4 + 2.1 * len(cohorts), len(cohorts), 3, squeeze=False)
    drawn = {}
    for (cohort, tables), (left, middle, right) in zip(cohorts.items(), grid, strict=True):
        prediction, summary = tables["prediction"], tables["summary"].iloc[0]
        x, y = "Predictors kept (%)", "t against permuted genes"
        series = prediction["form"] + prediction["pairing"].map({MATCHED: "", SHUFFLED: ", shuffled pairs"})
        curve = pd.DataFrame({"series": series, x: prediction["percent"], y: prediction["t_permuted"]})
        lines(left, curve, x, y, hue="series", reference=0)
        left.set(title=plain(cohort), xlim=(0.8 * curve[x].min(), 125), xscale="log")
        left.xaxis.set_major_formatter("{x:g}")
        random = tables["random_overlaps"]["shared_edges"]
        # Whole-number edges, or some bars would cover more counts than others.
        low, high = (random.min(), random.max()) if len(random) else (0, 0)
        step = 1 + (high - low) // 25
        bins = np.arange(low, high + step + 1, step) - 0.5
        marks = {"TranNet": summary.get("shared_edges", np.nan)}
        histogram(
            middle,
            random,
            "Edges in the functional network",
            counted="Random networks",
            bins=bins,
            marks=marks,
        )
        errors = tables["gene_errors"].set_index("gene")[["error_as_published", "mean_error_as_published"]]
        errors.columns = pd.Index(["TranNet", "Training mean"])
        histogram(right, dict(errors.items()), "Mean absolute error (SD)", counted="Genes")
        drawn[cohort, "prediction"] = curve.set_axis(["series", "x", "value"], axis=1)
        drawn[cohort, "functional"] = pd.DataFrame(
            {"series": ["TranNet"] + ["random"] * len(random), "value": [marks["TranNet"], *random]}
        )
        drawn[cohort, "errors"] = errors.rename_axis("x").reset_index().melt("x", var_name="series")
    page.figure(
        "fig3a", figure, pd.concat(drawn, names=["cohort", "panel"]).droplevel(-1),
        "Fig. 3a and S1 to S3. Left: the leave-one-out test as published, beside ranking inside each fold "
        "and shuffled pairs. Middle: functional interactions, against networks with permuted targets. "
        "Right: gene-wise errors as published, at the best cut-off, beside those of predicting the mean.",
    )  # fmt: skip


def _tables(page: Page, cohorts: Cohorts, summary: pd.DataFrame, prediction: pd.DataFrame) -> None:
    rows = prediction[(prediction["form"] == PUBLISHED) & (prediction["pairing"] == MATCHED)].merge(summary)
    rows = rows.assign(optimised=rows["percent"] == rows["best_percent"]).query("optimised or percent == 30")
    rows["predictors"] = [top_count(*sizes) for sizes in zip(rows["percent"], rows["nodes"], strict=True)]
    rows["share_of_potential"] = [
        potential_share(cohorts[cohort]["potentials"], count)
        for cohort, count in zip(rows["cohort"], rows["predictors"], strict=True)
    ]
    table1 = rows.assign(t=rows["t_permuted"], p=2 * np.minimum(rows["p_permuted"], 1 - rows["p_permuted"]))
    page.table(
        "table1", table1[["cohort", "optimised", "percent", "predictors", "t", "p", "share_of_potential"]],
        "Table 1, as published: two-sided paired t-tests of held-out errors against permuted genes. "
        "Predictors were ranked on all patients.",
    )  # fmt: skip
    table2 = summary[
        [
            "cohort",
            "nodes",
            "alternative_nodes",
            "selected",
            "overlap",
            "overlap_share",
            "jaccard",
            "overlap_log10_p",
        ]
    ]
    page.table(
        "table2",
        table2,
        "Table 2. Top predictors under two cut-offs for differential genes. The paper's Jaccard index is "
        "near `overlap_share`.",
    )
    table3 = pd.DataFrame(
        {
            cohort: pd.Series(top_genes(tables["potentials"])["regulator"].to_list())
            for cohort, tables in cohorts.items()
        }
    )
    page.table("table3", table3, "Table 3. The ten genes with the highest regulatory potentials.")
    columns = [
        "cohort",
        "differential_genes",
        "other_genes",
        "components",
        "nodes",
        "patients",
        "reference_genes",
        "reference_edges",
    ]
    page.table(
        "table4",
        summary.filter(columns),
        "Table 4. The data, and the functional network among the differential genes.",
    )


def potential_share(potentials: pd.DataFrame, count: int) -> float:
    return potentials["potential"].iloc[:count].sum() / potentials["potential"].sum()


def _term_map(
    page: Page, name: str, terms: pd.DataFrame, columns: list[str], least: int, about: str, unit: str
) -> None:
    """Terms that are enriched in `least` columns, or in as many as leave five terms to show."""
    p = terms.astype({"p": float}).pivot_table("p", "term", "column", "min").reindex(columns=columns)
    order = pd.DataFrame({"count": p.count(axis=1), "p": p.min(axis=1)}).sort_values(
        ["count", "p"], ascending=[False, True]
    )
    least = min([least, *order["count"].iloc[:5]])
    shown = minus_log10(p.loc[order.index[order["count"] >= least][:MOST_TERMS]])
    figure, axes = new_figure(5 + max(1.5, 0.16 * len(columns)), 1.8 + 0.17 * len(shown))
    heatmap(axes, shown, "−log10 P")
    caption = f"{about}: up to {MOST_TERMS} terms found in {least} or more {unit}. Cohorts' pages list all."
    page.figure(name, figure, shown.rename_axis(index="term"), caption)


def _potentials(page: Page, potentials: pd.DataFrame) -> None:
    figure, panels = new_figure(9, 3, columns=2)
    predictors, y = potentials[potentials["targets"] > 0], "Predictors with at least as much"
    for axes, column, x in zip(
        panels, ("potential", "targets"), ("Regulatory potential", "Targets"), strict=True
    ):
        above = predictors.groupby("cohort")[column].rank(method="max", ascending=False)
        lines(
            axes,
            pd.DataFrame({"cohort": predictors["cohort"], x: predictors[column], y: above}),
            x,
            y,
            hue="cohort",
        )
        axes.set_yscale("log")
    caption = "Fig. S4. The distributions of the predictors' potentials and numbers of targets."
    page.figure("figS4", figure, potentials, caption)
