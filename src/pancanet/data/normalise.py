"""Normalisations. Every matrix is samples × genes, and a missing value stays missing."""

import numpy as np
import pandas as pd
from scipy.special import ndtri

# A size factor rests on at least this many genes, and else on as many as leave at most this share undetected.
FEWEST_GENES, MOST_UNSEEN = 100, 0.05
_RANKED_AT_ONCE = 2**16  # Values, which then stay in the processor's cache.


def per_million(values: pd.DataFrame) -> pd.DataFrame:
    """Each sample scaled to sum to a million: TPM from FPKM or from counts per base, CPM from counts."""
    scaled = values.to_numpy(np.float64) / values.sum(axis=1).replace(0, np.nan).to_numpy()[:, None]
    scaled *= 1e6  # In place, here and below: a pan-cancer matrix leaves no room for a third copy.
    return pd.DataFrame(scaled, values.index, values.columns, copy=False)


def log_scale(values: pd.DataFrame) -> pd.DataFrame:
    logged = values.to_numpy() + 1.0
    return pd.DataFrame(np.log2(logged, out=logged), values.index, values.columns, copy=False)


def size_factors(linear: pd.DataFrame, genes: pd.Index | None = None) -> pd.Series:
    """Each sample's median ratio to the genes' geometric means (Anders and Huber, 2010).

    It uses the genes that are seen most widely: those in every sample, or else the better half. A shallow sample
    shows a rare gene only when that is high by chance, so it is judged by the abundant genes, which it nearly all has.
    """
    every = linear.to_numpy(np.float64)
    columns = np.arange(every.shape[1]) if genes is None else linear.columns.get_indexer(genes)
    seen = (every > 0).sum(axis=0)[columns]
    values = every.take(columns[seen >= max(np.median(seen), 1)], axis=1)
    known, by_abundance = values > 0, np.argsort(-values.mean(axis=0), kind="stable")
    counts, zeros = known.sum(axis=0), values == 0
    values[~known] = 1
    logs = np.log(values, out=values)
    logs -= logs.sum(axis=0) / counts
    for row in np.flatnonzero(zeros.any(axis=1)):
        unseen = np.cumsum(zeros[row, by_abundance]) / np.arange(1, len(by_abundance) + 1)
        reach = np.flatnonzero(unseen <= MOST_UNSEEN).max(initial=0) + 1
        known[row, by_abundance[max(reach, FEWEST_GENES) :]] = False
    logs[~known] = np.nan
    return pd.Series(np.exp(np.nan_to_num(row_medians(logs))), linear.index)


def row_medians(values: np.ndarray) -> np.ndarray:
    """`np.nanmedian` of each row, several times as fast. It sorts the rows in place."""
    if not values.shape[1]:
        return np.full(len(values), np.nan, values.dtype)
    values.sort(axis=1)
    rows, counts = np.arange(len(values)), values.shape[1] - np.isnan(values).sum(axis=1)
    return (values[rows, (counts - 1) // 2] + values[rows, counts // 2]) / 2


def complete_genes(expression: pd.DataFrame) -> pd.DataFrame:
    """`dropna(axis=1)`, without a copy where nothing is missing."""
    return expression.dropna(axis=1) if expression.isna().any(axis=None) else expression


def composition_scaled(expression: pd.DataFrame, genes: pd.Index) -> pd.DataFrame:
    """log2(x + 1) values, with each sample's x divided by its size factor over `genes`."""
    values = _linear(expression, 1)
    table = pd.DataFrame(values, expression.index, expression.columns, copy=False)
    values /= size_factors(table, genes).to_numpy()[:, None]
    values += 1
    return pd.DataFrame(np.log2(values, out=values), expression.index, expression.columns, copy=False)


def undo_log(values: pd.DataFrame, offset: float) -> pd.DataFrame:
    """Invert log2(x + offset). Providers round, so zero comes back a hair off and is restored."""
    return pd.DataFrame(_linear(values, offset), values.index, values.columns, copy=False)


def _linear(values: pd.DataFrame, offset: float) -> np.ndarray:
    linear = np.exp2(values.to_numpy())
    linear -= offset
    linear[linear < offset * 1e-3] = 0
    return linear


def is_expressed(expression: pd.DataFrame, above: float = 0.0, share: float = 0.8) -> pd.Series:
    """For each gene, whether it exceeds `above` in at least `share` of the samples."""
    return (expression > above).mean() >= share


def z_scores(expression: pd.DataFrame, reference: pd.DataFrame | None = None) -> pd.DataFrame:
    """Each gene scaled by its mean and population SD in `reference` (default: itself); 0 if constant."""
    basis = (expression if reference is None else reference[expression.columns]).to_numpy(np.float64)
    varies = np.nanmax(basis, axis=0) > np.nanmin(basis, axis=0)
    spread = np.where(varies, np.nanstd(basis, axis=0), np.inf)
    return (expression - np.nanmean(basis, axis=0)) / spread


def quantile_normalise(expression: pd.DataFrame) -> pd.DataFrame:
    """Give every sample the mean distribution. Tied values take the value at their average rank."""
    values = expression.to_numpy()
    grid = np.linspace(0, 1, values.shape[1])
    target = np.zeros(len(grid))
    # Sample by sample: a pan-cancer matrix leaves no room for sorted and ranked copies.
    for row in values:
        known = np.sort(row[~np.isnan(row)])
        target += np.interp(grid, np.linspace(0, 1, len(known)), known) / len(values)
    normalised = np.empty(values.shape, np.result_type(values, np.float32))
    for row, out in zip(values, normalised, strict=True):
        order, ranks = _sorted_ranks(row[None])
        with np.errstate(invalid="ignore"):
            out[order[0]] = np.interp((ranks[0] - 1) / (np.count_nonzero(ranks > 0) - 1), grid, target)
    return pd.DataFrame(normalised, expression.index, expression.columns, copy=False)


def inverse_normal(expression: pd.DataFrame) -> pd.DataFrame:
    """Each gene's ranks as normal quantiles, rank / (n + 1)."""
    ranks, count = ranked(expression), len(expression)
    if ranks.isna().any(axis=None):
        return ndtri(ranks / (expression.count() + 1))
    quantiles = ndtri(np.arange(2 * count + 1) / 2 / (count + 1))  # Ranks are whole or halves.
    return pd.DataFrame(quantiles[(2 * ranks.to_numpy()).astype(np.int32)], ranks.index, ranks.columns)


def ranked(table: pd.DataFrame) -> pd.DataFrame:
    """`table.rank()`, several times as fast."""
    columns = table.to_numpy(np.float64).T
    ranks, at_once = np.empty(columns.shape), max(_RANKED_AT_ONCE // max(len(table), 1), 1)
    for first in range(0, len(columns) if len(table) else 0, at_once):
        part = slice(first, first + at_once)
        np.put_along_axis(ranks[part], *_sorted_ranks(np.ascontiguousarray(columns[part])), axis=1)
    return pd.DataFrame(ranks.T, table.index, table.columns, copy=False)


def _sorted_ranks(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's order, and its average ranks in that order."""
    order, values = np.argsort(rows), np.sort(rows)
    is_new = np.ones(rows.shape, bool)
    is_new[:, 1:] = values[:, 1:] != values[:, :-1]
    starts = np.flatnonzero(is_new)
    sizes = np.diff(starts, append=rows.size)
    ranks = np.repeat(starts + (sizes + 1) / 2, sizes).reshape(rows.shape)
    ranks -= np.arange(len(rows))[:, None] * rows.shape[1]
    ranks[np.isnan(values)] = np.nan
    return order, ranks
