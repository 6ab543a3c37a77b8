"""Whether a target's dysregulation goes with its promoter's methylation, or with mutated regulators.

A tumour with many calls has more on every target, and one with many mutations has more in every regulator. So by
default a tumour is only compared with others that have about as many calls, or mutations.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from pancanet.data.normalise import ranked
from pancanet.stats.groups import rank_sum_test, t_table
from pancanet.stats.mixed_models import MixedFit, group_sums, linear_mixed_model, logistic_mixed_model
from pancanet.stats.multiple import benjamini_hochberg
from pancanet.stats.stratified import bands_of, stratified_rank_p
from pancanet.stats.tails import Floats

MIN_PATIENTS, MOST_BANDS, SHUFFLES = 10, 50, 999
MIN_MUTATED, FDR = 7, 0.05
MIN_BURDEN = 5
"""With fewer mutations in the median tumour, a table lists chosen genes and tells nothing of the others."""


@dataclass(frozen=True)
class Association:
    local: pd.DataFrame
    """A row for each target tested whose score varies, the most significant first, with `p` and `q`."""
    overall: MixedFit
    """All targets together, with a random intercept for each. It takes a patient's targets as independent, so its
    own p is far too small."""
    overall_p: float
    """The p of a rise over all targets, from shuffling whole patients within their bands."""
    patients: int
    tested: int
    """The targets with enough data, including those that are never or always called."""

    def summary(self, fdr: float = FDR) -> dict[str, float]:
        significant = int((self.local["q"] <= fdr).sum())
        return {
            "patients": self.patients,
            "tested": self.tested,
            "significant": significant,
            "share": significant / self.tested,
            "rows": self.overall.rows,
            "slope": self.overall.slope,
            "log10_p": self.overall.log10_p,
            "shuffled_p": self.overall_p,
        }


def methylation_association(
    scores: pd.DataFrame, methylation: pd.DataFrame, calls: pd.Series, as_published: bool = False
) -> Association | None:
    """methylation ~ score, both samples × genes. `calls` are each sample's in all.

    None if fewer than two targets can be tested. Where one patient has a score, the published t-test only asks
    whether their methylation is an outlier, as it often is. So by default p is from their ranks.
    """
    scores, methylation = scores.align(methylation, join="inner")
    sums = group_sums(methylation, scores)
    enough = sums.n >= MIN_PATIENTS
    tested = sums.varies() & enough
    if tested.sum() < 2:
        return None
    x, y = scores.loc[:, tested], methylation.loc[:, tested]
    bands = bands_of(calls[scores.index], MOST_BANDS)
    n, xx, xy, yy = (column[tested] for column in (sums.n, sums.xx, sums.xy, sums.yy))
    variance = np.maximum(yy - xy * xy / xx, 1e-15 * yy) / (n - 2) / xx
    local = t_table(x.columns.rename("target"), xy / xx, variance, n - 2).assign(slope=xy / xx, patients=n)
    if not as_published:
        local = local.assign(**_rank_test(x, y, bands))
    local = local.sort_values("log_p")[["patients", "slope", "p", "q"]]
    return Association(
        local, linear_mixed_model(sums), _overall_p(x, y, bands), len(scores), int(enough.sum())
    )


def _rank_test(x: pd.DataFrame, y: pd.DataFrame, bands: pd.Series) -> dict[str, Floats]:
    p = np.clip(2 * np.minimum(*stratified_rank_p(x, y, bands)), np.finfo(float).tiny, 1)
    return {"p": p, "log_p": np.log(p), "q": benjamini_hochberg(p)}


def _overall_p(x: pd.DataFrame, y: pd.DataFrame, bands: pd.Series) -> float:
    """Of the sum over the targets of x times y, which is what the mixed model's slope rests on."""
    order = np.argsort(bands.to_numpy())
    first, second = (table.to_numpy(np.float32)[order] for table in (x, y))
    products = (
        np.nan_to_num(first - np.nanmean(first, axis=0))
        @ np.nan_to_num(second - np.nanmean(second, axis=0)).T
    )
    places = bands.fillna(np.inf).to_numpy()[order] + np.random.default_rng(0).random((SHUFFLES, len(order)))
    partners = np.vstack([np.arange(len(order)), np.argsort(places, axis=1, kind="stable")])
    totals = products[np.arange(len(order)), partners].sum(axis=1, dtype=np.float64)
    return float((totals >= totals[0]).mean())


