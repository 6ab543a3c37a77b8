"""Who each sample comes from, whether it is a tumour, and which one stands for a patient."""

import re
from collections.abc import Sequence

import pandas as pd

from pancanet.data.cohort import NORMAL, TUMOR
from pancanet.data.io.account import note
from pancanet.data.io.choices import how_to_choose
from pancanet.data.io.files import PathLike
from pancanet.data.io.formats import Columns, understand
from pancanet.data.io.formats.samples import EXCLUDE
from pancanet.data.io.layout import sample_of_file
from pancanet.data.io.tables import plain
from pancanet.data.samples.condition_words import (
    OpenQuestion,
    hints_at_normals,
    like_conditions,
    may_be_normal,
    read_conditions,
    understood,
)
from pancanet.data.samples.names import SOLID_NORMAL, is_barcode, parse_barcode
from pancanet.data.samples.spellings import LEADING_ZEROS, refuse_near_misses, respelled
from pancanet.data.samples.tables import (
    BY_HEADER,
    is_no_patient,
    layout_of,
    names_of,
    other_column_hint,
    read_samples,
    unused_patients,
)
from pancanet.errors import InputError, some

PRIMARY_TYPES = ("01", "03", "09")
_TYPE_NAMES = {
    **dict.fromkeys(("02", "04", "40"), "recurrence"),
    **dict.fromkeys(("06", "07"), "metastasis"),
    **dict.fromkeys(("10", "12", "13", "14"), "normal from another tissue"),
    "05": "second primary tumour",
}
# In a provider's column of sample types, any of these makes a sample that is not normal a tumour.
_TUMOR_TYPE = re.compile("tumou?r|cancer|primary|metasta|recur|progress")


def sample_ids(names: pd.Series) -> pd.Series:
    return names.map({name: parse_barcode(name).sample for name in names.unique()})


def id_column(table: pd.DataFrame) -> pd.Series:
    """The names in a table of `read_table`, as `names_of` finds them."""
    return names_of(understand(table, BY_HEADER))


def samples_named(names: pd.Series, samples: pd.DataFrame, of_patients: bool = False) -> pd.Series:
    """The sample that each name in a table's column stands for. A patient's name stands for the first tumour."""
    tumors = samples[samples["condition"] == TUMOR]
    ids = sample_ids(names)
    owners = dict(zip(tumors["patient"][::-1], tumors.index[::-1], strict=True))
    # Patients and samples may be numbered alike, so a column of patients is not searched for samples.
    if not of_patients or not ids.isin(samples["patient"]).any():
        # A tumour named by its patient's barcode alone is taken to be the primary one.
        bare = [name for name in tumors.index if is_barcode(name) and not parse_barcode(name).type]
        owners |= {f"{name}-{code}": name for name in bare for code in PRIMARY_TYPES}
        owners |= {name: name for name in samples.index}
    owners |= {name: owners[other] for name, other in respelled(ids.unique(), owners).items()}
    return ids.map(owners).dropna()


def refuse_misspelt(names: pd.Series, samples: pd.DataFrame, found: pd.Series, path: PathLike) -> None:
    """Stop if a table's `names` nearly match the tumours that are not among its `found` samples."""
    missed = samples[(samples["condition"] == TUMOR) & ~samples.index.isin(found)]
    known = {*samples.index, *samples["patient"]}
    unused = [name for name in names.unique() if name not in known and not is_barcode(name)]
    unused = sorted(set(unused) - set(respelled(unused, known)))
    refuse_near_misses(path, unused, missed["patient"], partly=False)
    refuse_near_misses(path, unused, missed.index, partly=len(found) > 0)


def is_excluded(sheet: Columns) -> pd.Series:
    conditions = sheet.get("condition")
    return pd.Series(False, sheet.table.index) if conditions is None else understood(conditions) == EXCLUDE


def read_sheet(path: PathLike | Columns, sheet_names: Sequence[str] = ("samples", "metadata")) -> Columns:
    return path if isinstance(path, Columns) else read_samples(path, *sheet_names)


