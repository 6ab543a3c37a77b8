import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact, hypergeom

from pancanet.stats.overlap import log_overlap_p, set_overlaps


@given(st.lists(st.integers(0, 60), min_size=3, max_size=3))
def test_every_possible_overlap_equals_scipy(sizes):
    first, second, universe = sorted(sizes)
    overlaps = np.arange(max(first + second - universe, 0), first + 1)
    expected = hypergeom.sf(overlaps - 1, universe, first, second) if universe else 1
    np.testing.assert_allclose(np.exp(log_overlap_p(overlaps, first, second, universe)), expected, rtol=1e-9)


def test_stays_finite_where_p_underflows():
    expected = hypergeom.logsf(1399, 20000, 1500, 1600)
    assert expected < -1000
    assert log_overlap_p(1400, 1500, 1600, 20000) == pytest.approx(expected)


def test_refuses_impossible_counts():
    with pytest.raises(ValueError, match="must fit"):
        log_overlap_p(1, 8, 8, 10)


def test_sets_are_cut_to_the_universe():
    table = set_overlaps({"miss": "ij", "hit": "abcdXY"}, "abcZ", "abcdefghij")
    assert table[["term", "size", "genes"]].to_numpy().tolist() == [["hit", 4, "a;b;c"], ["miss", 2, ""]]
    assert table["p"][0] == pytest.approx(fisher_exact([[3, 1], [0, 6]], "greater").pvalue)
