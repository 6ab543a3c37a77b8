"""A cohort's page of drivers, and its master table."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from pancanet.analyses.netbid import overview
from pancanet.analyses.netbid.analysis import Analysis, Compared
from pancanet.analyses.netbid.differential import Tested
from pancanet.analyses.netbid.driver_panels import DriverPanels
from pancanet.analyses.netbid.master_table import master_table, write_workbook
from pancanet.analyses.netbid.omics_panels import OmicsPanels
from pancanet.analyses.page import Page
from pancanet.data.io.files import PathLike, write_table
from pancanet.data.normalise import z_scores
from pancanet.errors import some
from pancanet.evaluate.purity import purity_note
from pancanet.stats.design import is_numeric
from pancanet.stats.groups import result_table
from pancanet.stats.linear_model import fit_model
from pancanet.stats.shared_samples import inflation
from pancanet.stats.tails import normal_log_p

_SHOWN = [
    *("direction", "measured", "activity_z", "activity_q", "random_p", "expression_mean"),
    *("expression_difference", "expression_q", "hidden", "follows_purity", "active", "rank"),
]


def cohort_page(page: Page, analysis: Analysis, in_paper: Mapping[str, str]) -> None:
    """`in_paper` names the comparison of each of the paper's figures, whose drivers are not drawn twice."""
    criteria = analysis.settings.criteria
    page.terms(
        {"Passes (the column 'active')" if term == "Active" else term: criteria[term] for term in criteria}
    )
    page.link("../master_table.xlsx", "Master table (xlsx)")
    page.link("../master_table.tsv", "Master table (TSV)")
    if analysis.drivers.network.empty:
        page.finding(
            f"The networks of {analysis.cohort} have no edge, so no driver has a target and none was tested. "
            "Add samples, or give prebuilt networks."
        )
    for name, prepared in analysis.prepared.items():
        if prepared.failure:
            page.left_out(f"The comparison {name}", f"other input. {prepared.failure}".removesuffix("."))
    for name, compared in analysis.comparisons.items():
        page.heading(name)
        _comparison(page, compared)
        describe_drivers(page, compared)
        # Figure 4 sets all the drivers of several layers side by side. Figures 2 and 3 show only the first.
        if name not in in_paper.values():
            _draw_drivers(page, compared)
        elif len(compared.labels) > 1 and name != in_paper.get("fig4"):
            _draw_drivers(page, compared, skip=1)
        if analysis.settings.pooling and compared.labels and len(compared.parts) > 1:
            _pooled(page, compared)


def write_master_table(analysis: Analysis, tsv: PathLike, xlsx: PathLike, simulated: bool) -> None:
    master = master_table({name: one.table for name, one in analysis.comparisons.items()})
    notes = {"Data": "SIMULATED" if simulated else analysis.cohort} | analysis.settings.criteria
    notes |= {"DA, DE": "Differential activity, and differential expression of the driver's own gene."}
    write_table(master, tsv)
    write_workbook(master, notes | {name: one.contrasts for name, one in analysis.comparisons.items()}, xlsx)


def report_recovery(page: Page, analysis: Analysis, roles: pd.DataFrame) -> None:
    """Whether the simulation's hidden driver is called, where tumours are compared with normals."""
    planted = roles["gene"][(roles["cancer"] == analysis.cohort) & (roles["role"] == "hidden")]
    for name, compared in analysis.comparisons.items():
        if len(planted) and compared.spec.control == {"condition": "normal"}:
            table = compared.table
            found = planted.isin(table["gene"][table["hidden"]]).mean()
            page.recovery(f"Planted hidden driver called in {name}", found, table["hidden"].mean())


def describe_drivers(page: Page, compared: Compared) -> None:
    """A sentence on each named driver, of which the first is a finding."""
    name, labels = compared.name, compared.labels
    for place, gene in enumerate(compared.spec.drivers):
        if gene not in labels:
            page.finding(f"{gene} has no measured target in {name}, so it has no activity and no figures.")
        else:
            (page.text if place else page.finding)(DriverPanels(page, compared, labels[gene]).summary())


def _comparison(page: Page, compared: Compared) -> None:
    analysis, name, table, prepared = compared.analysis, compared.name, compared.table, compared.prepared
    meanings = {part.layer.model.meaning_of_up for part in compared.parts.values()}
    has_up = len(meanings) == 1 and "" not in meanings and bool(table["active"].any())
    page.finding(_summary(name, table, analysis.settings.fdr) + f" Up means {min(meanings)}." * has_up)
    page.text(" ".join([f"{compared.contrasts}.", *prepared.notes]))
    if "composition" in prepared.tables:
        page.text(purity_note(prepared.composition))
    unmeasured = analysis.drivers.about.index.difference(table.index)
    if len(unmeasured):
        page.text(f"No target is measured, and so no activity, for {some(unmeasured, 20)}.")
    is_signature = any(spec.signature == name for spec in analysis.specs.values())
    if compared.labels or not is_signature:
        overview.volcano(page, compared)
        overview.top_drivers(page, compared)
    ordered = table.assign(own=table["active"] & ~table["follows_purity"])
    ordered = ordered.sort_values(["own", "hidden", "active"], ascending=False, kind="stable")
    caption = f"{name}: hidden drivers, then the others that pass, then those that only follow purity."
    columns = [
        "driver",
        "active",
        "direction",
        "activity_z",
        "activity_q",
        "random_p",
        "expression_q",
        "hidden",
    ]
    page.table(f"{name}_drivers", ordered[_SHOWN], caption, [*columns, "follows_purity", "rank"])
    if not compared.spec.combine:
        overview.gene_sets(page, compared)
        for kind, part in compared.parts.items():
            stem = f"{name}_{kind}"
            activity = part.activity.values.T.astype(np.float32).rename_axis("driver")
            write_table(activity, page.folder / f"{stem}_activity.parquet")
            page.link(f"{stem}_activity.parquet", f"Activity in each sample ({kind})")
            tests = part.expression.tests.sort_values("log_p").rename_axis("gene")
            page.data(f"{stem}_expression", tests, f"The change in each gene's expression ({kind})")
    if "batches" in prepared.tables:
        points, caption = prepared.tables["batches"], "The samples' principal components, by batch."
        page.figure(f"{name}_batches", points, caption, "netbid.batches", components=points)


