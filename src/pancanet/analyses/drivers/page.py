"""A comparison's page: the answer in a sentence, a figure, the table, and how far to trust it."""

from collections.abc import Mapping

import pandas as pd

from pancanet.analyses.drivers.origin import Origin
from pancanet.analyses.drivers.ranked import SHOWN, Ranked
from pancanet.analyses.page import Page
from pancanet.analyses.rankings import ACTIVITIES, DIFFERS, verdicts

NAMED, FEW_SAMPLES = 5, 6
_VERDICT = [
    *("regulator", "rank", "direction", "score", "q", "hidden", "follows_purity"),
    *("expression_change", "expression_q"),
]
_EVIDENCE = ["regulator", "rests_on", "targets", "prior_targets", "shares_targets_with", "leading_targets"]


def comparison_page(
    page: Page, name: str, ranked: Ranked, origin: Origin, titles: Mapping[str, str], fdr: float
) -> None:
    """`titles` names the methods whose ranks the table has."""
    table, file = ranked.table, f"../{name}.tsv"
    if origin.needs or ranked.failure:
        why = f"That needs {origin.needs}." if origin.needs else ranked.failure
        return page.finding(f"No regulator could be ranked. {why}")
    page.finding(_answer(ranked, fdr))
    page.text(f"Compared: {ranked.contrast}.")
    _add_figure(page, ranked, fdr)
    page.heading("The ranked regulators")
    measured = table.reset_index().dropna(axis=1, how="all").columns
    caption = "Rank follows the effect and q the evidence, so a high rank without a low q is no finding."
    caption = f"{caption} Grey rows do not reach q < {fdr:g}." if ranked.smallest_group else "None is tested."
    page.view("ranked", file, caption, [column for column in _VERDICT if column in measured])
    page.heading("How far to trust it")
    for sentence in [*_cautions(ranked), *ranked.notes]:
        page.text(sentence)
    page.heading("What the regulons rest on")
    counts = " and ".join(
        f"'{kind}' for {count:,}" for kind, count in table["rests_on"].value_counts().items()
    )
    page.text(f"A regulon is a regulator's targets, each activated or repressed. {origin.description}")
    page.view("evidence", file, f"The same regulators. Their regulons rest on {counts}.", _EVIDENCE)
    if ranks := [f"{method}_rank" for method in titles if f"{method}_rank" in measured]:
        page.heading("What the network methods say")
        caption = "Each method's own rank, significant or not. A blank means that it gave none."
        page.view("method_ranks", file, caption, ["regulator", "rank", *ranks])
    return None


def add_recovery(page: Page, table: pd.DataFrame, roles: pd.DataFrame, cancer: str, fdr: float) -> None:
    """For tumours against normals in a simulation."""
    planted = roles[roles["cancer"] == cancer].groupby("role")["gene"].agg(list)
    passed, hidden = table.index[table["q"] < fdr], table.index[table["hidden"].astype(bool)]
    for role, what, called in (
        ("driver", "Share of the planted drivers among the top ten", table.index[:10].intersection(passed)),
        ("hidden", "Planted hidden driver called hidden", hidden),
        ("protein", "Planted driver whose mRNA says nothing of its activity called hidden", hidden),
    ):
        if role in planted and len(table):
            page.recovery(what, pd.Index(planted[role]).isin(called).mean(), len(called) / len(table))


def leading(table: pd.DataFrame, fdr: float) -> pd.DataFrame:
    """The regulators that pass and do not just follow purity, best first."""
    return table[(table["q"] < fdr) & ~table["follows_purity"].eq(True)]


def _answer(ranked: Ranked, fdr: float) -> str:
    table, up = ranked.table, f" Up means {ranked.up}." * bool(ranked.up)
    if not ranked.smallest_group:
        return f"The highest scores go to {_named(table)}. Without samples there is no q, so they may be chance.{up}"
    passed, own = table[table["q"] < fdr], leading(table, fdr)
    if passed.empty:
        return f"Nothing was found: none of {len(table):,} regulators differs in activity (q < {fdr:g})."
    count = f"{len(passed):,} of {len(table):,} regulators differ{'s' * (len(passed) == 1)} in activity (q < {fdr:g})"
    if own.empty:
        return f"{count}, but only with the mix of cells in the samples: {_named(passed)}.{up}"
    skips = passed["follows_purity"].loc[: own.index[:NAMED][-1]].any()
    aside = " Those that follow purity are set aside." * bool(skips)
    return f"{count}{', led by' if len(passed) > len(own.head(NAMED)) else ':'} {_named(own)}.{aside}{up}"


def _named(table: pd.DataFrame) -> str:
    first = table.head(NAMED)
    *others, last = (
        f"{name} ({direction}{', hidden' * (hidden is True)})"
        for name, direction, hidden in zip(first.index, first["direction"], first["hidden"], strict=True)
    )
    return f"{', '.join(others)} and {last}" if others else last


def _add_figure(page: Page, ranked: Ranked, fdr: float) -> None:
    top = ranked.table.head(SHOWN)
    meanings = ACTIVITIES if ranked.up else {"differs": DIFFERS}
    if ranked.smallest_group:
        kinds = verdicts(top if ranked.up else top.assign(direction="differs"), fdr, meanings)
        caption = f"The highest scores. Grey ones do not reach q < {fdr:g}."
        caption += " A hidden one differs in activity but not in its own mRNA." * bool(top["hidden"].any())
    else:
        kinds, caption = top["direction"].map(meanings), "The leading regulators, which could not be tested."
    if len(ranked.samples):
        caption += (
            " On the right is each one's activity in every sample, before any covariate is allowed for."
        )
    shown = top[["score"]].assign(verdict=kinds, note=top["hidden"].eq(True).map({True: "hidden", False: ""}))
    page.figure("scores", shown, caption, "drivers.leading", top=shown, samples=ranked.samples)


def _cautions(ranked: Ranked) -> list[str]:
    said = [
        "Activity is read from the targets' mRNA, so a high rank is a lead to test, and no proof that the regulator "
        "is the cause. Go by the first few: a strong comparison moves many regulators a little. Related factors share "
        "their targets, and a regulon that rests on co-expression is weaker evidence than a curated one."
    ]
    if not ranked.smallest_group:
        said.append(
            "There is no p or q, and so no verdict on hidden drivers or purity. Targets rise and fall together, so "
            "a test over genes finds regulators in noise, and only the samples can tell. Some regulator comes first "
            "in any table. Give the expression matrix as a cohort to get a q."
        )
    elif ranked.smallest_group < FEW_SAMPLES:
        said.append(
            f"The smallest group has {ranked.smallest_group} samples. Only a large and consistent change can reach "
            "significance with so few, so a regulator that does not may still be at work."
        )
    return said
