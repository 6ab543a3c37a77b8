"""What holds of every bundled source of a kind. The readers take any table, and would pass one that has changed."""

import re
from itertools import islice

import pandas as pd

from pancanet.data.genes import GeneMap
from pancanet.data.io.files import PathLike
from pancanet.data.io.text import stream_lines
from pancanet.data.samples.names import is_barcode
from pancanet.errors import InputError, some

_SAMPLED_LINES, _SAMPLED_GENES = 50, 2000
_LEAST_KNOWN = 0.1


def need_barcodes(path: PathLike) -> None:
    """Of a clinical or mutation table."""
    lines = islice(stream_lines(path), _SAMPLED_LINES)
    if not any(is_barcode(cell) for line in lines for cell in re.split(r'[\s,;"]', line)):
        raise InputError(
            f"{path} names no sample by a barcode of TCGA or TARGET in its first {_SAMPLED_LINES} lines."
        )


def need_known_genes(table: pd.DataFrame, path: PathLike, gene_map: GeneMap) -> None:
    """Of what `read_reference` gave. Without a map of genes, nothing can be told."""
    genes = table["gene" if "gene" in table else "target"].unique()[:_SAMPLED_GENES]
    if gene_map.ids and sum(map(gene_map.knows, genes)) < _LEAST_KNOWN * len(genes):
        raise InputError(f"{path} names next to no known gene: it has {some(genes, 3)}.")
