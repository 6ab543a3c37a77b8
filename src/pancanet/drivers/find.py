"""The regulators of a comparison, ranked, and their activity in each sample."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pancanet.drivers.comparison import design_for
from pancanet.drivers.damping import Scaled, Singles, damper, scaled
from pancanet.drivers.explain import best_first, directions, explained
from pancanet.drivers.regulons import Regulons, regulons_on
from pancanet.drivers.significance import activity_p
from pancanet.networks.network import check_expression
from pancanet.stats.design import Design
from pancanet.stats.linear_model import fit_model
from pancanet.stats.moderated_t import moderated
from pancanet.stats.multiple import benjamini_hochberg
from pancanet.stats.tails import Floats

FDR = 0.05
# Only components far above the median are damped, and a small study has none.
DAMPING = 30.0
FEWEST_SAMPLES = 3
_RANKING = "Finding drivers"


@dataclass(frozen=True)
class ActivityModel:
    """How activities are read from these samples. Made by `activity_model`."""

    samples: pd.Index
    data: Scaled
    regulons: Regulons
    damping: Singles

    @cached_property
    def activities(self) -> np.ndarray:
        """Samples × regulators."""
        return self.damping @ self.regulons.fit(self.data.values).T

    @cached_property
    def standardised(self) -> pd.DataFrame:
        """The same by name, each regulator with SD 1."""
        values = self.activities.astype(np.float64)
        return pd.DataFrame(
            values / np.maximum(values.std(axis=0), 1e-30), self.samples, self.regulons.about.index
        )


def activity_model(
    expression: pd.DataFrame,
    regulons: pd.DataFrame,
    purpose: str = "Activity",
    allowed_for: Floats | None = None,
) -> ActivityModel:
    """`purpose` names the analysis in messages. `allowed_for` is as for `scaled`."""
    check_expression(expression, FEWEST_SAMPLES, purpose, missing_ok=True)
    data = scaled(expression, allowed_for)
    return ActivityModel(
        expression.index, data, regulons_on(regulons, data.genes), damper(data.values, DAMPING)
    )


def find_drivers(
    expression: pd.DataFrame,
    group: pd.Series,
    regulons: pd.DataFrame,
    covariates: pd.DataFrame | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """A row for each regulator, best first: `score`, `direction`, `p`, `q`, `expression_q`, `hidden` and more.

    `group` is by sample: true for the case, numbers, or the names of three or more groups. A column of patients
    among the `covariates` makes the test paired. `regulons` is any network table.
    """
    return rank_drivers(expression, design_for(expression.index, group, covariates), regulons, seed)


def rank_drivers(
    expression: pd.DataFrame, design: Design, regulons: pd.DataFrame, seed: int = 0, fdr: float = FDR
) -> pd.DataFrame:
    """`find_drivers` for a design. `expression` has at least the design's samples."""
    rows = expression if expression.index.equals(design.samples) else expression.loc[design.samples]
    return _ranking(rows, design, activity_model(rows, regulons, _RANKING, design.covariate_basis), seed, fdr)


def drivers_and_activity(
    expression: pd.DataFrame, design: Design, regulons: pd.DataFrame, seed: int, fdr: float
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`rank_drivers` and `driver_activity`. Without covariates, one model serves both."""
    if design.covariate_basis.shape[1] > 1 or not expression.index.equals(design.samples):
        return rank_drivers(expression, design, regulons, seed, fdr), driver_activity(expression, regulons)
    fitted = activity_model(expression, regulons, _RANKING, design.covariate_basis)
    return _ranking(expression, design, fitted, seed, fdr), fitted.standardised


def _ranking(
    rows: pd.DataFrame, design: Design, fitted: ActivityModel, seed: int, fdr: float
) -> pd.DataFrame:
    data, model, damping, activities = fitted.data, fitted.regulons, fitted.damping, fitted.activities
    # Damping the contrast as well gives the direction that best tells the groups apart, as in a ridge regression.
    contrast = damping @ design.tested_basis
    signatures = (contrast.T @ damping).astype(np.float32) @ data.values
    length = max(np.linalg.norm(signatures - signatures.mean(axis=1, keepdims=True)), 1e-30)
    scores = activities.T @ contrast / length
    supported = (scores * (activities.T @ design.tested_basis)).sum(axis=1) > 0
    p = np.where(supported, activity_p(activities, design, seed), 1.0)
    table = pd.DataFrame(
        {
            "score": scores[:, 0] if design.signed else np.linalg.norm(scores, axis=1),
            "direction": directions(scores[:, 0]) if design.signed else _highest(activities, design),
            "p": p,
            "q": benjamini_hochberg(p),
        },
        model.about.index,
    )
    own = _own_expression(rows, data.genes, data.shifts, design, table.index)
    table = table.assign(**own, hidden=(table["q"] < fdr) & (own["expression_q"] >= fdr))
    return best_first(table.join([model.about, explained(model, signatures, scores)]))


def driver_activity(expression: pd.DataFrame, regulons: pd.DataFrame) -> pd.DataFrame:
    """Samples × regulators, each with mean 0 and SD 1: what `find_drivers` compares, before any covariate."""
    return activity_model(expression, regulons).standardised


def _highest(activities: np.ndarray, design: Design) -> np.ndarray:
    effects = np.linalg.lstsq(design.adjusted(design.tested), activities, rcond=None)[0]
    levels = np.vstack([effects, np.zeros(effects.shape[1])]).argmax(axis=0)
    return np.array([f"highest in {name}" for name in design.contrast.cat.categories])[levels]


def _own_expression(
    rows: pd.DataFrame, varying: pd.Index, shifts: np.ndarray, design: Design, regulators: pd.Index
) -> pd.DataFrame:
    """The moderated t of the regulators' own mRNA. It is unknown for a complex, and unchanged if constant."""
    measured = regulators.intersection(rows.columns[rows.notna().mean() >= 0.5])
    own = pd.DataFrame({"expression_change": 0.0, "expression_q": 1.0}, measured)
    if len(tested := measured.intersection(varying)):
        tests = moderated(fit_model(rows[tested].astype(float).sub(shifts, axis=0), design))
        own.loc[tested] = np.column_stack([tests["difference"], benjamini_hochberg(tests["p"])])
    return own.reindex(regulators)
