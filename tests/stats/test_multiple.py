import numpy as np
from scipy.stats import false_discovery_control

from pancanet.stats.multiple import benjamini_hochberg

P = np.random.default_rng(0).random(50) ** 4


def test_q_values_match_scipy_and_nan_is_not_a_test():
    q = benjamini_hochberg([np.nan, *P])
    np.testing.assert_allclose(q, [np.nan, *false_discovery_control(P)])


def test_unlisted_tests_count_as_p_values_of_one():
    np.testing.assert_allclose(
        benjamini_hochberg(P, tests=80), false_discovery_control([*P, *np.ones(30)])[:50]
    )