def choose_samples(
    detected: pd.Series,
    origin: str,
    sheet: PathLike | Columns | None = None,
    condition: str | None = None,
    tumor_types: Sequence[str] = PRIMARY_TYPES,
    every_sample: bool = False,
) -> pd.DataFrame:
    """For each column of a matrix: `column`, `sample`, `patient`, `condition`, `repeat`, and why it is `dropped`.

    `detected` counts each column's detected genes. One tumour and one normal stand for a patient: the earliest of
    `tumor_types`, then the earliest vial (later ones are often formalin-fixed), then the most genes detected.
    The patient's other samples are dropped, unless `every_sample` is asked for or the sheet tells them apart.
    They then stay as `repeat`s, and the first in such a sheet stands for the patient.
    """
    listed = None if sheet is None else read_sheet(sheet)
    names = list(detected.index) if listed is None else _as_in_sheet(detected.index, listed)
    table = pd.DataFrame([parse_barcode(name) for name in names])
    table.insert(0, "column", names)
    twice = table["column"][table["column"].duplicated() & (table["type"] == "")]
    if len(twice):
        raise InputError(
            f"{origin}: sample {some(twice.unique())} occurs twice. Give each column its own name."
        )
    by_type = dict.fromkeys(tumor_types, TUMOR) | {SOLID_NORMAL: NORMAL, "": condition or ""}
    table["condition"] = table["type"].map(by_type).fillna(EXCLUDE)
    table["dropped"] = [
        f"{_TYPE_NAMES.get(code, 'other material')} (sample type {code})" for code in table["type"]
    ]
    table["line"], table["description"] = 0, ""
    if listed is not None:
        _apply_sheet(table, listed, origin, bool(condition))
    if len(unknown := table["column"][table["condition"] == ""]):
        _refuse_unknown(unknown, origin, listed)
        table["condition"] = table["condition"].replace("", TUMOR)
    table.loc[table["condition"] != EXCLUDE, "dropped"] = ""
    table.loc[detected.to_numpy() == 0, "dropped"] = "no gene detected"

    preference = table["type"].map({code: rank for rank, code in enumerate(tumor_types)})
    ranked = table.assign(preference=preference, undetected=-detected.to_numpy())[table["dropped"] == ""]
    person = ["patient", "condition"]
    people = ranked.groupby(person)
    apart = (people["description"].transform("nunique") > 1) & (people["sample"].transform("nunique") > 1)
    ranked["line"] = ranked["line"].where(apart, 0)
    ranked = ranked.sort_values(["preference", "line", "vial", "undetected", "column"])
    table["repeat"] = ranked.duplicated(person).reindex(table.index, fill_value=False)
    # Aliquots of one sample are never kept twice.
    ranked["unit"] = ranked["sample"].where(apart | every_sample, "")
    kept = ranked.groupby([*person, "unit"])["column"].transform("first")
    lost = ranked.index[ranked.duplicated([*person, "unit"])]
    table.loc[lost, "dropped"] = "repeat of the same patient; kept " + kept[lost]
    if len(unasked := table["column"][lost][table["type"][lost] == ""]):
        note(
            origin,
            "warning",
            f"left out as a patient's further samples: {some(unasked)}. To keep them, give the sheet a column that "
            "tells them apart, such as a time point, or write `every_sample: true`",
        )
    twice = table["sample"][table["dropped"] == ""].loc[lambda names: names.duplicated()]
    if len(twice):
        raise InputError(
            f"{origin}: the sheet gives the aliquots of {some(twice)} different patients or conditions. "
            "Exclude all but one."
        )
    return table[["column", "sample", "patient", "condition", "repeat", "dropped"]]


def _as_in_sheet(columns: pd.Index, sheet: Columns) -> list[str]:
    """The matrix's names in the sheet's spelling. A sheet with a column of files names each file's sample."""
    written = names_of(sheet)
    spelling = respelled(columns, written)
    if (files := sheet.get("file")) is not None:
        by_file = pd.Series(written.to_numpy(), files.map(sample_of_file))
        by_file = by_file[~by_file.index.duplicated(keep=False) & ~by_file.index.isin(written)]
        spelling = by_file.to_dict() | spelling
    return [spelling.get(name, name) for name in columns]


def _refuse_unknown(names: pd.Series, origin: str, sheet: Columns | None) -> None:
    """Samples that a sheet does not call normal are tumours, unless something else in it says otherwise."""
    problem = f"{origin}: nothing says whether {some(names, 3)} is tumour or normal."
    otherwise = "or write `condition: tumor` if all are tumours."
    if sheet is None:
        raise InputError(
            f"{problem} Give the cohort a `samples` sheet with the columns sample and condition, {otherwise}"
        )
    given = sheet.get("condition")
    says_which = given is not None and (understood(given) == NORMAL).any()
    hints = (
        []
        if says_which
        else [name for name in hints_at_normals(sheet) if given is None or name != given.name]
    )
    if hints:
        name = next((name for name in like_conditions(sheet) if name in hints), hints[0])
        lacks = (
            "has no column 'condition'" if given is None else f"calls no sample normal under '{given.name}'"
        )
        choice = f" Or say which column holds it. {how_to_choose(sheet.path, condition=name)}"
        raise OpenQuestion(
            f"{problem} {sheet.path} {lacks}, but by its column '{name}' some may be normal tissue. Write tumor or "
            f"normal in a column 'condition', {otherwise}{choice * (name in like_conditions(sheet))}"
        )
    note(
        sheet.path, "read", f"{len(names):,} samples count as tumours, as the sheet does not call them normal"
    )


