"""Known cancer drivers among a method's top regulators."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from pancanet.stats.overlap import overlap_test


def known_drivers(drivers: pd.DataFrame, cancer: str, most_others: int | None = None) -> set[str]:
    """A cancer's genes in a list (gene, cancer), less those of more than `most_others` other cancers."""
    genes = set(drivers["gene"][drivers["cancer"] == cancer])
    if most_others is None:
        return genes
    cancers = drivers.groupby("gene")["cancer"].nunique()
    return {gene for gene in genes if cancers[gene] - 1 <= most_others}


def by_targets(network: pd.DataFrame) -> pd.DataFrame:
    """Regulators with their number of `targets` and total `weight`, most targets first."""
    sizes = network.groupby("regulator", observed=True)["weight"].agg(targets="size", weight="sum")
    return sizes.sort_values(["targets", "weight", "regulator"], ascending=[False, False, True])


def drivers_among_top(
    ranked: Sequence[str],
    drivers: Iterable[str],
    candidates: Iterable[str],
    tops: Iterable[int] = (10, 25, 50, 100),
) -> pd.DataFrame:
    """A hypergeometric test for each length of top list, among the `candidates` for the ranking."""
    universe = set(candidates).union(ranked)
    known = universe.intersection(drivers)
    sizes = sorted({min(top, len(ranked)) for top in tops})
    found = [[gene for gene in ranked[:size] if gene in known] for size in sizes]
    table = overlap_test(np.array([len(genes) for genes in found]), sizes, len(known), len(universe))
    table.insert(0, "top", sizes)
    table.insert(1, "drivers", len(known))
    return table.assign(genes=[";".join(genes) for genes in found])
