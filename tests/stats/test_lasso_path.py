import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import ElasticNet

from pancanet.stats.lasso_path import elastic_net_of_size


def problem(seed, samples, predictors, targets=3):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(samples, predictors)) + rng.normal(size=(samples, 1))
    y = x[:, :3] @ rng.normal(size=(3, targets)) + rng.normal(size=(samples, targets))
    return x, y


def solve(x, y, size, **options):
    return elastic_net_of_size(x.T @ x / len(x), y.T @ x / len(x), size, **options)


@given(st.integers(0, 999), st.integers(8, 60), st.integers(3, 80), st.sampled_from([0.1, 0.5, 1.0]))
def test_equals_scikit_learn_at_the_same_penalty(seed, samples, predictors, mixing):
    x, y = problem(seed, samples, predictors)
    for target, weights, penalty in zip(y.T, *solve(x, y, 15, mixing=mixing), strict=True):
        slow = ElasticNet(penalty, l1_ratio=mixing, fit_intercept=False, tol=1e-13, max_iter=10**6)
        np.testing.assert_allclose(weights, slow.fit(x, target).coef_, atol=1e-6)
        at_floor = penalty == pytest.approx(np.abs(target @ x).max() / samples / mixing / 100)
        assert np.count_nonzero(weights) == 15 or (at_floor and np.count_nonzero(weights) < 15)


def test_twins_that_would_pass_the_size_stay_out_and_a_zero_target_gets_nothing():
    x, y = problem(0, 40, 20)
    y[:, 0] = 0
    weights, _ = solve(np.hstack([x, x]), y, 5)
    assert np.count_nonzero(weights, axis=1).tolist() == [0, 4, 4]
    np.testing.assert_allclose(weights[:, :20], weights[:, 20:], atol=1e-9)


def test_threads_change_nothing():
    x, y = problem(1, 30, 50, targets=150)
    np.testing.assert_array_equal(solve(x, y, 15)[0], solve(x, y, 15, threads=2)[0])
