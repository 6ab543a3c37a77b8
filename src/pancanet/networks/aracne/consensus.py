"""Merging resamples into the consensus network, in its default and its published form."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtr

from pancanet.errors import InputError
from pancanet.networks.aracne.problem import Problem
from pancanet.networks.aracne.screen import Screen
from pancanet.networks.aracne.significance import q_values
from pancanet.networks.aracne.tally import Tally, added_up
from pancanet.networks.network import as_network
from pancanet.stats.correlation import correlation_p, pair_pearson, pair_spearman


@dataclass(frozen=True)
class Consensus:
    published: pd.DataFrame
    """Every edge that enough bootstraps found. That is SJARACNe's network, unless the pairs were screened."""
    fdr: float
    least_support: int
    edges_by_support: pd.Series
    """How many edges were found by one bootstrap, by two, and so on. A screen estimates those with too few."""

    @property
    def default(self) -> pd.DataFrame:
        """The published edges that are also significant in the whole cohort."""
        return self.published[self.published["q"] <= self.fdr].reset_index(drop=True)

    @property
    def why_empty(self) -> str:
        return (
            f"ARACNe found no edge: {len(self.published):,} reached the consensus, none with "
            f"q ≤ {self.fdr:g}. These samples show no dependence beyond chance. Add samples, or raise fdr."
        )


def merge(
    problem: Problem, found: Iterable[Tally], threads: int = 1, screen: Screen | None = None
) -> Consensus:
    """The consensus of all the problem's resamples, given in their order, and with their `screen`."""
    edges, support, information, least, spread = _vote(problem, added_up(found), screen)
    targets, regulators = np.divmod(edges, len(problem.regulators))
    pairs = problem.genes[regulators], problem.genes[targets]
    pearson, spearman = pair_pearson(problem.expression, *pairs), pair_spearman(problem.expression, *pairs)
    deviations = problem.expression.to_numpy(np.float64).std(axis=0)
    network = pd.DataFrame(
        {
            "regulator": pairs[0],
            "target": pairs[1],
            "weight": information,
            "sign": np.where(spearman < 0, -1, 1),
            "support": support,
            "q": q_values(problem, edges, threads),
            "pearson": pearson,
            "spearman": spearman,
            "slope": pearson * deviations[targets] / deviations[regulators],
            "slope_p": correlation_p(pearson, len(problem.expression)),
        }
    )
    return Consensus(as_network(network), problem.settings.fdr, least, spread)


def least_support(sizes: NDArray[np.int64], union: int, consensus_p: float) -> int:
    """The fewest bootstraps that must find an edge, were each to draw its `sizes` edges from the union."""
    chance = sizes / max(union, 1)
    deviation = np.sqrt(np.sum(chance * (1 - chance)))
    if deviation == 0 or consensus_p == 1:
        return 1
    counts = np.arange(1, len(sizes) + 1)
    return 1 + int(np.sum(ndtr((chance.sum() - counts) / deviation) >= consensus_p))


def _vote(
    problem: Problem, tally: Tally, screen: Screen | None
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64], int, pd.Series]:
    settings = problem.settings
    count = max(settings.bootstraps, 1)
    if tally.resamples != list(range(count)):
        raise InputError(
            f"ARACNe needs its {count} resamples once each and in order. Give every job's, by job."
        )
    pairs = screen.stands_for(tally.edges) if screen else None
    by_support = np.bincount(tally.support, pairs, count + 1).astype(np.int64)
    least = least_support(np.array(tally.sizes), int(by_support.sum()), settings.consensus_p)
    if least > count:
        raise InputError(
            f"ARACNe's {count} bootstraps are too few here: not even an edge found by all of them reaches "
            f"consensus_p {settings.consensus_p:g}. Raise bootstraps (100 is usual), or raise consensus_p."
        )
    kept = tally.support >= least
    votes = tally.support[kept].astype(np.int64)
    by_support[least:] = np.bincount(votes, minlength=count + 1)[least:]
    spread = pd.Series(by_support[1:], pd.RangeIndex(1, count + 1, name="support"), name="edges")
    return tally.edges[kept], votes, tally.information[kept] / votes, least, spread
