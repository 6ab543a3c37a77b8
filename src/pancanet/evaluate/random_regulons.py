"""How strongly random regulons differ between groups: the bar that a driver's activity must clear.

Between tumour and normal most genes change, so nearly any regulon's activity differs. Each draw here lists
the network's targets in random order, with weights dealt from its edges. Its first m measured genes are a
random regulon of size m, so one running sum serves every size, and one seed gives every layer the same draws.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pancanet.patients.activity import Regulons, join_sides, sides, standardise_columns
from pancanet.stats.tails import Floats, f_log_p, z_of

DRAWS_AT_ONCE = 100


def group_z(scores: Floats, groups: pd.Series) -> Floats:
    """The plain t or F test of each row of `scores`, as a normal deviate; of two groups, first minus second.

    `groups` is categorical, in the order of the columns.
    """
    members = np.eye(len(groups.cat.categories))[groups.cat.codes]
    counts = members.sum(axis=0)
    centred = scores - scores.mean(axis=-1, keepdims=True)
    means = centred @ members / counts
    between, total = means**2 @ counts, np.einsum("...i,...i->...", centred, centred)
    between_df, within_df = len(counts) - 1, len(groups) - len(counts)
    f = between / between_df / (np.maximum(total - between, 1e-15 * total + 1e-25) / within_df)
    return z_of(f_log_p(f, between_df, within_df), means[..., 0] - means[..., 1] if between_df == 1 else 1)


def random_regulon_z(
    expression: pd.DataFrame,
    groups: pd.Series,
    network: pd.DataFrame,
    regulons: Regulons,
    method: str = "weightedmean",
    draws: int = 1000,
    seed: int = 0,
) -> pd.DataFrame:
    """Sizes × draws: `group_z` of the activity of random regulons, for each size that `regulons` has."""
    values = expression.loc[groups.index].to_numpy(np.float64).T.copy()
    standardise_columns(values, groups.index)
    averaged = sides(values, method)
    sizes = np.unique(regulons.sizes)
    null = np.empty((len(sizes), draws))
    for batch, (genes, weights) in enumerate(_draws(network, expression.columns, sizes[-1], draws, seed)):
        sums = [np.zeros((len(genes), len(groups))) for _ in averaged]
        for row, (start, size) in enumerate(zip([0, *sizes[:-1]], sizes, strict=True)):
            for total, side in zip(sums, averaged, strict=True):
                for step in range(start, size):
                    added = side[genes[:, step]]
                    total += added * weights[:, step, None] if method == "weightedmean" else added
            first = batch * DRAWS_AT_ONCE
            null[row, first : first + len(genes)] = group_z(join_sides(sums), groups)
    return pd.DataFrame(null, pd.Index(sizes, name="size"))


def _draws(
    network: pd.DataFrame, measured: pd.Index, largest: int, draws: int, seed: int
) -> Iterator[tuple[np.ndarray, Floats]]:
    """Batches of draws × `largest`: the genes' places among `measured`, and their signed weights."""
    places = measured.get_indexer(np.sort(np.asarray(network["target"].unique())))
    pool = np.sort((network["weight"] * network["sign"]).to_numpy(np.float64))
    rng = np.random.default_rng(seed)
    for first in range(0, draws, DRAWS_AT_ONCE):
        count = min(DRAWS_AT_ONCE, draws - first)
        genes = rng.permuted(np.tile(places, (count, 1)), axis=1)
        edges = rng.integers(len(pool), size=genes.shape)
        kept_genes, kept_edges = (part[genes >= 0].reshape(count, -1)[:, :largest] for part in (genes, edges))
        yield kept_genes, pool[kept_edges]


def share_as_extreme(z: Floats, null: Floats) -> Floats:
    """The empirical p of each `z` among its row of `null`, which is never 0."""
    return (1 + (np.abs(null) >= np.abs(z)[:, None]).sum(axis=1)) / (1 + null.shape[1])
