"""Tail probabilities as natural logarithms, which keep their order long after p underflows."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

Floats = NDArray[np.float64]


def f_log_p(statistic: ArrayLike, between: ArrayLike, within: ArrayLike) -> Floats:
    """ln P(F > statistic), on `between` and `within` degrees of freedom."""
    f, b, a = np.broadcast_arrays(np.asarray(statistic, float), np.divide(between, 2), np.divide(within, 2))
    with np.errstate(divide="ignore", invalid="ignore"):
        log_p = np.array(np.log(special.fdtrc(2 * b, 2 * a, f)))
        deep = log_p < -600
        f, a, b = f[deep], a[deep], b[deep]
        odds = b * f / a
        lead = (1 - a - b) * np.log1p(odds) + (b - 1) * np.log(odds) - np.log(a) - special.betaln(a, b)
        # The incomplete beta function's asymptotic series, whose terms shrink fast this far out.
        steps = np.arange(1, 21)[:, None]
        log_p[deep] = lead + np.log1p(np.cumprod((b - steps) / (a + steps) / odds, axis=0).sum(axis=0))
    return log_p


def t_log_p(statistic: ArrayLike, df: ArrayLike) -> Floats:
    """ln of Student's two-sided p."""
    return f_log_p(np.square(statistic), 1, df)


def normal_log_p(z: ArrayLike) -> Floats:
    """ln of the normal two-sided p."""
    return np.log(2) + special.log_ndtr(-np.abs(z))


def z_of(log_p: ArrayLike, direction: ArrayLike = 1) -> Floats:
    """The normal deviate with this two-sided p, and the sign of `direction`."""
    return np.sign(direction) * np.abs(special.ndtri_exp(np.subtract(log_p, np.log(2))))