def shuffled_methylation(
    scores: pd.DataFrame, methylation: pd.DataFrame, times: int, seed: int = 0
) -> pd.DataFrame:
    """The mixed model's z and log10 p on shuffled scores.

    Shuffling each target on its own also removes what a patient's targets have in common, which the model
    ignores. Shuffling whole patients keeps that, and is the fair null.
    """
    x, y = (part.to_numpy(np.float64) for part in scores.align(methylation, join="inner"))
    rng = np.random.default_rng(seed)
    rows = []
    for shuffled, shuffle in (("each target", rng.permuted), ("whole patients", rng.permutation)):
        fits = (linear_mixed_model(group_sums(y, shuffle(x, axis=0))) for _ in range(times))
        rows += [(shuffled, fit.z, fit.log10_p) for fit in fits]
    return pd.DataFrame(rows, columns=["shuffled", "z", "log10_p"])


def mutated_regulators(edges: pd.DataFrame, mutations: pd.DataFrame, samples: pd.Index) -> pd.DataFrame:
    """Samples × targets: whether `mutations` (sample, gene) hit any of the target's regulators."""
    regulator, regulators = pd.factorize(edges["regulator"])
    target, targets = pd.factorize(edges["target"], sort=True)
    row, column = samples.get_indexer(mutations["sample"]), regulators.get_indexer(mutations["gene"])
    known = (row >= 0) & (column >= 0)
    hits = csr_array(
        (np.ones(known.sum(), bool), (row[known], column[known])), (len(samples), len(regulators))
    )
    regulates = csr_array((np.ones(len(edges), bool), (regulator, target)))
    return pd.DataFrame((hits @ regulates).toarray(), samples, targets.rename("target"))


def mutation_association(
    scores: pd.DataFrame,
    edges: pd.DataFrame,
    mutations: pd.DataFrame,
    min_mutated: int = MIN_MUTATED,
    as_published: bool = False,
) -> Association | None:
    """Each target's score in patients with and without a mutated regulator, and mutated ~ score over all.

    `scores` holds only sequenced samples. None if fewer than two targets can be tested. `as_published`, p is
    from the normal approximation, even for a score that few patients have.
    """
    mutated = mutated_regulators(edges, mutations, scores.index)[scores.columns]
    count, enough, tested = _testable(scores, mutated, min_mutated)
    if tested.sum() < 2:
        return None
    x, y = scores.loc[:, tested], mutated.loc[:, tested]
    local = rank_sum_test(ranked(x), y.to_numpy()).assign(mutated=count[tested])
    burden = mutations["sample"].value_counts().reindex(scores.index, fill_value=0)
    bands = bands_of(burden, MOST_BANDS if burden.median() >= MIN_BURDEN else 1)
    if not as_published:
        local = local.assign(**_rank_test(x, y, bands))
    frequency = mutations[mutations["sample"].isin(scores.index)].groupby("gene")["sample"].nunique()
    by_frequency = edges.assign(hits=edges["regulator"].map(frequency)).sort_values(
        "hits", ascending=False, kind="stable"
    )
    local["most_mutated_regulator"] = by_frequency.groupby("target")["regulator"].first()
    local = local.sort_values("log_p")[["most_mutated_regulator", "mutated", "auc", "p", "q"]]
    return Association(
        local.rename_axis("target"),
        linear_mixed_model(group_sums(mutated, scores)),
        _overall_p(x, y, bands),
        len(scores),
        int(enough.sum()),
    )


def _testable(scores: pd.DataFrame, mutated: pd.DataFrame, least: int) -> tuple[np.ndarray, ...]:
    """By target: its mutated patients, whether they and the others are enough, and whether its score varies too."""
    values = scores.to_numpy()
    known = ~np.isnan(values)
    count = (known & mutated.to_numpy()).sum(axis=0)
    enough = np.minimum(count, known.sum(axis=0) - count) >= max(least, 1)
    highest, lowest = np.fmax.reduce(values, initial=-np.inf), np.fmin.reduce(values, initial=np.inf)
    return count, enough, enough & (highest > lowest)


def mutation_links(
    scores: pd.DataFrame, edges: pd.DataFrame, mutations: pd.DataFrame, orders: Iterable[np.ndarray]
) -> Iterator[int]:
    """How many targets `mutation_association` calls as published, with the scores' rows in each of the `orders`."""
    ranks, mutated = ranked(scores), mutated_regulators(edges, mutations, scores.index)[scores.columns]
    for order in orders:
        theirs = mutated.iloc[np.argsort(order)]  # The same pairs, and far fewer bytes to move.
        if (tested := _testable(scores, theirs, MIN_MUTATED)[2]).sum() >= 2:
            q = rank_sum_test(ranks.loc[:, tested], theirs.loc[:, tested].to_numpy())["q"]
            yield int((q <= FDR).sum())


def logistic_mutation_fit(scores: pd.DataFrame, edges: pd.DataFrame, mutations: pd.DataFrame) -> MixedFit:
    """`mutation_association`'s overall model with a logistic link, which suits a yes-or-no response."""
    return logistic_mixed_model(mutated_regulators(edges, mutations, scores.index)[scores.columns], scores)
