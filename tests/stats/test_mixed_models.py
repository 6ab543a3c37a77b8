import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from pancanet.errors import InputError
from pancanet.stats.mixed_models import group_sums, linear_mixed_model, logistic_mixed_model


@pytest.mark.parametrize(
    ("model", "tolerance"), [("lmer_REML", 1e-5), ("lmer_ML", 1e-5), ("glmer_binomial_Laplace", 2e-3)]
)
def test_equals_lme4(shared, model, tolerance):
    rows, fits, effects = (
        pd.read_csv(shared / f"oracles/r-stats/lmm.{name}.tsv", sep="\t", index_col=0)
        for name in ("input", "fits", "random_intercepts")
    )
    wide = rows.reset_index().pivot(index="sample", columns="group")
    if model.startswith("lmer"):
        fit = linear_mixed_model(group_sums(wide["y"], wide["x"]), reml=model == "lmer_REML")
    else:
        fit = logistic_mixed_model(wide["y_binary"], wide["x"])
    ours = [fit.intercept, fit.slope, fit.slope_se, fit.z, fit.group_variance, fit.residual_variance]
    theirs = fits.loc[model, ["intercept", "slope", "slope_se", "slope_stat", "group_var", "residual_var"]]
    np.testing.assert_allclose(ours, theirs, rtol=tolerance)
    assert (fit.log_likelihood, fit.rows) == pytest.approx(
        tuple(fits.loc[model, ["logLik", "n"]]), abs=tolerance
    )
    np.testing.assert_allclose(fit.group_effects, effects[model][wide["x"].columns], atol=10 * tolerance)


def test_two_million_rows_give_back_the_planted_model():
    rng = np.random.default_rng(0)
    x = rng.binomial(6, 0.2, (1000, 2000)) / 6
    eta = -2 + 0.5 * x + rng.normal(0, 1.5, 2000)
    linear = linear_mixed_model(group_sums(eta + rng.normal(size=x.shape), x))
    for fit in (linear, logistic_mixed_model(rng.random(x.shape) < expit(eta), x)):
        assert abs(fit.slope - 0.5) < 4 * fit.slope_se < 0.06
        assert fit.group_variance == pytest.approx(2.25, rel=0.1)


def test_without_group_effects_it_is_least_squares():
    y, x = np.random.default_rng(0).normal(size=(2, 30, 8))
    y, x = y - y.mean(axis=0), x - x.mean(axis=0)
    fit = linear_mixed_model(group_sums(y, x))
    assert fit.group_variance < 1e-6
    assert fit.slope == pytest.approx(np.polyfit(x.ravel(), y.ravel(), 1)[0])


def test_a_constant_predictor_is_refused():
    with pytest.raises(InputError, match="both variables vary"):
        linear_mixed_model(group_sums(np.eye(4), np.full((4, 4), 0.1)))
