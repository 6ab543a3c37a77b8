"""Thousands of Cox models at once: one for each feature, all with the same covariates."""

import numpy as np
from scipy.linalg.lapack import dpstrf
from scipy.sparse import csr_array

BATCH = 64
MOST_STEPS = 60


def cox_each(
    features: np.ndarray, covariates: np.ndarray, time: np.ndarray, event: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The log hazard ratio and its standard error for each column of `features`. Ties as Efron's.

    Rows are patients, and columns should be on a scale near 1.
    """
    order, died, risk_sets, shared, start = _covariate_model(covariates, time, event)
    estimates, errors = np.empty((2, features.shape[1]))
    for first in range(0, features.shape[1], BATCH):
        own = features[order, first : first + BATCH].T[:, None]
        design = np.concatenate([own, np.broadcast_to(shared, (len(own), *shared.shape))], axis=1)
        coefficients, information = _newton(
            design, died, risk_sets, np.tile(np.r_[0, start[0]], (len(own), 1))
        )
        estimates[first : first + BATCH] = coefficients[:, 0]
        errors[first : first + BATCH] = np.sqrt(np.linalg.inv(information)[:, 0, 0])
    return estimates, errors


def score_test(covariates: np.ndarray, time: np.ndarray, event: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`residuals` and `root`, such that any feature x has the score statistic x @ residuals / ‖x @ root‖.

    Both parts are linear in x, so sums of features need no fit of their own.
    """
    order, died, risk_sets, shared, start = _covariate_model(covariates, time, event)
    count = len(order)
    design = np.vstack([np.eye(count)[:, order], shared])
    _, (gradient,), (information,) = _derivatives(
        design[None], died, risk_sets, np.r_[np.zeros(count), start[0]][None]
    )
    across = information[count:, :count]
    left = information[:count, :count] - across.T @ np.linalg.solve(information[count:, count:], across)
    triangle, pivots, rank, _ = dpstrf(left, lower=1)  # Cholesky's factor, which may be singular.
    root = np.zeros((count, count))
    root[pivots - 1, :rank] = np.tril(triangle)[:, :rank]
    return gradient[:count], root


def cox_residuals(covariates: np.ndarray, time: np.ndarray, event: np.ndarray) -> np.ndarray:
    """Those of `score_test` alone, which are much quicker: each patient's event, less what was expected."""
    order, died, risk_sets, shared, start = _covariate_model(covariates, time, event)
    return (died - _hazards(start @ shared, risk_sets)[-1][0])[np.argsort(order)]


def _covariate_model(
    covariates: np.ndarray, time: np.ndarray, event: np.ndarray
) -> tuple[np.ndarray, np.ndarray, csr_array, np.ndarray, np.ndarray]:
    """The rows' order; in it who died, the risk sets and the covariates; and their coefficients."""
    # Latest first, and censored before events: then every risk set is a prefix of the rows.
    order = np.lexsort((event, -time))
    died = event[order].astype(bool)
    shared, risk_sets = covariates[order].T, _risk_sets(time[order], died)
    start = _newton(shared[None], died, risk_sets, np.zeros((1, len(shared))))[0]
    return order, died, risk_sets, shared, start


def _risk_sets(time: np.ndarray, died: np.ndarray) -> csr_array:
    """Events × rows: from running sums over the rows to each event's sum over its risk set."""
    rows = np.flatnonzero(died)
    _, first, tie, tied = np.unique(-time[rows], return_index=True, return_inverse=True, return_counts=True)
    begin, size = rows[first][tie], tied[tie]
    gone = (rows - begin) / size
    weights = np.r_[1 - gone, gone * (begin > 0)]
    places = (np.tile(np.arange(len(rows)), 2), np.r_[begin + size - 1, np.maximum(begin - 1, 0)])
    return csr_array((weights, places), shape=(len(rows), len(time)))


def _newton(
    design: np.ndarray, died: np.ndarray, risk_sets: csr_array, coefficients: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Maximise each model's partial likelihood. `design` is models × terms × rows."""
    likelihood, gradient, information = _derivatives(design, died, risk_sets, coefficients)
    stride = np.ones(len(design))
    for _ in range(MOST_STEPS):
        step = np.linalg.solve(information, gradient[..., None])[..., 0]
        moving = np.flatnonzero((step * gradient).sum(axis=1) > 1e-11)
        if not len(moving):
            break
        trial = coefficients[moving] + stride[moving, None] * step[moving]
        new = _derivatives(design[moving], died, risk_sets, trial)
        better = new[0] >= likelihood[moving] - 1e-10
        stride[moving] = np.where(better, 1, stride[moving] / 2)
        for kept, value in zip((coefficients, likelihood, gradient, information), (trial, *new), strict=True):
            kept[moving[better]] = value[better]
    return coefficients, information


def _hazards(linear: np.ndarray, risk_sets: csr_array) -> tuple[np.ndarray, ...]:
    """By model: the log hazards and the hazards below their highest, each risk set's total, the expected events."""
    linear = np.maximum(linear - linear.max(axis=1, keepdims=True), -300)
    hazard = np.exp(linear)
    totals = hazard.cumsum(axis=1) @ risk_sets.T
    return linear, hazard, totals, hazard * ((1 / totals) @ risk_sets)[:, ::-1].cumsum(axis=1)[:, ::-1]


def _derivatives(
    design: np.ndarray, died: np.ndarray, risk_sets: csr_array, coefficients: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    models, terms, rows = design.shape
    linear, hazard, totals, expected = _hazards((coefficients[:, None] @ design)[:, 0], risk_sets)
    sums = (design * hazard[:, None]).cumsum(axis=2).reshape(models * terms, rows) @ risk_sets.T
    means = sums.reshape(models, terms, totals.shape[1]) / totals[:, None]
    likelihood = linear @ died - np.log(totals).sum(axis=1)
    gradient = (design @ (died - expected)[..., None])[..., 0]
    information = (design * expected[:, None]) @ design.mT - means @ means.mT
    # The ridge keeps a term that the data cannot determine from making the matrix singular.
    return likelihood, gradient, information + 1e-9 * np.eye(terms)
