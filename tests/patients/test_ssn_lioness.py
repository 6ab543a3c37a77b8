import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from patient_data import chain, dense, samples
from scipy import stats

from pancanet.patients.lioness import lioness
from pancanet.patients.ssn import ssn


def correlations(values):
    """Each gene's with the next, and the number of complete pairs."""
    pairs = [
        pair[~np.isnan(pair).any(axis=1)]
        for pair in (values[:, i : i + 2] for i in range(values.shape[1] - 1))
    ]
    return np.array([np.corrcoef(pair.T)[0, 1] for pair in pairs]), np.array([len(pair) for pair in pairs])


def plain_ssn(controls, case, alpha):
    r, n = correlations(controls)
    z = (correlations(np.vstack([controls, case]))[0] - r) * (n - 1) / (1 - r**2)
    return np.where(2 * stats.norm.sf(abs(z)) * len(z) < alpha, z, 0)


def plain_lioness(cases, row, top):
    (r, n), (without, fewer) = correlations(cases), correlations(np.delete(cases, row, 0))
    scores = np.where(fewer < n, n * (r - without) + without, np.nan)
    return np.where(scores > np.nanquantile(scores, 1 - top), scores, 0)


@given(st.integers(0, 999), st.sampled_from([0, 0.06]))
def test_ssn_equals_recomputed_correlations(seed, missing):
    controls, cases = samples("n", 16, seed, missing=missing), samples("t", 5, seed + 1, 3, missing)
    result, values = ssn(controls, cases, chain(), alpha=0.1), controls.to_numpy()
    np.testing.assert_allclose(
        dense(result), [plain_ssn(values, case, 0.1) for case in cases.to_numpy()], rtol=1e-5
    )
    held_out = [np.count_nonzero(plain_ssn(np.delete(values, row, 0), values[row], 0.1)) for row in range(16)]
    assert list(result.held_out.values()) == held_out


@given(st.integers(0, 999), st.sampled_from([0, 0.06]))
def test_lioness_equals_recomputed_correlations(seed, missing):
    cases = samples("t", 16, seed, missing=missing)
    expected = [plain_lioness(cases.to_numpy(), row, 0.27) for row in range(16)]
    np.testing.assert_allclose(dense(lioness(cases, chain(), top=0.27)), expected, rtol=1e-5)


def test_ssn_calls_lost_correlation():
    controls, cases = samples("n", 50, 0), samples("t", 1, 1)
    cases[["g1", "g2"]] = [14.0, 2.0]
    assert dense(ssn(controls, cases, chain())).loc["t0", ("g1", "g2")] < 0


def test_lioness_keeps_one_percent():
    assert (lioness(samples("t", 10, 0, genes=1001), chain(1001)).sizes() == 10).all()


def test_lioness_skips_an_edge_that_varies_only_through_the_patient():
    cases = samples("t", 10, 0)
    cases["g0"], cases.loc["t3", "g0"] = 0.1, 7.3
    assert dense(lioness(cases, chain(), top=0.99)).loc["t3", ("g0", "g1")] == 0
