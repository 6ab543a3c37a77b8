"""Writing results, and reading back the tables that the pipeline wrote itself."""

import gzip
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

PathLike = str | os.PathLike[str]

# Columns of names stay text, even when every name is a number.
NAME_COLUMNS = ("sample", "patient", "gene", "regulator", "target", "term", "experiment", "cancer", "cohort")


@contextmanager
def atomic(path: PathLike) -> Iterator[Path]:
    """A temporary file that replaces `path` only once it is whole. It keeps the name's ending."""
    final = Path(path)
    final.parent.mkdir(parents=True, exist_ok=True)
    temporary = final.with_name(f".{os.getpid()}.{final.name}")
    try:
        yield temporary
        temporary.replace(final)
    finally:
        temporary.unlink(missing_ok=True)


def write_table(table: pd.DataFrame, path: PathLike, few_values: bool = False) -> None:
    """TSV, gzipped TSV or Parquet, by the name's ending. A named index becomes the first column.

    `few_values` says that its fractional numbers repeat, which Parquet can store in less room.
    """
    flat = table.reset_index() if any(table.index.names) else table
    with atomic(path) as temporary:
        if temporary.suffix == ".parquet":
            # A dictionary of measured values is slow, and larger than they are.
            repeating = [name for name, kind in flat.dtypes.items() if few_values or kind.kind != "f"]
            flat.to_parquet(temporary, index=False, compression="zstd", use_dictionary=repeating)
        elif temporary.suffix == ".gz":
            # Without a name or a time in the header, equal tables are equal files.
            with temporary.open("wb") as raw, gzip.GzipFile("", "wb", 3, raw, mtime=0) as packed:
                flat.to_csv(packed, sep="\t", index=False, float_format="%.7g")
        else:
            flat.to_csv(temporary, sep="\t", index=False, float_format="%.7g")


def read_result(path: PathLike) -> pd.DataFrame:
    """A table that `write_table` wrote. Only an empty cell is missing, so a gene called NA survives."""
    if Path(path).suffix == ".parquet":
        return pd.read_parquet(path)
    names = dict.fromkeys(NAME_COLUMNS, str)
    return pd.read_csv(path, sep="\t", dtype=names, keep_default_na=False, na_values=[""])


def read_results(paths: Mapping[str, PathLike]) -> dict[str, pd.DataFrame]:
    return {name: read_result(path) for name, path in paths.items()}


def write_json(content: Any, path: PathLike) -> None:
    with atomic(path) as temporary:
        temporary.write_text(json.dumps(content, indent=1), encoding="utf-8")


def read_json(path: PathLike) -> Any:
    return json.loads(Path(path).read_text(encoding="utf-8"))
