"""Further measurements of a cohort's samples: copy number, methylation, proteins, cell scores."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pancanet.data.genes import GeneMap
from pancanet.data.io.account import note
from pancanet.data.io.choices import chosen
from pancanet.data.io.files import PathLike
from pancanet.data.io.matrices import by_symbol, read_feature_matrix
from pancanet.data.providers.methylation import can_be_streamed, probe_genes, promoter_means
from pancanet.data.providers.streams import WideMatrix
from pancanet.data.samples.names import parse_barcode
from pancanet.data.samples.spellings import refuse_near_misses, respelled
from pancanet.errors import InputError, some


def read_layer(
    path: PathLike,
    samples: pd.Index,
    gene_map: GeneMap,
    probes: PathLike | None = None,
    copy_number: bool = False,
) -> pd.DataFrame:
    """Samples × genes for the cohort's samples that the file has. With `probes`, a gene is its probes' mean."""
    path = chosen(path)
    layer = (
        _by_promoter(path, samples, gene_map, probes)
        if probes
        else _by_gene(path, samples, gene_map, copy_number)
    )
    features = f"{layer.shape[1]:,} genes or other features"
    note(path, "matched", f"{len(layer):,} of the {len(samples):,} samples, with {features}")
    return layer


def _by_gene(path: PathLike, samples: pd.Index, gene_map: GeneMap, copy_number: bool) -> pd.DataFrame:
    matrix = _own_columns(path, samples, gene_map)
    if matrix.index.str.fullmatch(r"cg\d{8}").any():
        raise InputError(f"{path} is by probe. Name a table of probes and genes as `methylation_probes`.")
    merged, lost = by_symbol(matrix, gene_map, additive=False)
    if lost.empty:
        return merged.T
    symbols = pd.Index(gene_map.row_symbols(matrix.index))
    twice = symbols.duplicated(keep=False)
    values = matrix.to_numpy()
    if copy_number or (np.isin(values, [-2, -1, 0, 1, 2]) | np.isnan(values)).all():
        # Calls and log ratios are neutral at 0, and whole copies at 2.
        neutral = 2 if np.nanmin(values) >= 0 and np.nanmedian(values) > 1.5 else 0
        changes = (matrix[twice] - neutral).groupby(symbols[twice])
        gains, losses = changes.max(), changes.min()
        clash = (gains > 0) & (losses < 0)
        merged.loc[gains.index] = (gains.where(gains > 0, losses).mask(clash) + neutral).to_numpy()
        kept = "each sample keeps its largest change"
        if clash.any(axis=None):
            problem = "rows of one gene show both a gain and a loss, so that value is unknown"
            note(path, "warning", f"{problem}: {some(clash.index[clash.any(axis=1)])}")
    else:
        kept = "the row with the highest mean is kept"
    note(path, "read", f"{some(symbols[twice].unique())} on several rows: {kept}")
    return merged.T


def _by_promoter(path: PathLike, samples: pd.Index, gene_map: GeneMap, probes: PathLike) -> pd.DataFrame:
    genes = probe_genes(probes, gene_map)
    note(probes, "read", f"{genes.index.nunique():,} probes of {genes.nunique():,} genes")
    if can_be_streamed(path):
        note(path, "format", "matrix of probes")
        wide = WideMatrix.at(path)
        places = _places(wide.header[1:], samples, path) + 1
        means = promoter_means(wide.read(places.tolist(), set(genes.index)), genes, places.index)
    else:
        matrix = _own_columns(path, samples, gene_map).groupby(level=0).mean()
        means = promoter_means([(matrix.index, matrix.to_numpy())], genes, matrix.columns)
    if means.empty:
        raise InputError(f"{probes} names none of the probes of {path}. Give the map of the same array.")
    return means


def _own_columns(path: PathLike, samples: pd.Index, gene_map: GeneMap) -> pd.DataFrame:
    matrix = read_feature_matrix(path, gene_map, samples=set(samples))
    places = _places(matrix.columns, samples, path)
    return matrix.iloc[:, places].set_axis(places.index, axis=1).dropna(how="all")


def _places(columns: Sequence[str], samples: pd.Index, path: PathLike) -> pd.Series:
    """Each sample's place among the columns. Of several aliquots, the first by name stands for it."""
    places = pd.Series(range(len(columns)), columns).sort_index(kind="stable")
    names = pd.Index([parse_barcode(name).sample for name in places.index])
    spelling = _tumor_of_patient(samples) | respelled(names, samples)
    names = names.map(lambda name: spelling.get(name, name))
    refuse_near_misses(path, names.difference(samples), samples.difference(names), partly=False)
    used = names.isin(samples) & ~names.duplicated()
    if not used.any():
        raise InputError(
            f"{path} has none of the cohort's samples: it has {some(names, 3)}, and the expression has "
            f"{some(samples, 3)}. Spell them alike."
        )
    return places.set_axis(names)[used]


def _tumor_of_patient(samples: pd.Index) -> dict[str, str]:
    """A column that is named after a TCGA or TARGET patient is of their first tumour, whose type is 01 to 09."""
    barcodes = map(parse_barcode, sorted(samples, reverse=True))
    return {
        one.patient: one.sample for one in barcodes if one.type.startswith("0") and one.patient not in samples
    }
