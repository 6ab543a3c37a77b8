"""How well a network recovers a known one, such as the simulation's planted network."""

from collections.abc import Iterable

import numpy as np
import pandas as pd


def recovery(
    network: pd.DataFrame, truth: pd.DataFrame, regulators: Iterable[str], genes: Iterable[str]
) -> dict[str, float]:
    """precision, recall, average_precision (edges ranked by weight), sign_agreement and chance.

    Only edges from `regulators` to `genes` count, in either table. `chance` is the precision of random edges.
    """
    sources, targets = set(regulators), set(genes)
    found, true = (
        edges[edges["regulator"].isin(sources) & edges["target"].isin(targets)] for edges in (network, truth)
    )
    true = true.drop_duplicates(["regulator", "target"])
    both = found.merge(
        true[["regulator", "target", "sign"]], "left", ["regulator", "target"], suffixes=("", "_true")
    )
    correct = both["sign_true"].notna()
    # Edges of equal weight enter together, so their order in the table cannot matter.
    steps = correct.groupby(both["weight"]).agg(["sum", "size"]).iloc[::-1]
    precisions = steps["sum"].cumsum() / steps["size"].cumsum()
    pairs = len(sources) * len(targets) - len(sources & targets)
    return {
        "precision": correct.sum() / max(len(found), 1),
        "recall": correct.sum() / max(len(true), 1),
        "average_precision": float(np.sum(precisions * steps["sum"])) / max(len(true), 1),
        "sign_agreement": (both["sign"] == both["sign_true"]).sum() / max(correct.sum(), 1),
        "chance": len(true) / max(pairs, 1),
    }
