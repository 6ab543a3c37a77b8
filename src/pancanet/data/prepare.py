"""Filtering, imputing and joining samples × genes matrices before a network or a comparison."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from pancanet.errors import InputError, some


def prepare(
    expression: pd.DataFrame, drivers: Iterable[str] = (), quantile: float = 0.5, driver_quantile: float = 0.1
) -> pd.DataFrame:
    """The matrix after `impute`, with only its `variable_genes`. A `quantile` of 0 keeps them all."""
    filled = impute(expression)
    return filled[variable_genes(filled, drivers, quantile, driver_quantile)]


def variable_genes(
    expression: pd.DataFrame, drivers: Iterable[str] = (), quantile: float = 0.5, driver_quantile: float = 0.1
) -> pd.Index:
    """The genes whose interquartile range exceeds `quantile` of all; a driver need only `driver_quantile`."""
    values = expression.to_numpy(np.float64)
    low, high = (np.nanquantile if np.isnan(values).any() else np.quantile)(values, [0.25, 0.75], axis=0)
    ranges = high - low
    strict, loose = (np.nanquantile(ranges, share) if share else -1 for share in (quantile, driver_quantile))
    return expression.columns[(ranges > strict) | (expression.columns.isin(list(drivers)) & (ranges > loose))]


def impute(expression: pd.DataFrame, most_missing: float = 0.5, neighbours: int = 10) -> pd.DataFrame:
    """Fill each gap from the most similar genes. Genes missing in over `most_missing` are dropped."""
    missing = expression.isna().mean()
    if expression.size and not missing.any():
        return expression
    kept = expression.loc[:, (missing <= most_missing) & (missing < 1)]
    if kept.empty:
        raise InputError(
            f"Every gene is missing in over {most_missing:.0%} of the samples. Drop poor samples."
        )
    if not missing[kept.columns].any():
        return kept
    empty = kept.isna().all(axis=1)
    if empty.any():
        raise InputError(f"Nothing is measured in {some(kept.index[empty])}. Drop these samples.")
    from sklearn import config_context
    from sklearn.impute import KNNImputer

    levels = kept.mean()
    with config_context(working_memory=128):
        filled = KNNImputer(n_neighbors=neighbours).fit_transform((kept - levels).T.to_numpy())
    return kept.fillna(pd.DataFrame(filled.T, kept.index, kept.columns) + levels)


def combine(matrices: Mapping[str, pd.DataFrame]) -> tuple[pd.DataFrame, pd.Series]:
    """The named data sets on their common genes, and each sample's data set, to be removed as a batch."""
    genes = next(iter(matrices.values())).columns
    for place, (name, matrix) in enumerate(matrices.items()):
        if genes.intersection(matrix.columns).empty:
            raise InputError(
                f"{name} ({some(matrix.columns, 3)}) has no gene in common with "
                f"{some(list(matrices)[:place])} ({some(genes, 3)}). "
                "Use the same kind of gene id, and organism, in all."
            )
        genes = genes.intersection(matrix.columns)
    joined = pd.concat({name: matrix[genes] for name, matrix in matrices.items()})
    sources, samples = (joined.index.get_level_values(level) for level in (0, 1))
    if samples.has_duplicates:
        raise InputError(
            f"{some(samples[samples.duplicated()])} occur in more than one of {some(matrices)}. "
            "Keep each sample in one data set."
        )
    joined.index = samples
    return joined, pd.Series(sources, samples, name="batch")
