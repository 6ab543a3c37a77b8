"""From a cohort, or a comparison's own files, to complete matrices of the compared samples, each with its model."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from pancanet.analyses.comparisons.groups import altering
from pancanet.analyses.comparisons.model import batches_of, comparison_model, matrix_model
from pancanet.analyses.comparisons.prepared import EXPRESSION_LAYER, Layer, Prepared
from pancanet.data.cohort import NORMAL, Cohort
from pancanet.data.genes import GeneMap
from pancanet.data.io.choices import chosen
from pancanet.data.io.files import PathLike
from pancanet.data.io.geo import LARGEST_LOG, best_probes, read_platform, read_series
from pancanet.data.io.matrices import by_symbol, read_feature_matrix
from pancanet.data.normalise import composition_scaled, log_scale
from pancanet.data.prepare import combine, impute
from pancanet.data.references.read import read_footprints
from pancanet.data.samples.tables import is_unknown, names_of, read_samples
from pancanet.errors import InputError, some
from pancanet.evaluate.purity import MEASURED, NORMAL_TISSUE, composition
from pancanet.evaluate.quality import principal_components
from pancanet.stats.batches import batch_effects, remove_batches
from pancanet.study.definition import Comparison

# GISTIC's thresholded calls: 2 is an amplification and -2 a deep deletion.
DEEP_CHANGE = 2

Matrices = dict[str, dict[str, pd.DataFrame]]
"""For each layer, its data sets by name."""


@dataclass(frozen=True)
class Sources:
    """A cohort's data. `layers` are its further matrices, copy number among them."""

    cohort: Cohort
    clinical: pd.DataFrame
    mutations: pd.DataFrame
    layers: Mapping[str, pd.DataFrame]
    gene_map: GeneMap
    footprints: Mapping[str, PathLike] = field(default_factory=dict)
    """By comparison."""


def prepare(name: str, spec: Comparison, sources: Sources, as_published: bool = False) -> Prepared:
    """As published, counts stay shares of their total, and batches are removed before a test that ignores them."""
    prepared = Prepared(len(sources.cohort.tumors))
    try:
        if not spec.combine:
            _add_layers(prepared, spec, sources, as_published)
        if spec.mutated_genes:
            prepared.tables["alterations"] = _alterations([*spec.mutated_genes, *spec.drivers], sources)
        if name in sources.footprints:
            prepared.tables["footprints"] = read_footprints(sources.footprints[name], sources.gene_map)
    except InputError as error:
        if spec.optional:
            return Prepared(prepared.cohort_tumors, failure=str(error))
        raise InputError(f"Comparison {name}: {error}") from error
    return prepared


def _add_layers(prepared: Prepared, spec: Comparison, sources: Sources, as_published: bool) -> None:
    mutations = None
    if spec.series and spec.platform:
        series = read_series(spec.series)
        probes = best_probes(series.expression, read_platform(spec.platform, sources.gene_map))
        samples, values = series.samples, series.expression[probes].set_axis(probes.index, axis=1)
        matrices = {EXPRESSION_LAYER: {str(spec.series): values}}
    elif spec.samples:
        samples = _read_samples(spec.samples)
        matrices = _read_matrices(spec, sources.gene_map, prepared, as_published)
    else:
        samples, mutations = sources.clinical, sources.mutations
        cohort = sources.cohort if as_published else sources.cohort.comparable
        own = {EXPRESSION_LAYER: cohort.expression} | {layer: sources.layers[layer] for layer in spec.layers}
        matrices = {layer: {f"{sources.cohort.id}'s {layer}": values} for layer, values in own.items()}
    whole = comparison_model(spec, samples, mutations)
    named = batches_of(spec.batch, samples)
    prepared.notes += whole.notes
    for layer, data_sets in matrices.items():
        values, files = combine(data_sets)
        try:
            for other in [sources.cohort.unfiltered, *(one.values for one in prepared.layers.values())]:
                _check_overlap(values.columns, other.columns)
            model = whole.among(values.index, "are not in this matrix")
            # A layer's own files hold only some of the sheet's samples by design.
            told = len(model.notes if spec.has_own_data else whole.notes)
            batches = files.rename("file")
            if named is not None:
                batches = named if len(data_sets) == 1 else (files + ": " + named).rename(named.name)
            modelled = None if as_published or spec.remove_batch is False else batches
            model = matrix_model(model, samples, sources.cohort.every_sample, modelled)
            compared = _complete(values.loc[model.groups.index], layer, prepared)
            if model.spans(batches):
                compared = _unbatched(Layer(compared, model), batches, layer, spec, prepared, as_published)
        except InputError as error:
            raise InputError(f"{some(data_sets)}: {error}") from error
        prepared.notes += [f"{layer}: {note}" for note in model.notes[told:]]
        if not prepared.layers:
            _add_composition(prepared, values, samples, compared.index)
        found = Layer(compared, model)
        prepared.layers[layer] = (
            found if sources.cohort.every_sample else _named_alike(found, layer, samples, prepared)
        )


