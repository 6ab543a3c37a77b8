import numpy as np
import pandas as pd
import pytest
from scipy import stats

from pancanet.data.cohort import Cohort
from pancanet.data.normalise import (
    inverse_normal,
    log_scale,
    per_million,
    quantile_normalise,
    ranked,
    row_medians,
    size_factors,
    z_scores,
)

VALUES = pd.DataFrame(np.random.default_rng(0).gamma(2, size=(12, 30)))


def test_quantile_normalisation_gives_every_sample_the_mean_distribution():
    target = np.sort(VALUES, axis=1).mean(axis=0)
    np.testing.assert_allclose(quantile_normalise(VALUES), target[VALUES.rank(axis=1).astype(int) - 1])


def test_z_scores_match_scipy_and_leave_constant_genes_at_zero():
    scores = z_scores(VALUES.assign(constant=0.1))
    np.testing.assert_allclose(scores[VALUES.columns], stats.zscore(VALUES))
    assert (scores["constant"] == 0).all()


def test_inverse_normal_matches_scipy():
    ranks = stats.rankdata(VALUES, axis=0)
    np.testing.assert_allclose(inverse_normal(VALUES), stats.norm.ppf(ranks / (len(VALUES) + 1)))


def test_a_missing_value_stays_missing():
    holed = VALUES.mask(VALUES > 5)
    for normalise in (quantile_normalise, z_scores, inverse_normal):
        assert normalise(holed).isna().equals(holed.isna())


def test_size_factors_undo_a_few_very_high_genes():
    rng = np.random.default_rng(0)
    counts = pd.DataFrame(rng.poisson(rng.uniform(50, 2000, 400), (12, 400)).astype(float))
    counts.iloc[:6, :8] *= 60
    samples = pd.DataFrame({"patient": range(12), "condition": "tumor"})
    shares = log_scale(per_million(counts))
    cohort = Cohort("C", "C", shares, shares.columns, samples, per_million=True)
    for values, shift in ((cohort.expression, -1), (cohort.comparable.expression, 0)):
        assert (values[:6].mean() - values[6:].mean()).median() == pytest.approx(
            shift, abs=0.25 if shift else 0.01
        )
    ratios = counts / np.exp(np.log(counts).mean())
    np.testing.assert_allclose(size_factors(counts), ratios.median(axis=1), rtol=1e-5)


@pytest.mark.parametrize("reads", [1e5, 2e4, 3e3])
def test_a_shallow_sample_s_size_factor_is_not_inflated(reads):
    rng = np.random.default_rng(0)
    shares = rng.lognormal(0, 2.2, 15000)
    expected = np.outer([reads] * 3 + [2e7] * 9, shares / shares.sum()) * rng.gamma(10, 0.1, (12, 15000))
    factors = size_factors(per_million(pd.DataFrame(rng.poisson(expected))))
    assert factors[:3].mean() / factors[3:].mean() == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (1, 4), (7, 5), (300, 500)])
def test_ranks_equal_pandas_with_ties_gaps_and_infinities(shape):
    values = np.random.default_rng(0).choice([0, -0.0, 1, 2.5, -3, np.nan, np.inf, *np.arange(9) / 7], shape)
    table = pd.DataFrame(values).add_prefix("g")
    pd.testing.assert_frame_equal(ranked(table), table.rank())


@pytest.mark.parametrize("width", [0, 1, 6, 7])
def test_row_medians_equal_pandas(width):
    random = np.random.default_rng(0)
    values = np.where(random.random((50, width)) < 0.4, np.nan, random.normal(size=(50, width)))
    np.testing.assert_array_equal(
        row_medians(values.copy()), pd.DataFrame(values).median(axis=1).astype(float)
    )
