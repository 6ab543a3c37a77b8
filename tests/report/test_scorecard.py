import math

import pytest

from pancanet.analyses.page import Block
from pancanet.report.citations import Citations
from pancanet.report.claims import Claim, Headline, PaperClaims, PaperFigure, meets, read_papers
from pancanet.report.scorecard import COLUMNS, judge, scorecard_table

A, B = (Claim(name, "Claim", "9", ">= 8", "before", "result", "LGG") for name in "ab")


def paper(parts, cancers=1):
    headline = Headline("p.headline.h", "Headline", PaperFigure("trannet_fig3a"), parts, "noise", cancers)
    return PaperClaims("p", "P", [headline], [A, B])


def measured(value, claim="a", **more):
    return Block("measure", claim=claim, value=value, data="X", **more)


def headline_of(measures, parts=((A,),), cancers=1):
    return judge([paper(parts, cancers)], measures, False)[0].headlines[0]


@pytest.mark.parametrize(
    ("measures", "verdict"),
    [
        ([measured(9, null=[1]), measured(9), measured(1)], "reproduced"),
        ([measured(9), measured(9), measured(1)], "underpowered"),
        ([measured(9), measured(9), measured(1), measured(1)], "differs"),
        ([measured(9)] * 2 + [measured(1, weak=True)] * 3, "underpowered"),
        ([measured(9, null=[1])] * 3 + [measured(1, weak=True)] * 2, "reproduced"),
        ([measured(9)] * 2, "underpowered"),
        ([measured(1, not_comparable="Another platform.")] * 5, "not comparable"),
        ([measured(9, null=[9])] * 2 + [measured(9, null=[1])], "passes on its null too"),
        ([measured(9, null=[9])] + [measured(9, null=[1])] * 2, "reproduced"),
        ([measured(9, null=[9, 1, 1, 1, 1])] * 3, "reproduced"),
        ([measured(9, null=[9, 1, 1, 1])] * 3, "passes on its null too"),
        ([measured(1, null=[9])] * 3, "differs"),
        ([], "not run"),
    ],
)
def test_a_headline_has_one_verdict_across_its_cancers(measures, verdict):
    assert headline_of(measures, cancers=5).verdict == verdict


@pytest.mark.parametrize(
    ("second", "verdict"),
    [
        (measured(9, "b", null=[1]), "reproduced"),
        (measured(9, "b"), "passes on its null too"),
        (measured(1, "b"), "differs"),
        (measured(9, "b", weak=True), "underpowered"),
        (measured(math.nan, "b"), "not run"),
    ],
)
def test_every_part_of_a_headline_must_hold(second, verdict):
    assert headline_of([measured(9, null=[9]), second], [[A], [B]]).verdict == verdict


def test_a_headline_says_why():
    assert headline_of([measured(9, null=[1]), measured(9, null=[9]), measured(1)], cancers=5).summary == (
        "Met in 2 of 3 cancers. On its null (noise), in 1 of 2."
    )
    assert headline_of([measured(9)]).summary == "Met in 1 of 1 test. Its null (noise) was not measured."
    assert (
        headline_of([measured(9, note="8 edges.", not_comparable="Another platform.")]).summary
        == "Another platform."
    )
    assert headline_of([measured(9, null=[1])], cancers=5).summary == (
        "Fewer than half of the paper's 5 cancers could be judged. "
        "Met in 1 of 1 cancer. On its null (noise), in 0 of 1."
    )
    assert headline_of([measured(9, "b")]).summary == "It needs LGG."
    assert headline_of([]).summary == "This run measured nothing of this paper. It needs LGG."


def test_totals_count_headlines_and_the_table_keeps_its_columns():
    cards = judge([paper([[A]])], [measured(9, null=[1, 2, 9]), measured(1, "b")], False)
    assert cards[0].totals == {"passes on its null too": 1}
    table = scorecard_table(cards)
    assert COLUMNS[:10] == [
        "paper",
        "claim",
        "published",
        "obtained",
        "verdict",
        "note",
        "criterion",
        "data",
        "id",
        "kind",
    ]
    assert table["kind"].tolist() == ["headline", "result", "result"]
    assert table.loc[1, ["null", "null_passed", "headline"]].tolist() == [2, 1 / 3, "p.headline.h"]
    assert judge([paper([[A]])], [measured(9)], True)[0].totals == {"not run": 1}


def test_criteria():
    met = [meets(0.7, text) for text in ("0.6 to 0.8", "< 0.7", "<= 0.7", "= 0.7")]
    assert met == [True, False, True, True]
    with pytest.raises(ValueError, match="Not a criterion"):
        meets(1, "about 1")


def test_every_declared_claim_can_be_judged_and_cited(pytestconfig):
    papers = read_papers(pytestconfig.rootpath.glob("resources/claims/*"))
    citations = Citations(pytestconfig.rootpath / "CITATION.cff")
    assert {one.key for one in papers} == {"inpherno", "dysregnet", "trannet", "netbid", "colorectal"}
    for one in papers:
        assert citations[one.key].doi and 3 <= len(one.headlines) <= 5
        assert len({claim.id for claim in one.claims}) == len(one.claims)
        for claim in one.claims:
            assert all(vars(claim).values()) and claim.id.startswith(f"{one.key}.")
            assert claim.criterion_set in ("before", "after") and not meets(math.nan, claim.criterion)
        for headline in one.headlines:
            assert all(headline.parts) and headline.figure.file.startswith(f"figures/{one.key}/")
