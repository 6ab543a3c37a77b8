from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pancanet.stats.stratified import stratified_fisher_p, van_elteren_p


def enumerated_p(case_hits, hits, cases, sizes):
    tables = product(*(range(hit + 1) for hit in hits))
    extreme = [found for found in tables if sum(found) >= sum(case_hits)]
    chances = stats.hypergeom.pmf(extreme, sizes, hits, cases)
    return chances.prod(axis=1).sum()


@given(strata=st.integers(1, 4), seed=st.integers(0, 1000))
def test_exact_test_equals_enumeration(strata, seed):
    random = np.random.default_rng(seed)
    sizes = random.integers(1, 9, (strata, 6))
    hits, cases = random.integers(0, sizes + 1), random.integers(0, sizes + 1)
    counts = np.array([random.hypergeometric(hits, sizes - hits, cases), hits, cases, sizes])
    expected = [enumerated_p(*counts[:, :, test]) for test in range(6)]
    np.testing.assert_allclose(stratified_fisher_p(*counts), expected)


def test_one_stratum_is_fishers_test_far_into_the_tail():
    p = stratified_fisher_p(*np.array([120, 125, 170, 457]).reshape(4, 1, 1))
    assert p[0] == pytest.approx(stats.fisher_exact([[120, 50], [5, 282]], "greater").pvalue, rel=1e-9, abs=0)


def test_one_stratum_is_mann_whitneys_test():
    values = pd.DataFrame(np.random.default_rng(0).poisson(2, (50, 5)).astype(float))
    values.iloc[::7, 0] = np.nan
    is_case = pd.Series(np.arange(50) < 20)
    options = {"method": "asymptotic", "use_continuity": False, "nan_policy": "omit"}
    expected = stats.mannwhitneyu(values[is_case], values[~is_case], alternative="greater", **options).pvalue
    np.testing.assert_allclose(van_elteren_p(values, is_case, pd.Series(0, range(50))), expected)


def test_a_difference_between_strata_alone_is_not_significant():
    random = np.random.default_rng(0)
    strata = pd.Series(np.arange(200) % 4)
    is_case = pd.Series(random.random(200) < strata / 4)
    values = pd.DataFrame(random.normal(size=(200, 2000))).add(strata, axis=0).assign(constant=1.0)
    p = van_elteren_p(values, is_case, strata)
    assert p.pop("constant") == 1
    assert stats.kstest(p, "uniform").pvalue > 0.01
