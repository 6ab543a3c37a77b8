import pandas as pd
import pytest

from pancanet.evaluate.functional_edges import functional_overlap


def edges(*pairs):
    return pd.DataFrame(map(tuple, pairs), columns=["regulator", "target"])


def test_counts_edges_in_either_direction_among_known_genes():
    network = edges("ab", "ca", "aa", "bd", "ax")
    reference = edges("ab", "ba", "ac", "cd", "dz")
    summary, random = functional_overlap(network, reference, pd.Index(list("abcdx")), 4000)
    assert summary.items() >= {"reference_size": 4, "reference_genes": 4, "reference_edges": 3}.items()
    assert summary["shared_edges"] == 2
    # A random one of 4 targets is a partner of a or c twice, and of b once.
    assert summary["expected_edges"] == pytest.approx((2 + 2 + 1) / 4, abs=0.05)
    assert summary["functional_p"] == pytest.approx((random >= 2).mean(), abs=1e-3)
