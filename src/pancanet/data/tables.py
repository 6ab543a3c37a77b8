"""The one reader of users' and providers' tables, however they were saved."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median_high
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd
import smart_open

from pancanet.data.files import PathLike
from pancanet.errors import InputError, some

MISSING = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None"]
_SEPARATORS = "\t;, "
_SAMPLED_LINES = 200
_COMMA_NUMBER = re.compile(r"[-+]?\d+,\d+([eE][-+]?\d+)?")
_GROUPED_NUMBER = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+")


def read_lines(path: PathLike) -> list[str]:
    """The lines of a text file, compressed or not. A spreadsheet or Parquet file comes as tab-separated lines."""
    file = Path(path)
    try:
        if file.suffix.lower() == ".xlsx":
            sheet = pd.read_excel(file, header=None, dtype=str, keep_default_na=False)
            return sheet.to_csv(sep="\t", header=False, index=False).splitlines()
        if file.suffix.lower() == ".parquet":
            frame = pd.read_parquet(file)
            return frame.to_csv(sep="\t", index=not isinstance(frame.index, pd.RangeIndex)).splitlines()
        with smart_open.open(file, "rb") as stream:
            raw = stream.read()
    except Exception as error:  # Each format's library has errors of its own for a damaged file.
        raise InputError(f"{path} cannot be read ({error}). Save or download it again.") from error
    text = charset_normalizer.from_bytes(raw, threshold=1, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None or not str(text).strip():
        raise InputError(f"{path} is empty or is not text. Save it as TSV, CSV, xlsx or Parquet.")
    return io.StringIO(str(text), newline=None).read().split("\n")


@dataclass(frozen=True)
class RawTable:
    """A table's cells, found below any title and still unparsed."""

    path: PathLike
    separator: str
    header: list[str]
    header_line: int
    rows: dict[int, str]
    """The text of each row, by line number."""

    def parse(self, **options: Any) -> pd.DataFrame:
        """The rows, indexed by line number, with columns numbered as in `header`."""
        width = len(self.header)
        padding = self.separator + " "
        for line, row in self.rows.items():
            if (
                row.count(self.separator) >= width
                and len(_cells(row.rstrip(padding), self.separator)) > width
            ):
                raise InputError(
                    f"{self.path}, line {line}: more cells than the {width} of the header on line "
                    f"{self.header_line}. Remove the extra cells, or quote text that holds the separator."
                )
        text = "\n".join([self.separator.join(map(str, range(width))), *self.rows.values()])
        try:
            table = pd.read_csv(
                io.BytesIO(text.encode()),
                sep=self.separator,
                header=0,
                names=range(width),
                usecols=range(width),
                index_col=False,
                keep_default_na=False,
                skipinitialspace=True,
                low_memory=False,
                **options,
            )
            return table.set_axis(pd.Index(list(self.rows), name="line"))
        except ValueError as error:
            line = next((line for line, row in self.rows.items() if row.count('"') % 2), self.header_line)
            raise InputError(
                f"{self.path}, line {line}: a quote is not closed on its line. Remove it."
            ) from error

    def sampled_cells(self) -> list[str]:
        rows = list(self.rows.values())[:_SAMPLED_LINES]
        return [cell for row in rows if "," in row for cell in _cells(row, self.separator)]


def find_table(path: PathLike) -> RawTable:
    lines = {
        number: line
        for number, line in enumerate(read_lines(path), 1)
        if line.strip('\t;," ') and not line.startswith(("# ", "##", "sep="))
    }
    if any(line.startswith("#STRING\t") for line in islice(lines.values(), 4)):
        # cBioPortal describes its columns in four lines above the header.
        lines = {number: line for number, line in lines.items() if not line.startswith("#")}
    if not lines:
        raise InputError(f"{path} holds no table. Check that it is the right file.")
    head = list(lines.items())[:_SAMPLED_LINES]
    separator = _separator([line for _, line in head])
    cells = {number: _cells(line.rstrip(separator + " "), separator) for number, line in head}
    usual = median_high(map(len, cells.values()))
    # Titles are short. A header may lack one cell: the name of the column of ids.
    least = max(usual - 1, min(usual, 2))
    start = next((number for number, row in cells.items() if sum(map(bool, row)) >= least), head[0][0])
    header = [""] * (len(cells[start]) == usual - 1) + cells[start]
    rows = {number: line for number, line in lines.items() if number > start}
    return RawTable(path, separator, header, start, rows)


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]


