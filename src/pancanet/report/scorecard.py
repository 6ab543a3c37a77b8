"""Published claims against what a run obtained: a verdict for each row, and one for each headline claim."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean, median

import pandas as pd

from pancanet.analyses.page import Block
from pancanet.report.claims import Claim, Headline, PaperClaims, meets

REPRODUCED, ALSO_ON_NULL, DIFFERS = "reproduced", "passes on its null too", "differs"
NOT_COMPARABLE, UNDERPOWERED, NOT_RUN = "not comparable", "underpowered", "not run"
VERDICTS = {
    REPRODUCED: "The criterion is met on the data named, which may not be the paper's own.",
    ALSO_ON_NULL: "The criterion is met, but also on data that hold no signal, so this is no evidence.",
    DIFFERS: "The criterion is not met.",
    NOT_COMPARABLE: "The data stand in for the paper's, and cannot speak to this claim.",
    UNDERPOWERED: "The data are too few to judge.",
    NOT_RUN: "The study lacks the data, the target was not asked for, or the data are simulated.",
}
"""Each verdict with its meaning, in the order in which totals show them."""
NULL_SHARE = 0.2
RULE = (
    "A headline claim is reproduced if each of its parts meets its criterion in more than half of the cancers that "
    "can be judged, and those are at least half of the paper's. It passes on its null too if the same holds there, "
    "in more than a fifth of the null's draws. The headline claims and this rule were chosen after our "
    "results were seen."
)
COLUMNS = [
    *("paper", "claim", "published", "obtained", "verdict", "note", "criterion", "data", "id", "kind"),
    *("criterion_set", "null", "null_passed", "headline"),
]
_MET, _JUDGED = (REPRODUCED, ALSO_ON_NULL), (REPRODUCED, ALSO_ON_NULL, DIFFERS)


@dataclass(frozen=True)
class Row:
    """One measurement of a claim, or the want of one. A number that was not measured is NaN."""

    claim: Claim
    verdict: str
    note: str
    data: str = ""
    obtained: float = math.nan
    null: float = math.nan
    """The median of the same measure over the null's draws."""
    null_passed: float = math.nan
    """The share of those draws that meet the criterion."""
    not_comparable: str = ""
    """Why the data cannot speak to the claim, which also begins the note."""


@dataclass(frozen=True)
class HeadlineCard:
    headline: Headline
    verdict: str
    summary: str
    """Why it has this verdict, and what its null gave, in whole sentences."""
    rows: list[Row]


@dataclass(frozen=True)
class PaperCard:
    key: str
    name: str
    headlines: list[HeadlineCard]
    rows: list[Row]
    """All of the paper's rows, with those behind its headlines."""

    @property
    def attempted(self) -> bool:
        return any(row.verdict != NOT_RUN for row in self.rows)

    @property
    def totals(self) -> Counter[str]:
        """Headline claims by verdict."""
        return Counter(card.verdict for card in self.headlines)


def judge(papers: Sequence[PaperClaims], measures: Iterable[Block], simulated: bool) -> list[PaperCard]:
    by_claim: dict[str, list[Block]] = {claim.id: [] for paper in papers for claim in paper.claims}
    for measure in measures:
        by_claim[measure.claim].append(measure)
    return [_paper_card(paper, by_claim, simulated) for paper in papers]


def scorecard_table(cards: Sequence[PaperCard]) -> pd.DataFrame:
    """Each paper's headline claims, whose `kind` is "headline", and then its rows."""
    lines: list[dict[str, object]] = []
    for paper in cards:
        headline_of = {row.claim.id: card.headline.id for card in paper.headlines for row in card.rows}
        for card in paper.headlines:
            headline, after = card.headline, any(row.claim.criterion_set == "after" for row in card.rows)
            lines.append(
                {
                    "paper": paper.key,
                    "claim": headline.claim,
                    "published": headline.figure.label,
                    "verdict": card.verdict,
                    "note": card.summary,
                    "id": headline.id,
                    "kind": "headline",
                    "criterion_set": "after" if after else "before",
                }
            )
        lines += [
            {**vars(row), **asdict(row.claim), "paper": paper.key, "headline": headline_of.get(row.claim.id)}
            for row in paper.rows
        ]
    return pd.DataFrame(lines, columns=COLUMNS)


