"""From a cohort's comparisons to their ranked regulators."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from pancanet.analyses.comparisons.preparation import Sources, prepare
from pancanet.analyses.comparisons.prepared import Prepared
from pancanet.analyses.drivers.combining import combined
from pancanet.analyses.drivers.ranked import COLUMNS, SHOWN, Ranked
from pancanet.drivers.find import drivers_and_activity
from pancanet.errors import InputError
from pancanet.evaluate.purity import purity_note
from pancanet.study.definition import Comparison


def rank_comparisons(
    specs: Mapping[str, Comparison], sources: Sources, regulons: pd.DataFrame, fdr: float, seed: int
) -> dict[str, Ranked]:
    """One that cannot be ranked says why. Only bad input to one that is not optional is an error."""
    plain = {name: spec for name, spec in specs.items() if not spec.combine}
    ranked: dict[str, Ranked] = {}
    for name, spec in plain.items():
        # A study often names the comparison with normals, which it would get anyway.
        same = (ranked[other] for other in ranked if replace(plain[other], optional=spec.optional) == spec)
        known = next((one for one in same if not one.failure), None)
        ranked[name] = known or _ranked(prepare(name, spec, sources), regulons, fdr, seed)
    return {
        name: ranked.get(name) or combined({part: ranked[part] for part in spec.combine}, fdr)
        for name, spec in specs.items()
    }


def _ranked(prepared: Prepared, regulons: pd.DataFrame, fdr: float, seed: int) -> Ranked:
    if prepared.failure:
        return Ranked(failure=prepared.failure)
    ((kind, layer),) = prepared.layers.items()
    try:
        table, activity = drivers_and_activity(layer.values, layer.design, regulons, seed, fdr)
    except InputError as error:
        return Ranked(contrast=layer.contrast, failure=str(error))
    explained = prepared.follows_composition(activity, layer.design)
    follows = table.index.isin([] if explained is None else explained.index[explained])
    table = table.assign(follows_purity=follows & (table["q"] < fdr))
    shown = activity.filter(table.index[:SHOWN]).rename_axis(index="sample", columns="regulator")
    samples = shown.stack().rename("activity").reset_index()
    return Ranked(
        table.reindex(columns=list(dict.fromkeys([*COLUMNS, *table]))),
        samples.assign(group=layer.groups[samples["sample"]].array),
        layer.contrast + f", in the layer {kind}" * (kind != "mRNA"),
        layer.model.meaning_of_up,
        int(layer.groups.value_counts().min()),
        [*prepared.notes, purity_note(prepared.composition)],
    )
