"""Somatic mutations of a cohort's tumours."""

import csv
import io
import os
import re
from dataclasses import asdict, replace
from itertools import takewhile

import pandas as pd
import pyarrow as pa
from pyarrow import compute, parquet

from pancanet.data.cohort import TUMOR
from pancanet.data.genes import GeneMap, spoilt_by_dates
from pancanet.data.io.account import note
from pancanet.data.io.choices import chosen
from pancanet.data.io.files import PathLike, atomic
from pancanet.data.io.formats import Columns, has_roles, understand
from pancanet.data.io.formats.samples import MUTATION_TABLES
from pancanet.data.io.notation import MISSING
from pancanet.data.io.tables import as_numbers, find_sheet, need_column, read_table
from pancanet.data.io.text import stream_lines
from pancanet.data.providers.streams import blocks, first_lines
from pancanet.data.samples.conditions import PRIMARY_TYPES, refuse_misspelt, samples_named
from pancanet.data.samples.names import parse_barcode
from pancanet.data.samples.tables import by_patient, names_of
from pancanet.errors import some

COLUMNS = ["sample", "gene", "effect", "protein_change"]
_FROM_XENA = ["sample", "gene", "effect", "Amino_Acid_Change"]
_PARSED = ".parsed.parquet"
_SEQUENCED = re.compile(r"#+ ?sequenced_samples:?(.*)", re.I)
# Rows of a table of lesions that describe whole segments, not point mutations.
_SEGMENTS = ("gain", "loss", "fusion")
_WILD_TYPE = ("WT", "wt", "wild type", "wild-type", "wildtype", "Wild type", "Wild-type", "Wildtype")
_NOT_SOMATIC = ("germline", "loh", "wildtype")


