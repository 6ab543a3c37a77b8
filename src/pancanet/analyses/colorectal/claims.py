"""What a run obtained for the paper's claims, and how much of a simulation's truth it found."""

import pandas as pd

from pancanet.analyses.colorectal.page import SIGNATURE, Results, SignatureStudy
from pancanet.analyses.colorectal.regulators import MRA, SLR
from pancanet.errors import some
from pancanet.report.page import Page

PUBLISHED_REGULATORS = (
    *("PLAGL2", "PRRX1", "SPDEF", "SATB2", "ASCL2", "HIF1A", "TCF7"),
    *("BCL6", "TFCP2L1", "FOSL2", "AEBP1", "GTF2IRD1", "TCEAL1"),
)
PUBLISHED_EFFECTS = {"HIF1A": "-", "FOSL2": "-", "PLAGL2": "+", "ASCL2": "+", "TCF7": "+"}
PUBLISHED_EVENTS = 22


def add_claims(page: Page, study: SignatureStudy, results: Results) -> None:
    upstream, tops, size = results.upstream, results.tops, study.settings["top"]
    training = f"{study.training.name}, {len(study.training.probes)} tumours"
    on_top = [gene for gene in PUBLISHED_REGULATORS if gene in results.leaders]
    significant = [gene for gene in PUBLISHED_REGULATORS if gene in upstream.table.index]
    note = f"On top: {some(on_top, 13) or 'none'}. Significant: {some(significant, 13) or 'none'}."
    page.finding(
        f"{len(on_top)} of the paper's 13 regulators are among the top {size} of either method. {note}"
    )
    ranks = upstream.tested.set_index("regulator")[["size", "overlap", "q"]].reindex(
        list(PUBLISHED_REGULATORS)
    )
    ranks = ranks.join(upstream.table[["rank_mra", "rank_slr", "effect"]])
    page.table("published_regulators", ranks, "The paper's 13 regulators in this run.")

    page.measure("colorectal.top_regulators", len(on_top), training, note)
    page.measure(
        "colorectal.significant", len(upstream.table), training, f"Of {len(upstream.tested):,} regulators."
    )
    page.measure("colorectal.in_common", len(set(tops.get(MRA, [])) & set(tops.get(SLR, []))), training)
    for claim, method in (("colorectal.coverage_mra", MRA), ("colorectal.coverage_slr", SLR)):
        covered = upstream.edges_of(method, size)["target"].nunique()
        page.measure(claim, covered / len(study.risks), training, f"{covered} of {len(study.risks)} genes.")
    effects = upstream.table["effect"].reindex(list(PUBLISHED_EFFECTS)).dropna()
    agree = sum(effect == PUBLISHED_EFFECTS[gene] for gene, effect in effects.items())
    note = f"Only significant regulators have an effect: {some(effects.index) or 'none'}."
    page.measure("colorectal.effects", agree / len(PUBLISHED_EFFECTS), training, note)

    events = study.outcome["event"].sum()
    judged = f"{study.judged.name}, {len(study.outcome)} patients, {events} {study.judged.endpoint} events"
    if study.test:
        page.measure("colorectal.test_patients", len(study.test.probes), judged)
        page.measure("colorectal.consistent", results.consistent, judged)
    else:
        judged += ", cross-validated"
    for name, claim in ((SIGNATURE, "signature"), (MRA, "mra"), (SLR, "slr")):
        if test := results.tests.get(name):
            # A difference in the wrong direction is no support, however significant.
            p = 1.0 if test["z"] < 0 else test["p"]
            note = f"{test['good']} good and {test['poor']} poor; two-sided P = {test['p']:.2g}."
            page.measure(
                f"colorectal.survival_{claim}", p, judged, note, underpowered=events < PUBLISHED_EVENTS
            )


def add_recovery(page: Page, study: SignatureStudy, results: Results, planted: pd.DataFrame) -> None:
    """`planted` has the `gene` and `risk` of the regulators that drive the simulated signature."""
    risks = planted.set_index("gene")["risk"]
    for method, top in results.tops.items():
        what = f"Share of the signature's planted regulators in the top {len(top)} by {method}"
        page.recovery(what, risks.index.isin(top).mean(), len(top) / len(study.regulators))
    effects = results.upstream.table["effect"].reindex(risks.index)
    page.recovery(
        "Share of their prognostic effects found", (effects == risks.map({1: "-", -1: "+"})).mean(), 0.5
    )
