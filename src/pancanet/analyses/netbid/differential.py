"""Differential activity and expression of every driver, in one matrix or integrated over several."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pancanet.analyses.netbid.prepared import Layer
from pancanet.analyses.netbid.settings import Settings
from pancanet.evaluate.random_regulons import group_z, random_regulon_z, share_as_extreme
from pancanet.patients.activity import measured_regulons, regulon_activity
from pancanet.stats.bid import bid, bid_groups
from pancanet.stats.combine import combine_tables, combine_unsigned, combine_z
from pancanet.stats.groups import split
from pancanet.stats.moderated_t import moderated_f, moderated_t
from pancanet.stats.tails import Floats

_TYPES = {"tf": "TF", "signalling": "SIG", "signaling": "SIG"}


@dataclass(frozen=True)
class Drivers:
    """The networks of several regulator sets as one, whose regulators are labelled like `MYC_TF`."""

    network: pd.DataFrame
    about: pd.DataFrame
    """`gene`, `type` and `size`, by label."""


@dataclass(frozen=True)
class Scored:
    """A layer's activity and its tests. `null` is sizes × random regulons, on the scale of `plain_z`."""

    layer: Layer
    activity: pd.DataFrame
    sizes: pd.Series
    by_activity: pd.DataFrame
    by_expression: pd.DataFrame
    plain_z: pd.Series
    null: pd.DataFrame


def merge_networks(networks: Mapping[str, pd.DataFrame]) -> Drivers:
    """Join the networks of named regulator sets. A gene in two sets is two drivers."""
    parts, about = [], []
    for name, network in networks.items():
        kind = _TYPES.get(name, name.upper())
        sizes = network["regulator"].astype(object).value_counts()
        labels = pd.Series([f"{gene}_{kind}" for gene in sizes.index], sizes.index, object)
        parts.append(network[["target", "weight", "sign"]].assign(regulator=network["regulator"].map(labels)))
        about.append(pd.DataFrame({"driver": labels, "gene": sizes.index, "type": kind, "size": sizes}))
    return Drivers(pd.concat(parts, ignore_index=True), pd.concat(about).set_index("driver").sort_index())


def differential(values: pd.DataFrame, groups: pd.Series, test: str = "limma") -> pd.DataFrame:
    """The first group against the second, or with more groups, any difference among them."""
    method = "mle" if test == "mle" else "bayesian"
    parts = split(values, groups)
    if len(parts) > 2:
        return moderated_f(values, groups) if test == "limma" else bid_groups(values, groups, method)
    case, control = parts.values()
    return moderated_t(case, control) if test == "limma" else bid(case, control, method)


def score_layer(layer: Layer, drivers: Drivers, settings: Settings) -> Scored:
    regulons = measured_regulons(drivers.network, layer.values.columns)
    activity = regulon_activity(layer.values, regulons, settings.activity)
    random = settings.activity, settings.random_regulons, settings.seed
    return Scored(
        layer,
        activity,
        regulons.sizes,
        differential(activity, layer.groups, settings.test),
        differential(layer.values, layer.groups, settings.test),
        pd.Series(group_z(activity.to_numpy().T, layer.groups), activity.columns),
        random_regulon_z(layer.values, layer.groups, drivers.network, regulons, *random),
    )


def against_random(parts: Mapping[str, Scored], labels: pd.Index, method: str) -> tuple[Floats, Floats]:
    """Each driver's plain z, and that of random regulons of its size in every layer, combined alike."""
    both = np.stack(
        [
            np.column_stack([part.plain_z.reindex(labels), part.null.reindex(part.sizes.reindex(labels))])
            for part in parts.values()
        ],
        axis=-1,
    )
    combine = combine_z if _signed(parts) else combine_unsigned
    z = both[..., 0] if len(parts) == 1 else combine(both, method)
    return z[:, 0], z[:, 1:]


def activity_tests(
    layer: Layer, drivers: Drivers, method: str, test: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A layer's activity and its test, without the random regulons."""
    activity = regulon_activity(
        layer.values, measured_regulons(drivers.network, layer.values.columns), method
    )
    return activity, differential(activity, layer.groups, test)


def integrate(tables: Mapping[str, pd.DataFrame], method: str, signed: bool = True) -> pd.DataFrame:
    """`combine_tables`, except that one table stays as it is."""
    return combine_tables(tables, method, signed) if len(tables) > 1 else next(iter(tables.values()))


def driver_table(parts: Mapping[str, Scored], drivers: Drivers, settings: Settings) -> pd.DataFrame:
    """A row for each driver with a measured target, strongest change in activity first.

    A driver is `active` if its activity differs, and by more than that of random regulons of its size. It is
    `hidden` if its own expression is also measured, and changes by less than `max_log2_change`.
    """
    how = settings.combine, _signed(parts)
    activity = integrate({name: part.by_activity for name, part in parts.items()}, *how)
    expression = integrate({name: part.by_expression for name, part in parts.items()}, *how)
    activity = activity.sort_values("log_p", kind="stable")
    table = drivers.about.loc[activity.index].rename_axis("driver")
    table["rank"] = np.arange(1, len(table) + 1)
    table["measured"] = pd.concat([part.sizes for part in parts.values()], axis=1).max(axis=1).astype(int)
    expression = expression.reindex(table["gene"]).set_axis(table.index)
    for name, tests in (("activity", activity), ("expression", expression)):
        table = table.join(tests.drop(columns=["statistic", "log_p"]).add_prefix(f"{name}_"))
    chunks = (table.index[start : start + 500] for start in range(0, len(table), 500))
    table["random_p"] = np.concatenate(
        [share_as_extreme(*against_random(parts, chunk, settings.combine)) for chunk in chunks]
    )
    table["active"] = (
        (table["activity_q"] <= settings.fdr)
        & (table["random_p"] <= settings.random_p)
        & (table["measured"] >= settings.min_targets)
    )
    # An average over layers must not conceal one in which expression would explain the activity.
    changes = pd.DataFrame({name: own_change(part.layer) for name, part in parts.items()})
    changes = changes.reindex(table["gene"]).set_axis(table.index)
    explaining = changes.mul(np.sign(table["activity_z"]), axis=0).max(axis=1)
    change = np.maximum(changes.mean(axis=1).abs(), explaining)
    table["hidden"] = table["active"] & (change < settings.max_log2_change)
    return table


def own_change(layer: Layer) -> pd.Series:
    """Each gene's log2 fold change, case over control, or among more groups the largest.

    The 1 in log2(x + 1) would conceal any change in a barely expressed gene, so it is taken out. Ratios and
    z-scores, which are negative about half of the time, have none.
    """
    means = layer.values.groupby(layer.groups.to_numpy()).mean().loc[layer.groups.cat.categories]
    if (means >= 0).mean(axis=None) > 0.9:
        means = np.log2((np.exp2(means) - 1).clip(lower=1e-9)).loc[:, means.max() > 0]
    return means.iloc[0] - means.iloc[1] if layer.signed else means.max() - means.min()


def _signed(parts: Mapping[str, Scored]) -> bool:
    return all(part.layer.signed for part in parts.values())
