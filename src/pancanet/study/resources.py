"""A rule's memory and time, which follow the size of its inputs and grow when a job is retried."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Protocol


class Inputs(Protocol):
    size_mb: float

    def __iter__(self) -> Iterator[str]: ...


def growing(
    base: float, per_input_mb: float = 0, per_largest_mb: float = 0, at_most: float = float("inf")
) -> Callable[[Inputs, int], int]:
    """`per_largest_mb` is for a job that holds its inputs one at a time, and `at_most` for one that holds a part."""

    def amount(inputs: Inputs, attempt: int) -> int:
        inputs.size_mb  # noqa: B018  While an input is yet to be made, this tells the workflow to ask again later.
        sizes = [sum(map(_megabytes, [Path(path), *Path(path).rglob("*")])) for path in inputs]
        wanted = base + per_input_mb * sum(sizes) + per_largest_mb * max(sizes, default=0)
        return int(min(wanted, at_most) * attempt)

    return amount


def _megabytes(path: Path) -> float:
    stat = path.stat()
    values = _values(path, stat.st_mtime_ns) if path.suffix == ".parquet" else 0
    return max(stat.st_size, 4 * values) / 2**20


@cache
def _values(table: Path, _version: int) -> int:
    """A table's size on disk says little of the memory that it needs: many zeros take next to no room."""
    from pyarrow.parquet import read_metadata

    try:
        about = read_metadata(table)
    except (OSError, ValueError):  # The job that reads it will say what is wrong.
        return 0
    return int(about.num_rows * about.num_columns)
