"""Whether a study's tables, references and settings speak of its cohort's samples, genes and columns."""

from collections.abc import Iterable
from difflib import get_close_matches

import pandas as pd

from pancanet.data.cohort import TUMOR
from pancanet.data.io.files import PathLike
from pancanet.data.io.formats import Columns
from pancanet.data.io.tables import plain
from pancanet.data.samples.conditions import read_sheet, samples_named
from pancanet.data.samples.names import is_barcode
from pancanet.data.samples.tables import by_patient, names_of, other_column_hint
from pancanet.errors import InputError, some


def refuse_foreign_table(columns: Columns, samples: pd.DataFrame, whose: str = "the cohort's") -> pd.Series:
    """Stop if a table names none of these samples. Else the sample that each of its matching lines names."""
    ids, patients = names_of(columns), columns.get("patient")
    named = samples_named(ids, samples, by_patient(columns))
    if patients is not None:
        named = pd.concat([named, samples_named(patients, samples, of_patients=True)])
    if named.empty:
        raise InputError(
            f"{columns.path} has none of {whose} samples or patients: it has {some(ids.unique(), 3)}, and the "
            f"expression has {some(samples.index, 3)}. Spell them alike, in a column called sample or patient."
            + other_column_hint(columns, {*samples.index, *samples["patient"]})
        )
    return named


def refuse_unmatched_table(table: PathLike | Columns, samples: pd.DataFrame) -> None:
    """For a cohort's own table. It may lack many samples, or hold many others, but not both."""
    columns = read_sheet(table)
    path, ids, named = columns.path, names_of(columns), refuse_foreign_table(columns, samples)
    tumors = samples[samples["condition"] == TUMOR]
    missed = tumors.index[~tumors["patient"].isin(samples.loc[named, "patient"])]
    # Barcodes are read part by part, so those that do not match are other patients.
    unused = [name for name in ids.drop(named.index.unique()).unique() if not is_barcode(name)]
    if 2 * len(missed) >= len(tumors) and len(unused) >= len(missed) > 0:
        raise InputError(
            f"{path} matches only {len(tumors) - len(missed)} of the {len(tumors)} tumours: it has "
            f"{some(unused, 3)}, and the expression has {some(missed, 3)}. Spell them alike, or remove those "
            "rows if they are other patients."
        )


def genes_of(reference: pd.DataFrame) -> set[str]:
    columns = reference.filter(["gene", "regulator", "target"]).items()
    return {gene for _, genes in columns for gene in genes.unique().tolist()}


def refuse_foreign_genes(name: str, reference: pd.DataFrame, measured: pd.Index, organism: str) -> None:
    """Human and mouse symbols differ in case, but for a few such as C3, which would stand for whole gene sets."""
    listed = genes_of(reference)
    others = {gene.upper(): gene for gene in listed.difference(measured)}
    recased = [gene for gene in measured if gene not in listed and gene.upper() in others]
    matched = len(listed.intersection(measured))
    if len(recased) > matched:
        raise InputError(
            f"{name} has {others[recased[0].upper()]} where the expression has {recased[0]}, and so for "
            f"{len(recased):,} genes, as when one is human and the other mouse. Give a file for the cohort's "
            "organism, translate it with a table of orthologues, or remove it."
        )
    if not matched and organism != "human":
        raise InputError(
            f"{name} ({some(sorted(listed), 3)}) has none of the measured genes ({some(measured, 3)}). Use the "
            "same kind of id in both, or name a table of ids and symbols as the study's `gene_map`."
        )


def refuse_misspelt_columns(setting: str, wanted: Iterable[str], clinical: pd.DataFrame) -> None:
    """A cohort may lack a covariate. One that it has under nearly that name would be left out by mistake."""
    wanted = list(wanted)
    others = {plain(column): column for column in clinical if column not in wanted}
    for name in wanted:
        if name not in clinical and (close := get_close_matches(plain(name), others, 1, cutoff=0.82)):
            raise InputError(
                f"{setting} names '{name}', and the clinical data have '{others[close[0]]}'. Spell them alike."
            )
