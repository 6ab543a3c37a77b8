"""Gene ids of any kind to current symbols, offline."""

import gzip
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import pandas as pd

from pancanet.data.files import PathLike
from pancanet.data.tables import find_column, read_table
from pancanet.errors import InputError

HUMAN = Path(__file__).with_name("genes_files") / "human.tsv.gz"
_VERSION = re.compile(r"(?<=\d{11})\.\d+$")


@dataclass(frozen=True)
class GeneMap:
    """Ids that the map does not know stay as they are."""

    ids: dict[str, str]
    """Current symbols, Ensembl and Entrez ids."""
    previous: dict[str, str]
    """Former symbols, and symbols in capitals as Enrichr writes them."""

    def symbol(self, gene: str) -> str:
        if "|" in gene:  # SYMBOL|Entrez: the number outlives the symbol.
            name, _, number = gene.partition("|")
            return self.ids.get(number) or self.symbol(number if name == "?" else name)
        gene = _VERSION.sub("", gene)
        if gene.islower() and gene not in self.ids and gene.upper() in self.ids:
            gene = gene.upper()
        return self.ids.get(gene) or self.previous.get(gene, gene)

    def symbols(self, genes: pd.Series) -> pd.Series:
        return genes.map({gene: self.symbol(gene) for gene in genes.unique()})

    def knows(self, gene: str) -> bool:
        return self.symbol(gene) in self.ids

    def row_symbols(self, genes: Iterable[str]) -> list[str]:
        """For a matrix, where an old name beside the gene's current one must be some other gene."""
        rows = list(genes)
        present = set(rows)
        return [gene if self.previous.get(gene) in present else self.symbol(gene) for gene in rows]


def load_gene_map(path: PathLike | None = None, organism: str = "human") -> GeneMap:
    """The study's own map if it has one, else the bundled one for humans and none for other organisms."""
    if path:
        return _read_gene_map(path)
    if organism != "human":
        return GeneMap({}, {})
    ids, previous = {}, {}
    for line in gzip.decompress(HUMAN.read_bytes()).decode().splitlines()[1:]:
        symbol, entrez, ensembl, old = line.split("\t")
        ids[symbol] = ids[entrez] = symbol
        for gene in ensembl.split("|"):
            ids[gene] = symbol
        for name in old.split("|"):
            previous[name] = symbol
    del ids[""], previous[""]
    capitals = {
        name.upper(): symbol for name, symbol in chain(previous.items(), ids.items()) if "orf" in name
    }
    return GeneMap(ids, capitals | previous)


def _read_gene_map(path: PathLike) -> GeneMap:
    table = read_table(path, known=["id", "gene", "symbol", "gene_id", "gene_name", "ensembl", "entrez"])
    if table.shape[1] < 2:
        raise InputError(
            f"{path} has one column. A gene map has ids in the first column and symbols in the second."
        )
    symbols = find_column(table.iloc[:, 1:], "symbol", "gene", "gene_name")
    symbols = table.iloc[:, 1] if symbols is None else symbols
    ids = find_column(table, "GeneID")  # NCBI's gene_info starts with the taxon.
    ids = table.iloc[:, 0] if ids is None else ids
    pairs = {_VERSION.sub("", gene): symbol for gene, symbol in zip(ids, symbols, strict=True) if symbol}
    return GeneMap({symbol: symbol for symbol in pairs.values()} | pairs, {})
