"""The matrices that TranNet's authors fitted: z-scores, with a row for each normal and then for each tumour."""

import re

import numpy as np
import pandas as pd

from pancanet.data.genes import GeneMap
from pancanet.data.io.account import note
from pancanet.data.io.files import PathLike
from pancanet.data.io.notation import notation_of
from pancanet.data.io.tables import open_table
from pancanet.data.samples.names import is_barcode, parse_barcode
from pancanet.errors import InputError

COMPONENT = "component:"
"""How the name of a node that is a principal component begins."""
_LAYOUT = (
    "It should have a column of z-scores for each gene, and the normals' rows above as many tumours' rows."
)


def read_matrices(path: PathLike, gene_map: GeneMap) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The normal and the tumour matrix, patients × nodes, in one order."""
    table = _numbers(path)
    symbols = gene_map.row_symbols(table.columns)
    table.columns = pd.Index(
        [
            f"{COMPONENT}{name[2:]}" if re.fullmatch(r"PC\d+", name, re.I) else symbol
            for name, symbol in zip(table.columns, symbols, strict=True)
        ]
    )
    table = table.loc[:, ~table.columns.duplicated()].sort_index(axis=1)
    pairs = len(table) // 2
    normal, tumor = table.iloc[:pairs], table.iloc[pairs:]
    # Only the right cut leaves two halves that are each standardised.
    if len(table) % 2 or not all(_is_standardised(half) for half in (normal, tumor)):
        raise InputError(f"The halves of the {len(table):,} rows of {path} are not z-scores. {_LAYOUT}")
    normals, tumors = ([parse_barcode(name).patient for name in half.index] for half in (normal, tumor))
    if normals != tumors and all(map(is_barcode, table.index)):
        raise InputError(f"The halves of {path} do not have the same patients in one order. Sort them alike.")
    note(path, "read", f"{pairs:,} matched pairs and {table.shape[1]:,} nodes")
    patients = pd.Index([f"pair {number:03}" for number in range(1, pairs + 1)])
    return normal.set_axis(patients), tumor.set_axis(patients)


def _numbers(path: PathLike) -> pd.DataFrame:
    head, rest = open_table(path)
    rows = [head.cells(row) for row in (*head.rows.values(), *(row for _, row in rest))]
    width = len(head.header)
    if not rows or any(len(row) < width or any(row[width:]) for row in rows):
        raise InputError(f"{path} is not a full matrix of numbers, with a name above each column. {_LAYOUT}")
    cells = [cell for row in rows for cell in row[1:width]]
    values = notation_of(cells[:1000]).floats(cells).reshape(len(rows), width - 1)
    for row, column in np.argwhere(~np.isfinite(values))[:1]:
        raise InputError(
            f"{path} is not a full matrix of numbers: {rows[row][0]} has '{rows[row][column + 1]}' "
            f"under '{head.header[column + 1]}'. {_LAYOUT}"
        )
    return pd.DataFrame(values, [row[0] for row in rows], head.header[1:])


def _is_standardised(half: pd.DataFrame) -> bool:
    values = half.to_numpy()
    return values.size > 0 and np.abs(values.mean(axis=0)).max() < 0.05 and 0.9 < values.std() < 1.1
