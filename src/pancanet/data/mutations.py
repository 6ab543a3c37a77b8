"""Somatic mutations of a cohort's tumours."""

import pandas as pd

from pancanet.data.cohort import TUMOR
from pancanet.data.files import PathLike
from pancanet.data.genes import GeneMap
from pancanet.data.samples import id_column, samples_named
from pancanet.data.tables import as_numbers, find_column, need_column, read_table

COLUMNS = ["sample", "gene", "effect", "protein_change"]
_GENE = ("Hugo_Symbol", "gene", "symbol")  # A MAF's Gene is an Ensembl id, and often empty.
# Rows of a table of lesions that describe whole segments, not point mutations.
_SEGMENTS = ("gain", "loss", "fusion")


def join_mutations(
    samples: pd.DataFrame, path: PathLike | None, gene_map: GeneMap, gene_positions: PathLike | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """The cohort's mutations, and whether each sample was sequenced. One absent from the file was not."""
    if not path:
        return pd.DataFrame(columns=COLUMNS), pd.Series(False, samples.index)
    table = read_table(path)
    owner = samples_named(id_column(table), samples)
    owner = owner[owner.map(samples["condition"]) == TUMOR]
    table = table.loc[owner.index]

    effects = find_column(table, "effect", "Variant_Classification", "Consequence", "lsn.type")
    if gene_positions and find_column(table, *_GENE) is None:
        genes = _genes_at(table if effects is None else table[~effects.isin(_SEGMENTS)], gene_positions)
    else:
        genes = need_column(table, *_GENE)
    genes = genes[genes != ""]  # Xena lists a tumour without mutations with an empty gene.
    changes = find_column(table, "protein_change", "Amino_Acid_Change", "HGVSp_Short")
    details = pd.DataFrame({"sample": owner, "effect": effects, "protein_change": changes}).loc[genes.index]
    mutations = details.assign(gene=gene_map.symbols(genes).to_numpy())[COLUMNS]
    return mutations.sort_values(COLUMNS, ignore_index=True), samples.index.to_series().isin(owner)


def _genes_at(lesions: pd.DataFrame, gene_positions: PathLike) -> pd.Series:
    """The genes that span each lesion's start, indexed by its line. Both files must use one genome build."""

    def chromosomes(table: pd.DataFrame) -> pd.Series:
        return need_column(table, "chrom", "chr", "chromosome").str.removeprefix("chr")

    spans = read_table(gene_positions)
    starts = as_numbers(need_column(spans, "chromStart", "start"), gene_positions).to_numpy()
    ends = as_numbers(need_column(spans, "chromEnd", "end"), gene_positions).to_numpy()
    names = need_column(spans, *_GENE).to_numpy()
    on_chromosome = spans.groupby(chromosomes(spans)).indices
    positions = as_numbers(need_column(lesions, "start", "loc.start", "position"), lesions.attrs["path"])
    found = {}
    for line, chromosome, position in zip(lesions.index, chromosomes(lesions), positions, strict=True):
        near = on_chromosome.get(chromosome, [])
        found[line] = names[near][(starts[near] <= position) & (position <= ends[near])]
    return pd.Series(found, dtype=object).explode().dropna()
