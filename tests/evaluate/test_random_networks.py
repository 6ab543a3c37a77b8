from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pancanet.evaluate.random_networks import (
    degree_preserving_overlaps,
    empirical_p,
    label_permuting_overlaps,
    swap_targets,
)


def plain_swaps(edges, pairs):
    for one, other in pairs:
        (a, x), (b, y) = edges[one], edges[other]
        if (a, y) not in edges and (b, x) not in edges:
            edges[one], edges[other] = (a, y), (b, x)
    return set(edges)


@given(st.integers(0, 999), st.floats(0.2, 0.9))
def test_swaps_equal_the_plain_version_and_keep_degrees(seed, density):
    random = np.random.default_rng(seed)
    network = random.random((7, 11)) < density
    regulators, targets = (np.array(ends) for ends in np.nonzero(network))
    pairs = random.integers(len(targets), size=(100, 2), dtype=np.uint32)
    expected = plain_swaps(list(zip(regulators, targets, strict=True)), pairs)
    rewired = network.copy()
    swap_targets(rewired, regulators, targets, pairs)
    assert set(zip(*np.nonzero(rewired), strict=True)) == expected
    assert (rewired.sum(0) == network.sum(0)).all() and (rewired.sum(1) == network.sum(1)).all()


def test_degree_preserving_null_is_uniform_over_all_networks_with_those_degrees():
    network = np.array([[1, 1, 0, 0], [1, 0, 1, 1], [0, 1, 0, 0]], bool)
    every = np.array(list(product([False, True], repeat=12))).reshape(-1, 3, 4)
    alike = every[(every.sum(1) == network.sum(0)).all(1) & (every.sum(2) == network.sum(1)).all(1)]
    exact = np.bincount((alike & network).sum((1, 2)), minlength=7) / len(alike)
    sampled = np.bincount(degree_preserving_overlaps(network, network, 4000), minlength=7) / 4000
    assert sampled == pytest.approx(exact, abs=0.03)


def test_shared_hubs_convince_only_the_label_permuting_test():
    random = np.random.default_rng(0)
    density = np.where(np.arange(40) < 5, 0.6, 0.03)[:, None]
    network, reference = random.random((2, 40, 200)) < density
    shared = (network & reference).sum()
    permuted = label_permuting_overlaps(network, reference, 499)
    assert permuted.mean() == pytest.approx(network.sum() * reference.mean(), rel=0.1)
    assert empirical_p(shared, permuted) == 1 / 500
    hubs_kept = label_permuting_overlaps(network, reference, 499, keep_regulators=True)
    assert hubs_kept.mean() == pytest.approx(network.sum(1) @ reference.mean(1), rel=0.02)
    assert empirical_p(shared, degree_preserving_overlaps(network, reference, 499)) > 0.05
    assert empirical_p(network.sum(), degree_preserving_overlaps(network, network, 499)) == 1 / 500


@pytest.mark.parametrize("overlaps", [degree_preserving_overlaps, label_permuting_overlaps])
def test_a_network_without_edges_is_not_enriched(overlaps):
    assert empirical_p(0, overlaps(np.zeros((3, 4), bool), np.ones((3, 4), bool), 10)) == 1
