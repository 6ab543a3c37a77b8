"""Whether a network's targets are the genes that ChIP-seq finds bound by the same regulator."""

from collections.abc import Iterable

import pandas as pd

from pancanet.networks.network import regulons
from pancanet.stats.overlap import overlap_test


def chip_overlap(network: pd.DataFrame, chip: pd.DataFrame, universe: Iterable[str]) -> pd.DataFrame:
    """A row for each experiment (experiment, regulator, target) on one of the network's regulators.

    `fold_others` is the control: the fold enrichment of the same bound genes among the other regulators'
    targets. Open promoters are bound by most factors, so a fold above 1 alone shows little.
    """
    known = set(universe)
    edges = network[network["target"].isin(known)]
    targets = {regulator: set(genes) for regulator, genes in regulons(edges).items()}
    times_targeted = edges["target"].value_counts().to_dict()
    usable = chip[chip["regulator"].isin(targets) & chip["target"].isin(known)]
    rows = []
    for (regulator, experiment), column in usable.groupby(["regulator", "experiment"], observed=True)[
        "target"
    ]:
        bound, own = set(column), targets[regulator]
        hits = len(bound & own)
        all_hits = sum(times_targeted.get(gene, 0) for gene in bound)
        expected_others = max(len(edges) - len(own), 1) * len(bound) / len(known)
        rows.append((regulator, experiment, len(own), len(bound), hits, (all_hits - hits) / expected_others))
    table = pd.DataFrame(rows, columns=["regulator", "experiment", "targets", "bound", "hits", "fold_others"])
    test = overlap_test(table.pop("hits"), table["targets"], table["bound"], len(known))
    return pd.concat([table, test], axis=1).sort_values(["log10_p", "experiment"], ignore_index=True)


def chip_summary(overlaps: pd.DataFrame) -> dict[str, float]:
    """`fold` and its control `fold_others` over a `chip_overlap` table, each regulator counted once."""
    control = overlaps.assign(others=overlaps["expected"] * overlaps["fold_others"])
    sums = control.groupby("regulator")[["overlap", "expected", "others"]].mean().sum()
    return {"fold": sums["overlap"] / sums["expected"], "fold_others": sums["others"] / sums["expected"]}
