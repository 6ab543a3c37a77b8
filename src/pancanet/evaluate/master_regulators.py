"""Master regulator analysis: whose targets hold more of a signature than chance allows."""

from collections.abc import Iterable

import pandas as pd

from pancanet.errors import InputError, some
from pancanet.networks.network import regulons
from pancanet.stats.overlap import set_overlaps


def master_regulators(
    network: pd.DataFrame, signature: Iterable[str], universe: Iterable[str]
) -> pd.DataFrame:
    """Fisher's one-sided test for each regulator, most significant first, with q over all of them.

    `universe` holds the genes that could have been both a target and in the signature.
    """
    genes, known = set(signature), set(universe)
    if not genes & known:
        raise InputError(
            f"None of the signature's {len(genes):,} genes ({some(sorted(genes), 3)}) is among the "
            f"measured genes ({some(sorted(known), 3)}). Use the same gene ids, and organism, in both."
        )
    return set_overlaps(regulons(network[network["target"].isin(known)]), genes, known, name="regulator")


def agreement(network: pd.DataFrame, directions: pd.Series) -> pd.Series:
    """For each regulator, the share of its signature targets that its rise would move in their direction.

    `directions` is signed, by gene. Near 1 the regulator drives the signature; near 0 it opposes it.
    """
    edges = network[network["target"].isin(directions.index)]
    agrees = edges["sign"] * directions[edges["target"]].to_numpy() > 0
    return agrees.groupby(edges["regulator"], observed=True).mean().rename("agreement")