def _summary(name: str, table: pd.DataFrame, fdr: float) -> str:
    differing, active = (table["activity_q"] <= fdr).sum(), table[table["active"]]
    if not differing:
        return f"{name}: the activity of none of the {len(table):,} drivers differs (q ≤ {fdr:g})."
    own = active[~active["follows_purity"]]
    hidden = [f"{label} {way}".strip() for label, way in own["direction"][own["hidden"]].items()]
    followers = f" {len(active) - len(own):,} of them only follow purity." * (len(own) < len(active))
    return (
        f"{name}: activity differs for {differing:,} of {len(table):,} drivers, and {len(active):,} of these also "
        f"{'beats' if len(active) == 1 else 'beat'} random regulons.{followers} "
        f"Hidden among {'the others' if followers else 'those'}: "
        f"{len(hidden):,}" + (f" ({some(hidden)})." if hidden else ".")
    )


def _draw_drivers(page: Page, compared: Compared, skip: int = 0) -> None:
    name, spec, layers = compared.name, compared.spec, compared.parts
    for place, (gene, label) in list(enumerate(compared.labels.items()))[skip:]:
        panels = DriverPanels(page, compared, label)
        stem = f"{name}_{''.join(letter if letter.isalnum() else '-' for letter in gene)}"
        panels.oncoprint(f"{stem}_oncoprint")
        for layer in layers:
            panels.expression_and_activity(f"{stem}_{layer.replace(' ', '_')}", layer)
        panels.random_regulons(f"{stem}_random")
        panels.subnetwork(f"{stem}_subnetwork")
        panels.regulon_gsea(f"{stem}_gsea")
        if spec.signature:
            panels.regulon_gsea(f"{stem}_signature", spec.signature)
        panels.functions(f"{stem}_functions")
        panels.chip(f"{stem}_chip")
        panels.footprints(f"{stem}_footprints")
        if not place:
            panels.all_footprints(f"{name}_footprints")
    omics = OmicsPanels(page, compared)
    if len(layers) > 1 and compared.labels:
        omics.statistics(f"{name}_layers")
        omics.statistics_by_plain_mean(f"{name}_layers_plain_mean")
        omics.modalities(f"{name}_modalities")
        omics.layers_against_integrated(f"{name}_integration")
        omics.weighted_against_plain(f"{name}_plain_mean")
    if spec.sample_sizes and compared.labels:
        omics.sample_sizes(f"{name}_sample_sizes")


def _pooled(page: Page, compared: Compared) -> None:
    """BID of each named driver, with its standardised activity in each layer as the pooled columns."""
    from pancanet.stats.bid_pooling import pooled_bid

    name, parts, settings = compared.name, compared.parts, compared.settings
    if not all(part.layer.signed and not is_numeric(part.layer.design.contrast) for part in parts.values()):
        return page.left_out(f"Pooled BID in {name}", "two groups")
    labels = list(compared.labels.values())
    scores = {kind: z_scores(_as_two_groups(part.activity, labels)) for kind, part in parts.items()}
    codes = {kind: part.layer.groups.cat.codes for kind, part in parts.items()}
    case, control = (
        pd.concat({kind: scores[kind][codes[kind] == code] for kind in parts}, axis=1) for code in (0, 1)
    )
    drivers = pd.Series(case.columns.get_level_values(1), case.columns)
    method = "mle" if settings.test == "mle" else "bayesian"
    table = pooled_bid(case, control, drivers, str(settings.pooling), method, seed=settings.seed)
    if settings.pooling != "partial":  # There the layers are the replicates, and not the samples.
        spread = inflation([(part.activity.values, part.activity.design) for part in parts.values()])
        z = (table["z"] / spread[table.index]).to_numpy()
        table.update(result_table(table.index, table["difference"].to_numpy(), z, normal_log_p(z)))
    caption = f"BID across layers (pooling: {settings.pooling}), in SDs of each layer's activity."
    return page.table(f"{name}_pooled", table.drop(columns="log_p").rename_axis("driver"), caption)


def _as_two_groups(activity: Tested, labels: list[str]) -> pd.DataFrame:
    """The activities without what the covariates explain, and with noise that gives the design's own t."""
    values, design = activity.values.filter(labels), activity.design
    fit, case = fit_model(values, design), design.tested - design.tested.mean()
    noise = design.residuals(values.to_numpy()) * np.sqrt(
        (len(values) - 2) / design.df * fit.unscaled_variance * (case**2).sum()
    )
    return pd.DataFrame(case * fit.difference + noise, values.index, values.columns)
