"""Stepwise linear regression by AIC, in both directions from the full model, as R's `step`."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pancanet.stats.tails import t_log_p

COLLINEAR = 1e-10


@dataclass(frozen=True)
class Selection:
    terms: pd.DataFrame
    """The selected predictors' estimate, se, t and p."""
    moves: list[str]
    aic: float
    rss: float


def stepwise(predictors: pd.DataFrame, response: pd.Series) -> Selection:
    """Drop or add the one predictor that lowers AIC most, until none does. There is always an intercept.

    The full model takes the predictors in order, but for those that earlier ones determine and those that
    would leave no residual degree of freedom.
    """
    values = np.column_stack([predictors, response.loc[predictors.index]]).astype(np.float64)
    values -= values.mean(axis=0)
    samples, count = predictors.shape
    swept = values.T @ values
    floor = COLLINEAR * swept.diagonal() + 1e-20
    inside = np.zeros(count, bool)

    def can_enter() -> np.ndarray:
        return ~inside & (swept.diagonal() > floor)[:count] & (inside.sum() < samples - 2)

    def aic(rss: np.ndarray, terms: np.ndarray) -> np.ndarray:
        return samples * np.log(np.maximum(rss, floor[-1]) / samples) + 2 * (terms + 1)

    for term in range(count):
        if can_enter()[term]:
            _toggle(swept, inside, term)
    moves = []
    while True:
        current = aic(swept[-1, -1], inside.sum())
        movable = np.flatnonzero(inside | can_enter())
        rss = swept[-1, -1] - swept[movable, -1] ** 2 / swept[movable, movable]
        after = aic(rss, inside.sum() + np.where(inside[movable], -1, 1))
        if after.min(initial=np.inf) >= current - 1e-9:
            break
        term = int(movable[after.argmin()])
        moves.append(f"{'-' if inside[term] else '+'}{predictors.columns[term]}")
        _toggle(swept, inside, term)

    freedom, left = samples - 1 - inside.sum(), max(swept[-1, -1], floor[-1])
    estimate, se = swept[:count, -1][inside], np.sqrt(-swept.diagonal()[:count][inside] * left / freedom)
    columns = {
        "estimate": estimate,
        "se": se,
        "t": estimate / se,
        "p": np.exp(t_log_p(estimate / se, freedom)),
    }
    return Selection(pd.DataFrame(columns, predictors.columns[inside]), moves, float(current), float(left))


def _toggle(swept: np.ndarray, inside: np.ndarray, term: int) -> None:
    """The sweep operator. It keeps the coefficients in the last column and the RSS in the last cell."""
    column, pivot = swept[:, term].copy(), swept[term, term]
    swept -= np.outer(column, column) / pivot
    swept[term] = swept[:, term] = column / abs(pivot)
    swept[term, term] = -1 / pivot
    inside[term] = ~inside[term]