def _separator(lines: list[str]) -> str:
    """The first separator that splits most lines, or else the one that splits them most evenly."""

    def evenness(separator: str) -> float:
        widths = Counter(len(_cells(line, separator)) for line in lines if separator in line)
        return max(widths.values(), default=0) / len(lines)

    for separator in "\t;":
        if all(separator in line for line in lines[len(lines) // 2 :]) and evenness(separator) > 0.5:
            return separator
    if sum("\t" in line for line in lines) > len(lines) / 2:
        return "\t"
    return next((separator for separator in _SEPARATORS if evenness(separator) >= 0.5), "\t")


def read_table(path: PathLike, known: Iterable[str] | None = None) -> pd.DataFrame:
    """Every cell as stripped text, indexed by line number. `attrs["path"]` is the file, for messages.

    With `known` column names, a file that has none of them is taken to have no header.
    """
    raw = find_table(path)
    names = raw.header
    if known is not None and not {plain(name) for name in names} & {plain(name) for name in known}:
        first = raw.separator.join(f'"{name}"' for name in names)
        names = [f"column {number}" for number in range(1, len(names) + 1)]
        raw = RawTable(path, raw.separator, names, raw.header_line, {raw.header_line: first, **raw.rows})
    repeated = [name for name, count in Counter(names).items() if name and count > 1]
    if repeated:
        raise InputError(f"{path}, line {raw.header_line}: column {some(repeated)} occurs twice. Keep one.")
    cells = raw.parse(dtype=str).fillna("")
    table = pd.DataFrame(
        {name: _stripped(cells[place]) for place, name in enumerate(names) if name or not place}
    )
    table.attrs["path"] = str(path)
    return table


def _stripped(cells: pd.Series) -> pd.Series:
    codes, values = pd.factorize(cells)
    return pd.Series(np.array([value.strip() for value in values], dtype=object)[codes], cells.index)


def plain(name: str) -> str:
    """A column's name without case or punctuation."""
    return re.sub(r"[\W_]", "", name.lower())


def find_column(table: pd.DataFrame, *names: str) -> pd.Series | None:
    """The first of the columns with these names, ignoring case and punctuation."""
    present = {plain(column): column for column in reversed(table.columns)}
    return next((table[present[plain(name)]] for name in names if plain(name) in present), None)


def need_column(table: pd.DataFrame, *names: str) -> pd.Series:
    column = find_column(table, *names)
    if column is None:
        raise InputError(
            f"{table.attrs['path']} has no column '{names[0]}', only {some(table.columns, 8)}. Add or rename one."
        )
    return column


def decimal_mark(cells: Iterable[str]) -> str:
    """A comma only where it cannot be grouping thousands. Then 1,234 stays text, and is reported."""
    commas = (cell for cell in cells if _COMMA_NUMBER.fullmatch(cell))
    return "," if any(not _GROUPED_NUMBER.fullmatch(cell) for cell in commas) else "."


def is_missing(cells: pd.Series) -> pd.Series:
    """Empty, NA, or a note in brackets, as TCGA writes [Not Available]."""
    return cells.isin(MISSING) | cells.str.startswith("[")


def as_numbers(cells: pd.Series, path: PathLike, mark: str | None = None) -> pd.Series:
    """A column of `read_table` as floats, or a message about its first cell that is not a number."""
    text = cells.mask(is_missing(cells), "nan").str.replace("−", "-")
    if (mark or decimal_mark(text.unique())) == ",":
        text = text.str.translate(str.maketrans(",.", ".,"))
    numbers = pd.to_numeric(text, errors="coerce").astype(np.float64)
    bad = cells[~np.isfinite(numbers) & (text != "nan")]
    if len(bad):
        grouped = "," in bad.iloc[0] or "." in bad.iloc[0]
        fix = (
            "Use decimal points and no thousands separators."
            if grouped
            else "Write a number, or NA if unknown."
        )
        raise InputError(
            f"{path}, line {bad.index[0]}, column {cells.name}: '{bad.iloc[0]}' is not a number. {fix}"
        )
    return numbers
