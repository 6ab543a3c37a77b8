"""Pearson and Spearman correlations. Every matrix is samples × genes, without missing values."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtr

from pancanet.data.normalise import ranked
from pancanet.errors import InputError, some
from pancanet.stats.tails import t_log_p

VALUES_AT_ONCE = 1 << 18


def unit_rows(values: ArrayLike) -> NDArray[np.float64]:
    """Genes × samples, centred and of length 1, so that a dot product is a correlation. 0 if constant."""
    rows = np.array(np.asarray(values).T, np.float64, order="C")
    varies = np.ptp(rows, axis=1, keepdims=True) > 0
    rows -= rows.mean(axis=1, keepdims=True)
    rows /= np.where(varies, np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None], np.inf)
    return rows


def pearson(first: pd.DataFrame, second: pd.DataFrame | None = None) -> pd.DataFrame:
    """The columns of `first` × those of `second` (default: itself). Samples are matched by label."""
    left = unit_rows(first)
    if second is None:
        second, right = first, left
    else:
        right = unit_rows(second if second.index.equals(first.index) else second.loc[first.index])
    return pd.DataFrame(np.clip(left @ right.T, -1, 1), first.columns, second.columns, copy=False)


def spearman(first: pd.DataFrame, second: pd.DataFrame | None = None) -> pd.DataFrame:
    """`pearson` of the average ranks."""
    return pearson(ranked(first), None if second is None else ranked(second.loc[first.index]))


def pair_pearson(values: pd.DataFrame, first: Iterable[str], second: Iterable[str]) -> NDArray[np.float64]:
    """The correlation of each gene of `first` with the gene at the same place in `second`."""
    rows = unit_rows(values)
    left, right = _places(values, first), _places(values, second)
    r = np.empty(len(left))
    step = max(VALUES_AT_ONCE // len(values), 1)
    for start in range(0, len(r), step):
        part = slice(start, start + step)
        r[part] = np.einsum("ij,ij->i", rows[left[part]], rows[right[part]])
    return np.clip(r, -1, 1)


def pair_spearman(values: pd.DataFrame, first: Iterable[str], second: Iterable[str]) -> NDArray[np.float64]:
    """`pair_pearson` of the average ranks."""
    return pair_pearson(ranked(values), first, second)


def correlation_p(r: ArrayLike, samples: ArrayLike) -> NDArray[np.float64]:
    """Two-sided p of a correlation, or of the regression slope behind it, from Student's t."""
    # Rounding can put a perfect correlation just above 1.
    size, df = np.minimum(np.abs(np.asarray(r, np.float64)), 1), np.asarray(samples) - 2
    with np.errstate(divide="ignore"):
        return 2 * stdtr(df, -size * np.sqrt(df / ((1 - size) * (1 + size))))


def correlation_log_p(r: NDArray[np.float64], samples: int) -> NDArray[np.float64]:
    """ln of `correlation_p`, finite even for a perfect correlation."""
    return t_log_p(r * np.sqrt((samples - 2) / np.maximum(1 - r * r, 1e-15)), samples - 2)


def rank_correlation_p(rho: ArrayLike, samples: int) -> NDArray[np.float64]:
    """Two-sided p of Spearman's correlation without ties, from the beta curve of its exact four moments.

    Student's t is two to three times too small far out in the tail, where genome-wide tests are decided.
    """
    n = float(samples)
    kurtosis = 3 * (25 * n**3 - 38 * n**2 - 35 * n + 72) / (25 * n * (n**2 - 1))
    # Pearson's correlation of this many normal samples has that kurtosis.
    equivalent = (3 + kurtosis) / (3 - kurtosis)
    return correlation_p(np.multiply(rho, np.sqrt((n - 1) / (equivalent - 1))), equivalent)


def _places(values: pd.DataFrame, genes: Iterable[str]) -> NDArray[np.intp]:
    names = pd.Index(genes)
    places = values.columns.get_indexer(names)
    if (places < 0).any():
        raise InputError(
            f"These genes are not measured: {some(names[places < 0].unique())}. Drop their pairs."
        )
    return places