def _paper_card(paper: PaperClaims, by_claim: Mapping[str, list[Block]], simulated: bool) -> PaperCard:
    ran = any(by_claim[claim.id] for claim in paper.claims)
    rows = []
    for claim in paper.claims:
        if simulated:
            rows.append(Row(claim, NOT_RUN, "Simulated data never count."))
        elif by_claim[claim.id]:
            rows += [_row(claim, measure) for measure in by_claim[claim.id]]
        else:
            nothing = "" if ran else "This run measured nothing of this paper. "
            rows.append(Row(claim, NOT_RUN, f"{nothing}It needs {claim.needs}."))
    return PaperCard(paper.key, paper.name, [_headline_card(one, rows) for one in paper.headlines], rows)


def _row(claim: Claim, measure: Block) -> Row:
    value = math.nan if measure.value is None else measure.value
    null = median(measure.null) if measure.null else math.nan
    passed = fmean(meets(draw, claim.criterion) for draw in measure.null) if measure.null else math.nan
    if measure.not_comparable:
        verdict = NOT_COMPARABLE
    elif measure.weak:
        verdict = UNDERPOWERED
    elif math.isnan(value):
        verdict = NOT_RUN
    elif meets(value, claim.criterion):
        verdict = ALSO_ON_NULL if passed > NULL_SHARE else REPRODUCED
    else:
        verdict = DIFFERS
    note = " ".join(filter(None, [measure.not_comparable, measure.note]))
    return Row(claim, verdict, note, measure.data, value, null, passed, measure.not_comparable)


def _headline_card(headline: Headline, every_row: list[Row]) -> HeadlineCard:
    parts = [[row for row in every_row if row.claim in claims] for claims in headline.parts]
    rows, verdicts = (
        [row for part in parts for row in part],
        [_part_verdict(part, headline) for part in parts],
    )
    # One part that fails settles it. Otherwise every part must have been judged.
    verdict = next(
        one for one in (DIFFERS, NOT_COMPARABLE, UNDERPOWERED, NOT_RUN, REPRODUCED) if one in verdicts
    )
    judged = [row for row in rows if row.verdict in _JUDGED]
    if verdict not in _JUDGED:
        return HeadlineCard(headline, verdict, _why_unjudged(headline, verdict, rows), rows)

    nulls = [_null_passes([row for row in part if row in judged]) for part in parts]
    if verdict == REPRODUCED and all(_most(passes) for passes in nulls if passes):
        verdict = ALSO_ON_NULL if any(nulls) else UNDERPOWERED  # Without its null, a pass is no evidence.
    return HeadlineCard(headline, verdict, _tally(headline, judged), rows)


def _null_passes(rows: list[Row]) -> list[bool]:
    return [row.null_passed > NULL_SHARE for row in rows if not math.isnan(row.null_passed)]


def _tally(headline: Headline, judged: list[Row]) -> str:
    unit = "cancer" if headline.cancers > 1 and len(headline.parts) == 1 else "test"
    met = f"Met in {sum(row.verdict in _MET for row in judged)} of {len(judged)} {unit}{'s' * (len(judged) != 1)}."
    if passes := _null_passes(judged):
        return f"{met} On its null ({headline.null_data}), in {sum(passes)} of {len(passes)}."
    return f"{met} Its null ({headline.null_data}) was not measured."


def _part_verdict(rows: list[Row], headline: Headline) -> str:
    met = [row.verdict in _MET for row in rows if row.verdict in _JUDGED]
    if 2 * len(met) >= headline.cancers:
        return REPRODUCED if _most(met) else DIFFERS
    others = {row.verdict for row in rows}
    if NOT_COMPARABLE in others:
        return NOT_COMPARABLE
    return NOT_RUN if others == {NOT_RUN} else UNDERPOWERED


def _why_unjudged(headline: Headline, verdict: str, rows: list[Row]) -> str:
    if verdict == UNDERPOWERED and headline.cancers > 1:
        judged = [row for row in rows if row.verdict in _JUDGED]
        few = f"Fewer than half of the paper's {headline.cancers} cancers could be judged."
        return f"{few} {_tally(headline, judged)}" if judged else few
    first = next(row for row in rows if row.verdict == verdict)
    if verdict == UNDERPOWERED:
        return f"The data are too few: {first.data}."
    return first.not_comparable or first.note


def _most(passes: list[bool]) -> bool:
    return 2 * sum(passes) > len(passes)