def _named_alike(layer: Layer, name: str, samples: pd.DataFrame, prepared: Prepared) -> Layer:
    """Layers are known to share a sample by its name, and a patient's RNA and protein may each have their own."""
    earlier = {
        source: sample
        for one in prepared.layers.values()
        for sample, source in one.model.sources(samples).items()
    }
    names = {
        sample: earlier[source]
        for sample, source in layer.model.sources(samples).items()
        if earlier.get(source, sample) != sample
    }
    if not names:
        return layer
    prepared.notes.append(
        f"{name}: {len(names):,} samples ({some(names, 3)}) go by the name of their patient's sample in an earlier "
        "layer, so that the patient does not count twice."
    )
    return Layer(layer.values.rename(index=names), layer.model.renamed(names))


def _add_composition(
    prepared: Prepared, values: pd.DataFrame, samples: pd.DataFrame, compared: pd.Index
) -> None:
    scores = composition(values, samples).loc[compared]
    prepared.with_normals = bool((samples.reindex(compared, columns=["condition"]) == NORMAL).any(axis=None))
    if prepared.with_normals:
        # Every true difference between tumour and normal follows these two.
        scores = scores.drop(columns=[MEASURED, NORMAL_TISSUE], errors="ignore")
    prepared.tables["composition"] = scores.rename_axis("sample").reset_index()


def _check_overlap(genes: pd.Index, others: pd.Index) -> None:
    if genes.intersection(others).empty:
        raise InputError(
            f"Its genes ({some(genes, 3)}) and those of the cohort or another layer ({some(others, 3)}) "
            "have no gene in common. Use the same kind of gene id, and organism, in all."
        )


def _read_samples(path: PathLike) -> pd.DataFrame:
    sheet = read_samples(path, "samples")
    table, names = sheet.table, names_of(sheet)
    if names.duplicated().any():
        raise InputError(
            f"{path} lists {some(names[names.duplicated()])} twice. Keep one row for each sample."
        )
    return table.mask(table.apply(is_unknown)).set_axis(names.to_numpy())


def _read_matrices(spec: Comparison, gene_map: GeneMap, prepared: Prepared, as_published: bool) -> Matrices:
    matrices: Matrices = {layer: {} for layer in spec.matrices}
    for layer, paths in spec.matrices.items():
        for path in paths:
            values = by_symbol(read_feature_matrix(path, gene_map), gene_map, additive=False)[0].T
            if np.nanquantile(values, 0.99) > LARGEST_LOG:
                values = log_scale(values.clip(lower=0))
                values = values if as_published else composition_scaled(values, values.columns)
                scaled = "" if as_published else ", after scaling each sample by its size factor"
                prepared.notes.append(
                    f"{layer}: {path} is not on a log scale, so log2(x + 1) was taken{scaled}."
                )
            # One table may be listed twice, with other columns.
            columns = chosen(path).columns
            matrices[layer][f"{path} {dict(columns)}" if columns else str(path)] = values
    return matrices


def _complete(values: pd.DataFrame, layer: str, prepared: Prepared) -> pd.DataFrame:
    complete = impute(values)
    filled, dropped = values.isna().sum()[complete.columns].sum(), values.shape[1] - complete.shape[1]
    if filled or dropped:
        prepared.notes.append(
            f"{layer}: {filled:,} missing values imputed; {dropped:,} mostly missing genes dropped."
        )
    return complete


def _unbatched(
    layer: Layer, batches: pd.Series, name: str, spec: Comparison, prepared: Prepared, as_published: bool
) -> pd.DataFrame:
    """The values for pictures. Taking a batch's offset from them changes no test that has batches as a term."""
    effects = batch_effects(layer.values, batches, layer.model.tested)
    stages = {"as given": layer.values}
    if spec.remove_batch is not False:
        removed = remove_batches(layer.values, batches, layer.model.tested)
        # limma's trend follows each gene's mean.
        stages["batches removed"] = removed if as_published else removed + (layer.values - removed).mean()
    prepared.notes.append(
        f"{name}: {(effects['q'] < 0.05).mean():.0%} of genes differ among batches (q < 0.05), which "
        f"explain a median {effects['share'].median():.0%} of the variance within groups. They were "
        f"{'allowed for' if len(stages) > 1 else 'left in'}."
    )
    labels = {"layer": name, "batch": batches.str.rpartition("/")[2], "group": layer.groups.astype(str)}
    parts = [
        principal_components(values)[0].assign(stage=stage, **labels) for stage, values in stages.items()
    ]
    prepared.tables["batches"] = pd.concat([prepared.tables.get("batches"), pd.concat(parts).reset_index()])
    return list(stages.values())[-1]


def _alterations(genes: list[str], sources: Sources) -> pd.DataFrame:
    """A row for each gene in each sequenced tumour."""
    sequenced = sources.clinical.index[sources.clinical["sequenced"].astype(bool)]
    cells = pd.MultiIndex.from_product([list(dict.fromkeys(genes)), sequenced], names=["gene", "sample"])
    table = pd.DataFrame(index=cells)
    table["mutated"] = cells.isin(pd.MultiIndex.from_frame(altering(sources.mutations)[["gene", "sample"]]))
    if "copy_number" in sources.layers:
        copies = sources.layers["copy_number"].reindex(index=sequenced, columns=cells.unique("gene"))
        calls = copies.to_numpy().T.ravel()
        table = table.assign(amplified=calls >= DEEP_CHANGE, deleted=calls <= -DEEP_CHANGE)
    return table.reset_index()
