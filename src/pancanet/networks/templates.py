"""Template networks: the edges that DysRegNet, SSN and LIONESS test in each patient."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from pancanet.errors import InputError
from pancanet.networks.network import as_network
from pancanet.stats.correlation import pair_pearson


def strongest_edges(weights: pd.DataFrame, edges: int | None = None) -> pd.DataFrame:
    """The `edges` largest positive entries of regulators × targets, or all; ties go by name."""
    if edges is not None and edges < 1:
        raise InputError(f"A network cannot keep {edges} edges. Ask for at least one.")
    values = weights.to_numpy()
    kept = values > 0
    if not kept.any():
        raise InputError(
            "No regulator explains any target, so the network would be empty. Check that the genes vary "
            "between samples, and that a target is not the only regulator."
        )
    if edges is not None and edges < values.size:
        kept &= values >= np.partition(values.ravel("K"), -edges)[-edges]
    rows, columns = np.nonzero(kept)
    table = pd.DataFrame(
        {
            "regulator": weights.index[rows],
            "target": weights.columns[columns],
            "weight": values[rows, columns],
        }
    )
    return as_network(table.assign(sign=1)).iloc[:edges]


def signed(network: pd.DataFrame, expressions: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """`network` with the sign of each edge's Pearson correlation, averaged over the matrices."""
    ends = network["regulator"], network["target"]
    genes = pd.Index(ends[0].unique()).union(ends[1].unique())
    total = sum(pair_pearson(expression[genes], *ends) for expression in expressions)
    return network.assign(sign=np.where(total < 0, -1, 1).astype(np.int8))


def shared_weights(matrices: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """The sum of the cohorts' regulators × targets, for the edges that have a weight in every one."""
    remaining = iter(matrices)
    total = next(remaining)
    for weights in remaining:
        total, weights = total.align(weights, join="inner")
        total = (total + weights) * ((total > 0) & (weights > 0))
    if not (total.to_numpy() > 0).any():
        raise InputError(
            "The cohorts' GENIE3 networks have no edge in common, so there is no shared template. "
            "Use the same kind of gene id in every cohort."
        )
    return total
