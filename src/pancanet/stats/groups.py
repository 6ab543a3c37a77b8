"""Tests between groups of samples, for every column of a samples × genes matrix at once.

Each returns one row per gene: `difference` (case minus control; with more groups, the range of the means),
`statistic`, `z`, `p` (two-sided), `log_p` (natural; sort by this, as `p` can underflow) and `q`
(Benjamini-Hochberg). Missing values are left out gene by gene, and a gene with too few values left to test
has NaN. A constant gene has p = 1.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pancanet.data.normalise import ranked
from pancanet.errors import InputError, some
from pancanet.stats.multiple import benjamini_hochberg
from pancanet.stats.tails import Floats, normal_log_p, t_log_p, z_of

# Differences and spreads below this share of a gene's level are rounding error.
ROUNDING = 1e-12


@dataclass(frozen=True)
class Moments:
    """What the classical tests need of each group. Arrays are groups × genes."""

    genes: pd.Index
    counts: Floats
    means: Floats
    squares: Floats

    @property
    def df(self) -> Floats:
        return np.maximum(self.counts - 1, 0).sum(axis=0)

    @property
    def difference(self) -> Floats:
        """The first group minus the second."""
        difference = self.means[0] - self.means[1]
        mean = ratio(np.nansum(self.counts * self.means, axis=0), self.counts.sum(axis=0))
        return np.where(np.abs(difference) <= ROUNDING * np.abs(mean), 0.0, difference)

    @property
    def unscaled_variance(self) -> Floats:
        """The variance of `difference`, over that of one value."""
        return ratio(1, self.counts[0]) + ratio(1, self.counts[1])


def ratio(above: ArrayLike, below: ArrayLike) -> Floats:
    """NaN wherever `below` is not positive."""
    return np.divide(above, np.where(np.greater(below, 0), below, np.nan))


def moments(**groups: pd.DataFrame) -> Moments:
    """Counts, means and sums of squares of the named groups, for the first group's genes."""
    genes = next(iter(groups.values())).columns
    rows = []
    for name, part in groups.items():
        values = group_values(name, part, genes)
        count, total = np.full(len(genes), float(len(values))), values.sum(axis=0)
        gaps = np.isnan(total).any()
        if gaps:
            count, total = count - np.isnan(values).sum(axis=0), np.nansum(values, axis=0)
        mean = ratio(total, count)
        centred = np.nan_to_num(values - mean) if gaps else values - mean
        # The floor keeps the statistic finite when two constant groups differ.
        floor = np.nan_to_num(ROUNDING * mean) ** 2 + 1e-100
        rows.append((count, mean, np.maximum(np.einsum("ij,ij->j", centred, centred), floor)))
    return Moments(genes, *np.stack(rows, axis=1))


def group_values(name: str, part: pd.DataFrame, genes: pd.Index) -> Floats:
    if len(part) < 2:
        has = f"only one sample, {part.index[0]}" if len(part) else "no sample"
        raise InputError(f"The group '{name}' has {has}. A comparison needs at least two in each group.")
    if not part.columns.equals(genes):
        absent = genes.difference(part.columns)
        if len(absent):
            raise InputError(f"The group '{name}' lacks {some(absent)}. Give every group the same genes.")
        part = part[genes]
    return part.to_numpy(np.float64)


def result_table(genes: pd.Index, difference: Floats, statistic: Floats, log_p: Floats) -> pd.DataFrame:
    """The columns that every test returns."""
    p = np.exp(log_p)
    columns = {"difference": difference, "statistic": statistic, "z": z_of(log_p, statistic)}
    return pd.DataFrame({**columns, "p": p, "log_p": log_p, "q": benjamini_hochberg(p)}, genes)


def t_table(genes: pd.Index, difference: Floats, its_variance: Floats, df: Floats) -> pd.DataFrame:
    t = difference / np.sqrt(its_variance)
    return result_table(genes, difference, t, t_log_p(t, df))


def welch_t(case: pd.DataFrame, control: pd.DataFrame) -> pd.DataFrame:
    """Welch's t, with a variance for each group."""
    fit = moments(case=case, control=control)
    errors = ratio(fit.squares, fit.counts * (fit.counts - 1))
    total = errors.sum(axis=0)
    return t_table(fit.genes, fit.difference, total, 1 / ratio((errors / total) ** 2, fit.counts - 1).sum(0))


def paired_t(case: pd.DataFrame, control: pd.DataFrame) -> pd.DataFrame:
    """The paired t. Rows with the same label are a pair, as in `Cohort.pairs`."""
    unpaired = case.index.symmetric_difference(control.index)
    if len(unpaired):
        raise InputError(f"A paired test found no partner for {some(unpaired)}. Index both by patient.")
    fit = moments(pairs=case - group_values("control", control.loc[case.index], case.columns))
    return t_table(fit.genes, fit.means[0], ratio(ratio(fit.squares[0], fit.df), fit.counts[0]), fit.df)


def mann_whitney(case: pd.DataFrame, control: pd.DataFrame) -> pd.DataFrame:
    """The rank-sum test, by the normal approximation with corrections for ties and continuity.

    `statistic` is the case's U, `auc` is U over its maximum, and `difference` is between the medians.
    """
    genes = case.columns
    values = np.vstack([group_values("case", case, genes), group_values("control", control, genes)])
    both, is_case = pd.DataFrame(values, columns=genes), np.arange(len(values)) < len(case)
    shift = both[is_case].median() - both[~is_case].median()
    return rank_sum_test(ranked(both), is_case[:, None]).assign(difference=shift.to_numpy())


def rank_sum_test(ranks: pd.DataFrame, is_case: np.ndarray) -> pd.DataFrame:
    """`mann_whitney` from ranks, without its `difference`. Each column of `is_case` may choose other samples."""
    values = ranks.to_numpy()
    known = ~np.isnan(values)
    n, n_case = known.sum(axis=0), (known & is_case).sum(axis=0)
    centred = np.where(known, values - (n + 1) / 2, 0)
    pairs = np.where((n_case > 0) & (n > n_case), n_case * (n - n_case), np.nan)
    excess = np.einsum("ij,ij->j", centred, np.broadcast_to(is_case, centred.shape))
    # The ranks' own variance holds the correction for ties.
    spread = np.sqrt(ratio(pairs * np.einsum("ij,ij->j", centred, centred), n * (n - 1)))
    z = np.sign(excess) * np.maximum(np.abs(excess) - 0.5, 0) / np.maximum(spread, ROUNDING)
    u = excess + n_case * (n - n_case) / 2
    table = result_table(ranks.columns, np.full(len(n), np.nan), z, normal_log_p(z))
    return table.assign(statistic=u, auc=u / pairs)
