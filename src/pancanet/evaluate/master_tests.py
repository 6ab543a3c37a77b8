"""Master regulators whose error rate holds on real tissue.

Fisher's test takes a regulator's targets as independent. They are co-expressed, so they enter any signature
together, even that of a random split of the samples. Each test here therefore asks the samples too, and
a regulator's p is the larger of the two: it must beat random genes, and random splits.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from pancanet.data.normalise import inverse_normal, z_scores
from pancanet.evaluate.master_regulators import agreement, master_regulators
from pancanet.patients.activity import Regulons, measured_regulons, regulon_activity
from pancanet.stats.design import Design
from pancanet.stats.linear_model import Fit, fit_model, fit_two
from pancanet.stats.overlap import log_overlap_p, with_second_test
from pancanet.stats.pooled_null import discrete_q
from pancanet.stats.tails import Floats, f_log_p, t_log_p, z_of

UP, DOWN, NO_DIRECTION = "up", "down", "differs"
# With this many, a regulator that no split matches reaches q = 0.025 on its own.
SPLITS_PER_REGULATOR = 40
LEAST_SPLITS = 4000
SPLITS_AT_ONCE = 250
SMALLEST_GROUP = 0.1


@dataclass(frozen=True)
class Contrast:
    """Groups of samples or a slope, and the genes that go with them."""

    scores: pd.DataFrame
    """Samples × genes, from `normal_scores`."""
    is_case: np.ndarray
    """The first group, or the upper half of a slope."""
    signature: pd.DataFrame
    """By gene, with its `difference`: case less control."""
    design: Design | None = None
    """The whole model, if it is more than two plain groups."""

    def fit(self, values: pd.DataFrame) -> Fit:
        if self.design is None:
            return fit_two(values[self.is_case], values[~self.is_case])
        return fit_model(values, self.design)

    @cached_property
    def differences(self) -> pd.Series:
        """Of each gene's scores."""
        return pd.Series(self.fit(self.scores).difference, self.scores.columns)

    def shifts(self, regulons: Regulons, genes: pd.Index) -> pd.DataFrame:
        """The `difference` and the t or F `statistic` of each regulon's weighted mean over `genes`.

        The mean is one value a sample, so the targets' co-expression is in its standard error.
        """
        means = regulon_activity(self.scores[genes], regulons, standardise=False)
        tests = self.fit(means).plain_tests()
        return tests[["difference", "statistic"]].fillna(0)

    @property
    def signed(self) -> bool:
        return self.design is None or self.design.signed

    def log_p(self, statistic: pd.Series, share: pd.Series | float = 1) -> Floats:
        """Of a statistic from `shifts`, had the difference been only this `share` of what it is."""
        if self.design is None or self.signed:
            return t_log_p(statistic * share, self.freedom)
        return f_log_p(statistic * share**2, self.design.tested.shape[1], self.freedom)

    @property
    def freedom(self) -> int:
        return len(self.is_case) - 2 if self.design is None else self.design.df


def normal_scores(expression: pd.DataFrame) -> pd.DataFrame:
    """Each gene's ranks on a normal scale, so that no outlier carries a small group. Missing values are 0."""
    return inverse_normal(expression).fillna(0)


def contrast_masters(network: pd.DataFrame, contrast: Contrast) -> pd.DataFrame:
    """By regulator, best first. `score` is signed: above 0 if the regulator is more active in the cases.

    Among three or more groups it has no sign, and no direction.

    The samples' test is whether the targets, each in the direction of its edge, differ between the groups
    by more than the network's average target does. The table is empty if no target is in the signature.
    """
    # The network's own targets are the universe: a method that models only some genes earns nothing by it.
    universe = contrast.scores.columns.intersection(network["target"].unique())
    if universe.intersection(contrast.signature.index).empty:
        columns = {"direction": str, "score": float, "p": float, "q": float}
        return pd.DataFrame(index=pd.Index([], name="regulator"), columns=list(columns)).astype(columns)
    table = master_regulators(network, contrast.signature.index, universe).set_index("regulator")
    regulons = measured_regulons(network.assign(weight=1.0), universe)
    shifts = contrast.shifts(regulons, universe)
    average = contrast.differences[universe].abs().mean()
    beyond_average = (1 - average / shifts["difference"].abs()).clip(lower=0).fillna(0)
    log_p = pd.Series(contrast.log_p(shifts["statistic"], beyond_average), shifts.index)
    if not contrast.signed:
        return _judged(table, log_p, shifts["difference"]).assign(direction=NO_DIRECTION)
    table.insert(2, "agreement", agreement(network, contrast.signature["difference"]))
    return _judged(table, log_p, shifts["difference"])