def _apply_sheet(table: pd.DataFrame, sheet: Columns, origin: str, declared: bool) -> None:
    path, written = sheet.path, names_of(sheet)
    # A row that names a column in full is for that aliquot alone. Any other is for its sample's aliquots.
    in_full = written.isin(table["column"]) & (written != sample_ids(written))
    names = written.where(in_full, sample_ids(written))
    keys = table["column"].where(table["column"].isin(written[in_full]), table["sample"])
    unlisted = table["column"][~keys.isin(names)]
    if len(unlisted):
        unused = written[~names.isin(keys)]
        zeros = set(unused.str.lstrip("0")) & set(unlisted.str.lstrip("0"))
        raise InputError(
            f"{path} lacks {len(unlisted)} of the {len(table)} samples of {origin}: {some(unlisted, 3)}; it has "
            f"{some(unused if len(unused) else written, 3)}. "
            + LEADING_ZEROS * bool(zeros)
            + "Spell them alike. To leave a sample out, list it with the condition `exclude`."
            + other_column_hint(sheet, set(table["column"]))
        )
    used = names.isin(keys)
    if len(absent := written[~used & ~is_excluded(sheet)].unique()):
        note(
            path, "warning", f"it lists {len(absent):,} samples that the expression lacks: {some(absent, 20)}"
        )

    def by_sample(cells: pd.Series) -> pd.Series:
        given = pd.DataFrame({"sample": names, "value": cells})[used].drop_duplicates()
        clash = given[given["sample"].duplicated()]
        if len(clash):
            raise InputError(
                f"{path}, line {clash.index[0]}: {clash['sample'].iloc[0]} is listed again with another "
                f"{cells.name}. Keep one row for each sample."
            )
        return keys.map(given.set_index("sample")["value"])

    if (conditions := sheet.get("condition")) is not None:
        read = read_conditions(conditions[used], path, declared)
        said = by_sample(read.reindex(conditions.index).rename(conditions.name))
        table["condition"] = said.where(said != "", table["condition"])
        table.loc[said != "", "dropped"] = "excluded by the sample sheet"
        if doubtful := may_be_normal(conditions[used][read == ""].unique()):
            note(
                path,
                "warning",
                f"{some(doubtful)}: read as a group's name. If that is normal tissue, write normal",
            )
    elif (types := sheet.get("sample_type")) is not None:
        said = by_sample(types.map(lambda cell: _condition_of_type(cell, sheet)))
        table["condition"] = said.where((table["type"] == "") & (said != ""), table["condition"])
        note(path, "columns", f"condition from '{types.name}', where a name gives none")
    else:
        for name in like_conditions(sheet):
            said = keys.map(understood(sheet.table[name]).groupby(names).first())
            contradicted = (said != table["condition"]) & table["condition"].isin([TUMOR, NORMAL])
            if len(others := table["column"][contradicted]):
                note(
                    path,
                    "warning",
                    f"'{name}' is not used as the condition, and contradicts it for {some(others, 3)}. "
                    + how_to_choose(path, condition=name),
                )
    if (patients := sheet.get("patient")) is not None:
        given = by_sample(patients)
        unknown = given.isin(patients[is_no_patient(patients)])
        table["patient"] = sample_ids(given).where(~unknown, table["patient"])
        if unknown.any():
            note(
                path,
                "read",
                f"{unknown.sum():,} samples have no patient ({some(map(repr, given[unknown].unique()))}), and each "
                "counts as one of its own",
            )
    for name in unused_patients(sheet):
        choice = how_to_choose(path, patient=name)
        note(path, "warning", f"each sample counts as a patient, though some share their '{name}'. {choice}")
    ids = [written.name, *(name for role in ("sample", "file") for name in sheet.candidates.get(role, []))]
    described = sheet.table.drop(columns=ids).astype(str).sum(axis=1)
    table["description"] = keys.map(described.groupby(names).first())
    table["line"] = keys.map(names.index.to_series().groupby(names).first())


def _condition_of_type(cell: str, sheet: Columns) -> str:
    word = plain(cell)
    said = NORMAL if "normal" in word else TUMOR if _TUMOR_TYPE.search(word) else ""
    return layout_of(sheet).conditions.get(word, said)
