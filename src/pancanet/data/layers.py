"""Further measurements of a cohort's samples: copy number, methylation, proteins, cell scores."""

import pandas as pd

from pancanet.data.files import PathLike
from pancanet.data.genes import GeneMap
from pancanet.data.matrices import by_symbol, read_feature_matrix
from pancanet.data.samples import parse_barcode
from pancanet.data.tables import find_column, need_column, read_table
from pancanet.errors import InputError, some

_PROMOTER = ("TSS200", "TSS1500")


def read_layer(
    path: PathLike, samples: pd.Index, gene_map: GeneMap, probes: PathLike | None = None
) -> pd.DataFrame:
    """Samples × genes for the cohort's samples that the file has. With `probes`, a gene is its probes' mean."""
    matrix = read_feature_matrix(path, gene_map).sort_index(axis=1)
    names = pd.Index([parse_barcode(name).sample for name in matrix.columns])
    used = names.isin(samples) & ~names.duplicated()
    if not used.any():
        raise InputError(
            f"{path} has none of the cohort's samples: it has {some(names, 3)}, and the expression has "
            f"{some(samples, 3)}. Spell them alike."
        )
    matrix = matrix.loc[:, used].set_axis(names[used], axis=1).dropna(how="all")
    if probes:
        genes = _probe_genes(probes, gene_map)
        genes = genes[genes.index.isin(matrix.index)]
        if genes.empty:
            raise InputError(f"{probes} names none of the probes of {path}. Give the map of the same array.")
        return matrix.groupby(level=0).mean().loc[genes.index].groupby(genes.to_numpy()).mean().T
    if matrix.index.str.fullmatch(r"cg\d{8}").any():
        raise InputError(f"{path} is by probe. Name a table of probes and genes as `methylation_probes`.")
    return by_symbol(matrix, gene_map, additive=False)[0].T


def _probe_genes(path: PathLike, gene_map: GeneMap) -> pd.Series:
    """Genes by probe. Where the map names regions, only promoter probes count."""
    table = read_table(path)
    if (regions := find_column(table, "region")) is not None:
        table = table[regions.isin(_PROMOTER)]
    genes = (
        need_column(table, "gene", "symbol").str.split("[,;]").set_axis(table.iloc[:, 0].to_numpy()).explode()
    )
    genes = gene_map.symbols(genes[~genes.isin(["", "."])])
    return genes[~genes.reset_index().duplicated().to_numpy()]