class RandomSplits:
    """How many of each regulator's targets are among the `size` genes that differ most in random splits."""

    def __init__(self, network: pd.DataFrame, expression: pd.DataFrame, size: int, seed: int = 0) -> None:
        self.network, self.genes, self.size = network, expression.columns, size
        regulons = measured_regulons(network.assign(weight=1.0, sign=1), self.genes)
        self.regulators, count = regulons.regulators, len(regulons.regulators)
        targeted = csr_array(regulons.weights.T).astype(np.int32)
        scaled, random = z_scores(expression).to_numpy(np.float32), np.random.default_rng(seed)
        batches = max(LEAST_SPLITS, SPLITS_PER_REGULATOR * count) // SPLITS_AT_ONCE
        self.splits = batches * SPLITS_AT_ONCE
        exactly = np.zeros((count, size + 1), np.int64)
        for _ in range(batches):
            overlaps = (split_signatures(scaled, size, random) @ targeted).tocoo()
            np.add.at(exactly, (overlaps.col, overlaps.data), 1)
        # The signature to be tested counts as one more split, with every target that it could hold.
        sizes = regulons.sizes.to_numpy()
        exactly[np.arange(count), np.minimum(sizes, size)] += 1
        exactly[:, 0] = self.splits + 1 - exactly.sum(axis=1)
        chances = exactly / (self.splits + 1)
        self._log_p = np.log(np.clip(chances[:, ::-1].cumsum(axis=1)[:, ::-1], 1 / (self.splits + 1), 1))
        rows, overlaps = np.nonzero(exactly)
        fisher = log_overlap_p(overlaps, sizes[rows], size, len(self.genes))
        self._null = np.exp(np.maximum(self._log_p[rows, overlaps], fisher)), chances[rows, overlaps]

    def masters(self, signature: pd.Series) -> pd.DataFrame:
        """As `contrast_masters`, for `size` measured genes that come with their signs but not their samples.

        `score` is above 0 if a rise in the regulator moves most of its signature targets with their signs.
        """
        if len(signature) != self.size:
            raise ValueError(f"The splits gave signatures of {self.size} genes, not {len(signature)}.")
        table = master_regulators(self.network, signature.index, self.genes).set_index("regulator")
        log_p = pd.Series(
            self._log_p[self.regulators.get_indexer(table.index), table["overlap"]], table.index
        )
        table.insert(2, "agreement", agreement(self.network, signature))
        table = _judged(table, log_p, table["agreement"].fillna(0.5) - 0.5)
        return table.assign(q=discrete_q(table["p"].to_numpy(), *self._null))


def split_signatures(scaled: np.ndarray, size: int, random: np.random.Generator) -> csr_array:
    """Splits × genes. With z-scores, a group's sum orders the genes as Student's t does."""
    samples, genes = scaled.shape
    cases = random.integers(max(2, int(SMALLEST_GROUP * samples)), samples // 2 + 1, (SPLITS_AT_ONCE, 1))
    members = random.permuted(np.arange(samples) < cases, axis=1)
    top = np.argpartition(np.abs(members.astype(np.float32) @ scaled), -size, axis=1)[:, -size:]
    starts = np.arange(SPLITS_AT_ONCE + 1) * size
    return csr_array((np.ones(top.size, np.int32), top.ravel(), starts), (SPLITS_AT_ONCE, genes))


def _judged(fisher: pd.DataFrame, split_log_p: pd.Series, leaning: pd.Series) -> pd.DataFrame:
    """Fisher's table, with p and q that hold for both tests, and a direction."""
    table = with_second_test(fisher, split_log_p[fisher.index], "split_p")
    table.insert(0, "direction", direction_of(leaning[fisher.index]))
    table.insert(1, "score", z_of(table["log10_p"] * np.log(10), leaning[fisher.index]) + 0.0)  # Not -0.
    return table.sort_values(["log10_p", "fisher_p", "regulator"])


def direction_of(signed: Iterable[float]) -> np.ndarray:
    values = np.fromiter(signed, float)
    return np.select([values > 0, values < 0], [UP, DOWN], "")
