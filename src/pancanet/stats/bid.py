"""BID, NetBID2's Bayesian linear model of each gene on the groups, with the columns of `stats.groups`."""

import numpy as np
import pandas as pd

from pancanet.errors import InputError, some
from pancanet.stats.groups import Moments, f_table, moments, ratio, result_table, split, t_table, with_means
from pancanet.stats.tails import Floats, f_log_p

METHODS = ("bayesian", "mle")

# The scales of the Cauchy priors, in SDs of the gene (Gelman et al. 2008).
LEVEL_SCALE, EFFECT_SCALE = 20.0, 5.0
ITERATIONS, TOLERANCE = 100, 1e-8


def bid(case: pd.DataFrame, control: pd.DataFrame, method: str = "bayesian") -> pd.DataFrame:
    """Case against control. `difference` is that of the plain means, whatever the method."""
    fit = moments({"case": case, "control": control})
    if is_bayesian(method):
        effects, covariance = _posterior(fit)
        table = t_table(fit.genes, effects[:, 0], covariance[:, 0, 0], fit.df)
    else:
        table = t_table(fit.genes, fit.difference, fit.variance * fit.unscaled_variance, fit.df)
    return with_means(table.assign(difference=fit.difference), fit)


def bid_groups(values: pd.DataFrame, groups: pd.Series, method: str = "bayesian") -> pd.DataFrame:
    """Any difference among two or more groups, as the F test of all effects together."""
    fit = moments(split(values, groups))
    if not is_bayesian(method):
        return with_means(f_table(fit, fit.variance, fit.df), fit)
    effects, covariance = _posterior(fit)
    wald = np.einsum("gi,gij,gj->g", effects, np.linalg.inv(covariance), effects)
    f = ratio(wald, fit.between_df)
    return with_means(result_table(fit.genes, fit.range, f, f_log_p(f, fit.between_df, fit.df)), fit)


def is_bayesian(method: str) -> bool:
    if method not in METHODS:
        raise InputError(f"'{method}' is not a BID method. Choose one of {some(METHODS)}.")
    return method == "bayesian"


def _posterior(fit: Moments) -> tuple[Floats, Floats]:
    """Each group's effect against the last, and their covariance, by approximate EM on all genes at once."""
    testable = (fit.counts[-1] > 0) & (fit.between_df > 0) & (fit.df > 0)
    varies = testable & (fit.range > 0)
    counts, n = fit.counts.T[varies], fit.counts.sum(axis=0)[varies]
    within = fit.squares.sum(axis=0)[varies]
    # In units of the gene's SD, the priors are the same for all genes.
    sd = np.sqrt((within + (fit.between_variance * fit.between_df)[varies]) / (n - 1))
    means, within = np.nan_to_num(fit.means.T[varies]) / sd[:, None], within / sd**2
    size = len(fit.counts)
    # With the group columns centred, the first coefficient is the fit at the mean design row.
    design = np.ones((len(n), size, size))
    design[:, :, 1:] = np.eye(size)[:, :-1] - (counts / n[:, None])[:, None, :-1]
    gram = np.einsum("gki,gk,gkj->gij", design, counts, design)
    moment = np.einsum("gki,gk->gi", design, counts * means)
    scales = np.array([LEVEL_SCALE] + [EFFECT_SCALE] * (size - 1)) ** 2
    prior, dispersion = np.tile(scales, (len(n), 1)), np.full(len(n), 1e-4)
    for _ in range(ITERATIONS):
        unscaled = np.linalg.inv(gram + np.eye(size) * (dispersion[:, None] / prior)[:, None])
        beta = np.einsum("gij,gj->gi", unscaled, moment)
        residual = within + (counts * (means - np.einsum("gki,gi->gk", design, beta)) ** 2).sum(axis=1)
        prior = (beta**2 + dispersion[:, None] * np.einsum("gii->gi", unscaled) + scales) / 2
        previous = dispersion
        dispersion = (residual + dispersion * np.einsum("gij,gji->g", unscaled, gram)) / n
        if np.allclose(dispersion, previous, rtol=TOLERANCE, atol=1e-30):
            break
    effects = np.where(testable, 0.0, np.nan)[:, None].repeat(size - 1, axis=1)
    covariance = np.tile(np.eye(size - 1), (len(varies), 1, 1))
    effects[varies] = beta[:, 1:]
    covariance[varies] = unscaled[:, 1:, 1:] * (residual / fit.df[varies])[:, None, None]
    return effects, covariance
