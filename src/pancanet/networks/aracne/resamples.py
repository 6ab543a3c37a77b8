"""One resample's network: mutual information, threshold and DPI. Resamples can be run apart."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pancanet.kernels import thread_map
from pancanet.networks.aracne.dpi import Dpi
from pancanet.networks.aracne.partition import BLOCK
from pancanet.networks.aracne.problem import Problem
from pancanet.networks.aracne.ranks import blocks
from pancanet.networks.aracne.screen import Screen
from pancanet.networks.aracne.tables import ScreenedPairs, Table, exact_table, target_blocks
from pancanet.networks.aracne.tally import Tally
from pancanet.progress import with_progress


def resamples(
    problem: Problem, job: int = 0, jobs: int = 1, threads: int = 1, screen: Screen | None = None
) -> Iterator[Tally]:
    """This job's share of the bootstraps. With none asked for, the only resample is the cohort itself.

    Without a `screen` every pair is visited, as published.
    """
    screened = ScreenedPairs(problem, screen) if screen else None
    settings = problem.settings
    count = max(settings.bootstraps, 1)
    share = range(count * job // jobs, count * (job + 1) // jobs)
    among = np.empty((len(problem.regulators),) * 2, np.float32)
    for index in with_progress(share, len(share), "bootstraps"):
        if settings.bootstraps:
            ranks = problem.ranker.bootstrap(settings.seed, index, threads)
        else:
            ranks = problem.ranker.all_samples(settings.seed)
        table = screened.table(ranks, index, threads) if screened else exact_table(problem, ranks)
        edges, information = _network(problem, table, among, threads)
        pairs = screen.stands_for(edges) if screen else np.ones(len(edges), np.int64)
        kept = np.flatnonzero(pairs)  # A stand-in is no edge.
        once = np.ones(len(kept), np.uint16)
        yield Tally([index], [int(pairs.sum())], edges[kept], once, information[kept].astype(np.float64))


def _network(
    problem: Problem, significant: Table, among: NDArray[np.float32], threads: int
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    count = len(problem.regulators)

    def fill(part: slice) -> None:
        nats = significant(part)
        among[part, : part.stop], among[: part.stop, part] = nats, nats.T

    def prune(part: slice) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        nats = among[part] if part.start < count else significant(part)
        places = dpi.direct(nats)
        return places + part.start * count, nats.ravel()[places]

    thread_map(fill, blocks(count, BLOCK)[::-1], threads, "this bootstrap's pairs of regulators")
    dpi = Dpi(among, problem.settings.dpi_tolerance)
    parts = thread_map(prune, target_blocks(problem), threads, "this bootstrap's targets")
    edges, information = zip(*parts, strict=True)
    return np.concatenate(edges), np.concatenate(information)