def join_mutations(
    samples: pd.DataFrame, path: PathLike | None, gene_map: GeneMap, gene_positions: PathLike | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """The cohort's mutations, and whether each sample was sequenced. One that the file does not name was not."""
    if not path:
        return pd.DataFrame(columns=COLUMNS), pd.Series(False, samples.index)
    columns = _rows_of(samples, path) if os.fspath(path).endswith(_PARSED) else read_mutations(path)
    path, names = columns.path, names_of(columns)
    owner = _owners(names, samples, by_patient(columns))
    owner = owner[owner.map(samples["condition"]) == TUMOR]
    refuse_misspelt(names, samples, owner, path)
    sequenced = samples.index.to_series().isin(owner)
    columns.describe()
    if (status := columns.get("status")) is not None:
        other = status[owner.index].loc[lambda cells: cells.str.lower().isin(_NOT_SOMATIC)]
        if len(other):
            note(path, "left out", f"{len(other):,} rows that are {some(other.unique())}")
        owner = owner.drop(other.index)

    effects = columns.get("effect")
    if gene_positions and columns.get("gene") is None:
        lines = owner.index if effects is None else owner.index[~effects[owner.index].isin(_SEGMENTS)]
        genes = _genes_at(columns, lines, chosen(gene_positions))
    else:
        genes = columns.need("gene")[owner.index]
    # Xena lists a tumour without mutations with an empty gene, and a MAF calls the space between genes Unknown.
    genes = genes[~genes.isin([*MISSING, "Unknown"])]
    if effects is not None:
        genes = genes[~effects[genes.index].isin(_WILD_TYPE).to_numpy()]
    distinct = pd.Series(genes.unique(), dtype=object)
    if len(dates := distinct[spoilt_by_dates(distinct, gene_map)]):
        note(path, "left out", f"symbols that a spreadsheet made into dates: {some(dates)}")
        genes = genes[~genes.isin(dates)]
    details = pd.DataFrame(
        {"sample": owner, "effect": effects, "protein_change": columns.get("protein_change")}
    )
    mutations = details.loc[genes.index].assign(gene=gene_map.symbols(genes).to_numpy())[COLUMNS]
    note(
        path,
        "matched",
        f"{sequenced.sum():,} of the {(samples['condition'] == TUMOR).sum():,} tumours were sequenced, with "
        f"{len(mutations):,} mutations; {sequenced.sum() - mutations['sample'].nunique():,} of them have none",
    )
    return mutations.sort_values(COLUMNS, ignore_index=True), sequenced


def _owners(names: pd.Series, samples: pd.DataFrame, of_patients: bool) -> pd.Series:
    """The sample that each name stands for. A primary tumour without calls takes those of its patient's other one.

    A leukaemia's RNA is often from the marrow (09) and its exome from the blood (03).
    """
    owner = samples_named(names, samples, of_patients)
    lacking = samples.index[(samples["condition"] == TUMOR) & ~samples.index.isin(owner)]
    waiting = {
        code.patient: code.sample for code in map(parse_barcode, lacking) if code.type in PRIMARY_TYPES
    }
    spare = names.drop(owner.index)
    codes = {name: parse_barcode(name) for name in spare.unique()} if waiting else {}
    theirs = {name: waiting.get(code.patient) for name, code in codes.items() if code.type in PRIMARY_TYPES}
    borrowed = spare.map(theirs).dropna()
    return pd.concat([owner, borrowed]).sort_index() if len(borrowed) else owner


def read_mutations(path: PathLike) -> Columns:
    """A table of mutations. Each sample that cBioPortal's first line calls sequenced has a row, if an empty one."""
    path = find_sheet(path, lambda raw: has_roles(raw.header, MUTATION_TABLES, "gene", "sample"), "mutations")
    table = _xena_table(path) if _is_from_xena(path) else read_table(path)
    comments = takewhile(lambda line: line.startswith("#"), (line.strip('"') for line in stream_lines(path)))
    stated = " ".join(match[1] for line in comments if (match := _SEQUENCED.match(line)))
    listed = re.findall(r"[^\s,;]+", stated)
    if listed:
        names = names_of(understand(table, MUTATION_TABLES))
        empty = pd.DataFrame("", range(-len(listed), 0), table.columns).assign(**{names.name: listed})
        empty.attrs = table.attrs
        table = pd.concat([table, empty])
    return understand(table, MUTATION_TABLES)


def parse_mutations(path: PathLike, parsed: PathLike) -> None:
    """Store a table as `*.parsed.parquet`, from which `join_mutations` reads one cohort's rows alone."""
    table = read_mutations(path).table
    with atomic(parsed) as temporary:
        table.to_parquet(temporary)


def _is_from_xena(path: PathLike) -> bool:
    header = "".join(first_lines(path, 1)).split("\t")
    return not chosen(path).columns and header[0] == "sample" and set(_FROM_XENA) <= set(header)


def _xena_table(path: PathLike) -> pd.DataFrame:
    """MC3 has three million rows, so only the columns in use are kept."""
    options = {
        "sep": "\t",
        "names": first_lines(path, 1)[0].split("\t"),
        "usecols": _FROM_XENA,
        "index_col": False,
        "dtype": "string[pyarrow]",
        "na_filter": False,
        "quoting": csv.QUOTE_NONE,
        "encoding_errors": "backslashreplace",
    }
    parts = [pd.read_csv(io.BytesIO(block), **options) for block in blocks(path)]
    table = pd.concat(parts, ignore_index=True)[1:].fillna("")
    table.attrs = {"choice": asdict(chosen(path))}
    return table


def _rows_of(samples: pd.DataFrame, parsed: PathLike) -> Columns:
    columns = understand(pd.read_parquet(parsed, filters=compute.scalar(False)), MUTATION_TABLES)
    column = names_of(columns).name
    names = pd.Series(
        parquet.read_table(parsed, columns=[column])[column].unique().to_pylist(), name=column, dtype=object
    )
    owner = _owners(names, samples, by_patient(columns))
    refuse_misspelt(names, samples, owner, columns.path)
    own = pa.array(names[owner.index], pa.string())
    return replace(
        columns, table=pd.read_parquet(parsed, filters=compute.field(column).isin(own)).astype(object)
    )


def read_spans(gene_positions: PathLike) -> pd.DataFrame:
    """`gene`, `chromosome`, `start` and `end`."""
    spans = read_table(gene_positions)
    columns = {
        "start": as_numbers(need_column(spans, "chromStart", "start"), gene_positions),
        "end": as_numbers(need_column(spans, "chromEnd", "end"), gene_positions),
        "gene": need_column(spans, "Hugo_Symbol", "gene", "symbol"),
        "chromosome": need_column(spans, "chrom", "chr", "chromosome").str.removeprefix("chr"),
    }
    return pd.DataFrame(columns)


def _genes_at(lesions: Columns, lines: pd.Index, gene_positions: PathLike) -> pd.Series:
    """The genes that span each lesion's start, indexed by its line. Both files must use one genome build."""
    spans = read_spans(gene_positions)
    starts, ends, names = (spans[column].to_numpy() for column in ("start", "end", "gene"))
    on_chromosome = spans.groupby("chromosome").indices
    positions = as_numbers(lesions.need("start")[lines], lesions.path)
    chromosomes = lesions.need("chromosome")[lines].str.removeprefix("chr")
    found = {}
    for line, chromosome, position in zip(lines, chromosomes, positions, strict=True):
        near = on_chromosome.get(chromosome, [])
        found[line] = names[near][(starts[near] <= position) & (position <= ends[near])]
    return pd.Series(found, dtype=object).explode().dropna()
