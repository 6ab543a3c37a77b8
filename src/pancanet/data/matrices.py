"""Numeric matrices as providers and users lay them out: features in rows, samples in columns."""

import re

import numpy as np
import pandas as pd

from pancanet.data.files import PathLike
from pancanet.data.genes import GeneMap
from pancanet.data.tables import MISSING, RawTable, as_numbers, decimal_mark, find_table, plain
from pancanet.errors import InputError

# Columns that RNAseqDB, GCT, featureCounts, STAR and GISTIC put between the ids and the samples.
_ANNOTATIONS = {
    *("entrezgeneid", "entrez", "entrezid", "locusid", "geneid"),
    *("name", "description", "genename", "symbol", "genesymbol", "hugosymbol"),
    *("genetype", "biotype", "genebiotype", "length", "genelength"),
    *("cytoband", "chr", "start", "end", "strand"),
}
_DECIMAL = re.compile(r"-?\d+[.,]\d+")
_DATE = re.compile(
    r"\d{1,2}[-. ]+(Mar|Sep|Oct|Dec|Feb|Nov|Apr)\w*|(Mar|Sep|Dec)-\d\d|\d{4}-\d\d-\d\d.*", re.I
)


def read_feature_matrix(path: PathLike, gene_map: GeneMap) -> pd.DataFrame:
    """Features × samples, with ids and sample names as written. Either may repeat."""
    raw = find_table(path)
    _refuse_short_rows(raw)
    first = 1
    while first < len(raw.header) and plain(raw.header[first]) in _ANNOTATIONS:
        first += 1
    places = range(first, len(raw.header))
    if not places or not raw.rows:
        raise InputError(
            f"{path} holds no matrix. It needs a header of sample names, then a row for each gene."
        )
    if "" in raw.header[first:]:
        column = raw.header.index("", first) + 1
        raise InputError(
            f"{path}, line {raw.header_line}: column {column} has no sample name. Name or remove it."
        )

    mark = decimal_mark(raw.sampled_cells())
    cells = raw.parse(
        dtype=dict.fromkeys(range(first), str), na_values=dict.fromkeys(places, MISSING), decimal=mark
    )
    for place in places:
        if cells[place].dtype.kind not in "fiu" or np.isinf(cells[place]).any():
            text = cells[place].fillna("").astype(str).str.strip().rename(raw.header[place])
            cells[place] = as_numbers(text, path, mark)

    # GTEx's files by tissue number their rows before the ids.
    ids = cells[int(raw.header[:2] == ["id", "Name"])].str.strip()
    matrix = pd.DataFrame(
        cells.iloc[:, first:].to_numpy(np.float64), pd.Index(ids.to_numpy()), raw.header[first:]
    )
    if _share_of_genes(matrix.columns, gene_map) > 0.5 > _share_of_genes(matrix.index, gene_map):
        return matrix.T
    for line, gene in ids.items():
        if _DECIMAL.fullmatch(gene):
            raise InputError(f"{path}, line {line}: {gene} is no gene id. Put the ids in the first column.")
        if not gene or _DATE.fullmatch(gene):
            problem = (
                f"'{gene}' is a date, which a spreadsheet made of a gene symbol"
                if gene
                else "the id is empty"
            )
            raise InputError(f"{path}, line {line}: {problem}. Restore the gene's id, or remove the row.")
    return matrix


def _refuse_short_rows(raw: RawTable) -> None:
    for line, row in raw.rows.items():
        if row.count(raw.separator) < len(raw.header) - 1:
            raise InputError(
                f"{raw.path}, line {line}: {row.count(raw.separator) + 1} cells where the header has "
                f"{len(raw.header)}. The file may be cut short. Save it again, with NA for unknown values."
            )


def _share_of_genes(names: pd.Index, gene_map: GeneMap) -> float:
    # Numbers do not count: they serve as sample names as often as Entrez ids.
    return float(np.mean([not name.isdigit() and gene_map.knows(name) for name in names[:500]]))


def by_symbol(matrix: pd.DataFrame, gene_map: GeneMap, additive: bool) -> tuple[pd.DataFrame, pd.Series]:
    """One row for each symbol, and what became of the ids that lost their own row.

    Rows of one gene are summed if `additive`. Otherwise the row with the highest mean stands for it.
    """
    symbols = pd.Index(gene_map.row_symbols(matrix.index))
    order = np.lexsort((matrix.index, -matrix.mean(axis=1).to_numpy()))
    ids, symbols = matrix.index[order], symbols[order]
    ordered = matrix.iloc[order].set_axis(symbols)
    repeats = symbols.duplicated()
    merged = ordered[~repeats].copy()
    if additive and repeats.any():
        sums = ordered[symbols.duplicated(keep=False)].groupby(level=0).sum(min_count=1)
        merged.loc[sums.index] = sums.to_numpy()
    fate = "added to another row of " if additive else "lower than another row of "
    return merged.sort_index(), pd.Series(fate + symbols[repeats], ids[repeats], dtype=object)
