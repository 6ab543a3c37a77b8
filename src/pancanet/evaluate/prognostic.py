"""Regulators whose activity goes with survival more than it does in rewired networks.

Where much of the transcriptome is prognostic, so is the mean of almost any genes, and a Cox model alone
would credit the regulator with it.
"""

from itertools import islice

import numpy as np
import pandas as pd

from pancanet.data.normalise import complete_genes, z_scores
from pancanet.evaluate.hazards import Adjustment, hazard_ratios
from pancanet.kernels import kernel
from pancanet.patients.activity import Regulons, measured_regulons, regulon_activity, standardise_columns
from pancanet.stats.cox import score_test
from pancanet.stats.multiple import benjamini_hochberg
from pancanet.stats.pooled_null import pooled_p

REWIRINGS = 100
# So many columns stay in the processor's cache for all genes, while rewirings of so many edges in all read them.
_COLUMNS_AT_ONCE, _EDGES_AT_ONCE = 128, 10_000_000
HIGHER_RISK, LOWER_RISK = "higher risk", "lower risk"


def usable_edges(network: pd.DataFrame, genes: pd.Index, min_targets: int) -> pd.DataFrame:
    """The edges to `genes`, of the regulators that have enough of them."""
    edges = network[network["target"].isin(genes)]
    return edges[edges.groupby("regulator")["target"].transform("size") >= min_targets]


def prognostic_regulators(
    network: pd.DataFrame, tumors: pd.DataFrame, adjustment: Adjustment, min_targets: int, seed: int = 0
) -> pd.DataFrame:
    """`hazard_ratios` of the activities, best first. p is the larger of `cox_p` and `rewired_p`.

    It is empty if no regulator has enough targets without a missing value.
    """
    complete = complete_genes(tumors).loc[adjustment.outcome.index]
    edges = usable_edges(network, complete.columns, min_targets)
    if edges.empty:
        return pd.DataFrame(columns=["direction", "hazard_ratio", "lower", "upper", "z", "p", "q"])
    regulons = measured_regulons(edges, complete.columns)
    scores = rewired_scores(complete, regulons, adjustment, seed)
    return beyond_rewired(regulon_activity(complete, regulons), scores, adjustment)


def beyond_rewired(activities: pd.DataFrame, scores: np.ndarray, adjustment: Adjustment) -> pd.DataFrame:
    """`scores` has each activity's link to survival: a row for them as they are, then one for each rewiring."""
    table, strengths = hazard_ratios(activities, adjustment), np.abs(scores)
    rewired_p = pd.Series(pooled_p(strengths[0], strengths[1:])[1], activities.columns)[table.index]
    p = np.maximum(table["p"], rewired_p)
    table = table.assign(cox_p=table["p"], rewired_p=rewired_p, p=p, q=benjamini_hochberg(p))
    table.insert(0, "direction", np.where(table["z"] > 0, HIGHER_RISK, LOWER_RISK))
    return table.sort_values(["p", "cox_p", "regulator"])


def rewired_scores(tumors: pd.DataFrame, regulons: Regulons, adjustment: Adjustment, seed: int) -> np.ndarray:
    """Cox's score statistic of each activity: a row for the network, then one for each rewiring.

    A rewiring deals the targets out again. Each regulator keeps its weights, and each gene its degree.
    """
    weights = regulons.weights.astype(np.float32)
    values = tumors.to_numpy(np.float64).T.copy()
    standardise_columns(values, tumors.index)
    values -= values.mean(axis=1, keepdims=True)
    parts = values.astype(np.float32) @ score_parts(adjustment)
    roots = np.pad(parts[:, 1:], ((0, 0), (0, -(parts.shape[1] - 1) % _COLUMNS_AT_ONCE)))
    random, scores = np.random.default_rng(seed), []
    dealt = (random.permutation(weights.indices) if row else weights.indices for row in range(1 + REWIRINGS))
    while batch := list(islice(dealt, max(_EDGES_AT_ONCE // weights.nnz, 1))):
        targets, squares = np.array(batch, np.uint32), np.zeros((len(batch), weights.shape[0]))
        for block in np.hsplit(roots, roots.shape[1] // _COLUMNS_AT_ONCE):
            _add_squares(weights.indptr.astype(np.uint64), weights.data, targets, block.ravel(), squares)
        sums = np.add.reduceat(parts[:, 0].copy()[targets] * weights.data, weights.indptr[:-1], axis=1)
        scores.append(sums / np.maximum(np.sqrt(squares), 1e-30))
    return np.concatenate(scores)


@kernel(fastmath={"reassoc", "contract"})
def _add_squares(
    starts: np.ndarray, weights: np.ndarray, targets: np.ndarray, block: np.ndarray, squares: np.ndarray
) -> None:
    """By rewiring and regulator: the squared length of the weighted sum of its targets' rows of the flat `block`."""
    total = np.empty(_COLUMNS_AT_ONCE, np.float32)
    for rewiring in range(len(targets)):
        for regulator in range(len(starts) - 1):
            total[:] = 0
            for edge in range(starts[regulator], starts[regulator + 1]):
                weight, row = weights[edge], targets[rewiring, edge] * np.uint32(_COLUMNS_AT_ONCE)
                for column in range(_COLUMNS_AT_ONCE):
                    total[column] += weight * block[row + np.uint32(column)]
            square = np.float32(0)
            for column in range(_COLUMNS_AT_ONCE):
                square += total[column] * total[column]
            squares[rewiring, regulator] += square


def score_parts(adjustment: Adjustment) -> np.ndarray:
    """A row for each patient: the residual of the Cox model without activity, then a root of their covariance."""
    return np.column_stack(score_test(*null_model(adjustment))).astype(np.float32)


def null_model(adjustment: Adjustment) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The covariates, times and events."""
    outcome = adjustment.outcome
    return z_scores(adjustment.design).to_numpy(), outcome["time"].to_numpy(), outcome["event"].to_numpy()
