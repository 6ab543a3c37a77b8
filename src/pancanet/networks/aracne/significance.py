"""Whether a pair is dependent in the whole cohort, with the false discovery rate over all pairs.

A pair's p-value is twice the smaller of two: Spearman's, which has the power, and that of its mutual
information, which also sees a dependence that is not monotone.
"""

import numpy as np
from numpy.typing import NDArray

from pancanet.kernels import thread_map
from pancanet.networks.aracne.partition import BLOCK, Estimator
from pancanet.networks.aracne.problem import Problem
from pancanet.networks.aracne.ranks import blocks
from pancanet.stats.correlation import rank_correlation_p

NULL_GENES = 1024
# Pairs are counted by grade, a step of |Spearman|, because there can be too many to sort.
GRADES = 1 << 16


class AllSamples:
    """Both measures of dependence in the whole cohort, as targets × regulators."""

    def __init__(self, problem: Problem) -> None:
        # With ties ordered at random both null distributions hold for any gene, however many zeros it has.
        self._ranks = problem.ranker.all_samples(problem.settings.seed)
        regulators = self._ranks[: len(problem.regulators)]
        self._samples = len(problem.expression)
        self._estimator, self._centred = Estimator(regulators), regulators - (self._samples - 1) / 2

    def information(self, targets: slice) -> NDArray[np.float64]:
        return self._estimator.against(self._ranks[targets])

    def spearman(self, targets: slice) -> NDArray[np.float64]:
        # These sums of quarters are exact, so nothing depends on the order in which BLAS adds.
        products = (self._ranks[targets] - (self._samples - 1) / 2) @ self._centred.T
        return products * (12 / (self._samples**3 - self._samples))


def q_values(problem: Problem, edges: NDArray[np.int64], threads: int) -> NDArray[np.float64]:
    """Benjamini-Hochberg q of the `edges` (as in a `Tally`) among all the problem's pairs."""
    count, samples, cohort = len(problem.regulators), len(problem.expression), AllSamples(problem)
    spearman_p = rank_correlation_p(np.arange(GRADES) / GRADES, samples)
    steps = np.linspace(0, np.log(samples), 4 * GRADES)
    null_p = information_p(steps, null_information(samples, threads))
    grade_of_step = np.searchsorted(-spearman_p, -null_p, side="right") - 1

    def grade(part: slice) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        monotone = np.minimum(np.abs(cohort.spearman(part)) * GRADES, GRADES - 1).astype(np.intp)
        grades = np.maximum(monotone, grade_of_step[(cohort.information(part) / steps[1]).astype(np.intp)])
        first, last = np.searchsorted(edges, [part.start * count, part.stop * count])
        tested = problem.groups[part, None] != problem.groups[:count]
        tally = np.bincount(grades[tested], minlength=GRADES).astype(np.int32)
        return tally, grades.ravel()[edges[first:last] - part.start * count]

    graded = thread_map(grade, blocks(len(problem.genes), BLOCK), threads, "tests on all samples")
    tallies, grades = zip(*graded, strict=True)
    as_good = np.cumsum(np.sum(tallies, axis=0)[::-1])[::-1]
    q = np.minimum.accumulate(np.minimum(2 * spearman_p * problem.pairs / np.maximum(as_good, 1), 1))
    return q[np.concatenate(grades)]


def null_information(samples: int, threads: int = 1) -> NDArray[np.float64]:
    """The sorted mutual information of independent pairs, which depends on nothing but their length."""
    ordered = np.tile(np.arange(samples, dtype=np.uint16), (2, NULL_GENES, 1))
    first, second = np.random.default_rng(0).permuted(ordered, axis=2)
    estimator = Estimator(first)
    parts = thread_map(lambda part: estimator.against(second[part]), blocks(NULL_GENES, BLOCK), threads)
    return np.sort(np.concatenate(parts), axis=None)


def information_p(nats: NDArray[np.float64], null: NDArray[np.float64]) -> NDArray[np.float64]:
    """The share of `null` at or above `nats`, continued beyond its top hundred as an exponential tail."""
    share = (len(null) - np.searchsorted(null, nats - 1e-9)) / len(null)
    start = null[-100]
    tail = null[-len(null) // 1000 :]
    beyond = np.mean(null >= start) * np.exp(-np.maximum(nats - start, 0) / (tail.mean() - tail[0]))
    return np.where(nats > start, beyond, share)
