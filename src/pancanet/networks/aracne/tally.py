"""The edges of some resamples, added up. Jobs store theirs, and the consensus needs no more."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pancanet.data.io.files import PathLike, read_result, write_table

EDGES_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Tally:
    resamples: list[int]
    """Their numbers."""
    sizes: list[int]
    """How many edges each found, with those that a screen left out as estimated."""
    edges: NDArray[np.int64]
    """Ascending places in the flattened genes × regulators table of the `Problem`."""
    support: NDArray[np.uint16]
    information: NDArray[np.float64]
    """Summed. The terms are single floats, so the sum is exact however jobs split it."""


def added_up(tallies: Iterable[Tally]) -> Tally:
    """They are added as they come, a few at a time, to bound the memory."""
    held: list[Tally] = []
    for tally in tallies:
        held.append(tally)
        if sum(len(one.edges) for one in held[1:]) > max(EDGES_AT_ONCE, len(held[0].edges)):
            held = [_sum(held)]
    return _sum(held)


def _sum(tallies: list[Tally]) -> Tally:
    edges = np.concatenate([one.edges for one in tallies])
    order = np.argsort(edges, kind="stable")
    edges = edges[order]
    firsts = np.flatnonzero(np.diff(edges, prepend=-1))
    return Tally(
        [number for one in tallies for number in one.resamples],
        [size for one in tallies for size in one.sizes],
        edges[firsts],
        np.add.reduceat(np.concatenate([one.support for one in tallies])[order], firsts, dtype=np.uint16),
        np.add.reduceat(np.concatenate([one.information for one in tallies])[order], firsts),
    )


def write_tally(tallies: Iterable[Tally], path: PathLike) -> None:
    total = added_up(tallies)
    steps = np.diff(total.edges, prepend=0)
    table = pd.DataFrame({"step": steps, "support": total.support, "information": total.information})
    table.attrs = {"resamples": total.resamples, "sizes": total.sizes}
    write_table(table, path)


def read_tally(path: PathLike) -> Tally:
    table = read_result(path)
    steps, support, information = (table[name].to_numpy() for name in ("step", "support", "information"))
    return Tally(table.attrs["resamples"], table.attrs["sizes"], np.cumsum(steps), support, information)
