"""Expression with what all genes share turned down: growth, stroma, immune cells and library size."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.linalg import eigh

from pancanet.data.normalise import row_medians
from pancanet.errors import InputError, some
from pancanet.stats.design import remainder
from pancanet.stats.tails import Floats

Singles = NDArray[np.float32]

# A gene that is at its lowest value in more of the samples is often undetected, and says little of library size.
MOST_AT_FLOOR = 0.2
# Below this share of a value, or of the largest eigenvalue, is only the rounding of single precision.
ROUNDING = 1e-5
FILLING_ROUNDS = 10


@dataclass(frozen=True)
class Scaled:
    """Samples × the genes that vary, each on a common scale."""

    genes: pd.Index
    values: Singles
    shifts: Singles
    """Each sample's median deviation, which was taken off all of its genes."""


def scaled(expression: pd.DataFrame, allowed_for: Floats | None = None) -> Scaled:
    """Without each sample's level, and what the orthonormal columns `allowed_for` explain (default: the mean).

    A gene is divided by its own spread and the typical one together, so that one that barely moves counts less.
    """
    count = len(expression)
    basis = (np.full((count, 1), count**-0.5) if allowed_for is None else allowed_for).astype(np.float32)
    values = np.ascontiguousarray(expression.to_numpy(np.float32, na_value=np.nan))
    gaps = np.isnan(values)
    if (empty := gaps.all(axis=1)).any():
        raise InputError(f"{some(expression.index[empty])} have no expression value. Leave them out.")
    lowest, highest = np.fmin.reduce(values), np.fmax.reduce(values)
    rounding = ROUNDING * np.fmax(np.abs(lowest), np.abs(highest))
    usable = (highest - lowest > rounding) & (gaps.mean(axis=0) <= 0.5)
    detected = (values == lowest).sum(axis=0) <= max(1, MOST_AT_FLOOR * count)
    values = _filled(values.compress(usable, axis=1), gaps.compress(usable, axis=1), basis)
    typical = detected[usable] if detected[usable].any() else np.ones(values.shape[1], bool)
    if not typical.any():
        raise InputError("No gene varies between the samples. Give each sample's own expression values.")
    values -= values.mean(axis=0)
    shifts = row_medians(values.compress(typical, axis=1))
    values -= shifts[:, None]
    values -= basis @ (basis.T @ values)
    variances = np.einsum("ij,ij->j", values, values) / count
    values /= np.sqrt(variances + max(np.median(variances[typical]), ROUNDING**2))
    return Scaled(expression.columns[usable], values, shifts)


def damper(values: Singles, strength: float) -> Singles:
    """The samples × samples matrix that limits the variance of each principal component of `values`.

    None keeps more than `strength` times the median variance, and weaker ones hardly change.
    """
    variances, components = eigh(values @ values.T, overwrite_a=True, check_finite=False, driver="evd")
    real = variances > ROUNDING * variances[-1]
    variances, components = variances[real], components[:, real]
    factors = (1 + variances / (strength * np.median(variances))) ** -0.5 if real.any() else variances
    roots = components * np.sqrt(factors)
    return roots @ roots.T


def _filled(values: Singles, gaps: NDArray[np.bool_], basis: Singles) -> Singles:
    """A missing value becomes what the covariates predict, so that it speaks for neither group."""
    columns = np.flatnonzero(gaps.any(axis=0))
    part, missing = values[:, columns], gaps[:, columns]
    part = np.where(missing, np.nanmean(part, axis=0), part)
    for _ in range(FILLING_ROUNDS if basis.shape[1] > 1 else 0):
        part -= missing * remainder(part, basis)
    values[:, columns] = part
    return values
