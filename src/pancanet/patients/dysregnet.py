"""DysRegNet: the edges whose target, in one patient, strays from what the controls predict."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from pancanet.errors import InputError, some
from pancanet.patients.calls import PatientNetworks
from pancanet.patients.covariates import Design, covariate_design
from pancanet.patients.edge_models import EdgeModels, EdgeTest, fit_edges
from pancanet.patients.template import Row, Template, check_share, lay_template

# The slope, the residual variance, and one sample to hold out.
BEYOND_COVARIATES = 3
SCENARIOS = ["suppressed activation", "amplified activation", "amplified repression", "suppressed repression"]


def dysregnet(
    controls: pd.DataFrame | None,
    cases: pd.DataFrame,
    network: pd.DataFrame,
    covariates: pd.DataFrame | None = None,
    direction: bool = True,
    as_published: bool = False,
    alpha: float = 0.01,
    min_r2: float | None = None,
    normality_alpha: float | None = None,
) -> PatientNetworks:
    """Fit target ~ regulator + covariates on the controls for each edge of `network`, and test each case.

    A call's score is the t of the prediction interval, at `alpha` with Bonferroni's correction over edges.
    `as_published` it is the residual's z, corrected over cases. Positive means above the prediction.

    controls: None tests each case against all the others.
    covariates: indexed by sample, for controls and cases. Columns that are not numbers are categories.
    direction: call only suppressed activation or repression. False calls all four scenarios.
    min_r2, normality_alpha: leave out edges that fit worse, or whose residuals fail a normality test.
    """
    check_share("DysRegNet's alpha", alpha)
    template = lay_template(network, controls, cases, "DysRegNet", 1 + BEYOND_COVARIATES)
    design = covariate_design(covariates, template, as_published)
    size = len(template.reference)
    _check_parameters(template, design)
    models, r2 = _fit_and_filter(template, design.values[:size], min_r2, normality_alpha)
    signs = np.where(models.slope < 0, -1, 1).astype(np.int8)
    tail = alpha / (len(cases) if as_published else len(signs)) / (1 if direction else 2)

    rows: dict[int, Row] = {}
    for columns, members in design.groups(np.arange(len(design.values))):
        values = design.values[:, columns]
        fitted = models if columns.all() else fit_edges(template, values[:size])
        for held_out, expression, first in ((True, template.reference, 0), (False, template.cases, size)):
            samples = members[(members < size) == held_out].tolist()
            if samples:
                critical = _critical_values(tail, fitted.freedom - held_out, as_published)
                test = EdgeTest(fitted, critical, signs if direction else None, as_published, held_out)
                rows |= {row: test(expression[row - first], values[row]) for row in samples}
    ordered = [rows[row] for row in range(len(rows))]

    residual_sd = np.sqrt(models.rss / models.freedom)
    fit = {
        "sign": signs,
        "slope": models.slope,
        "slope_se": residual_sd / np.sqrt(models.xx),
        "r2": r2,
        "residual_sd": residual_sd,
        "n": models.n.astype(np.int32),
        **{f"coef_{name}": row for name, row in design.in_own_units(models.coefficients()).items()},
    }
    if controls is None:
        return template.result(ordered, fit, [])
    return template.result(ordered[size:], fit, ordered[:size])


def scenarios(networks: PatientNetworks) -> pd.Categorical:
    """For each row of `networks.calls`, which of the four kinds of dysregulation it is."""
    represses = networks.edges["sign"].to_numpy()[networks.matrix.indices] < 0
    return pd.Categorical.from_codes(2 * represses.astype(np.int8) + (networks.matrix.data > 0), SCENARIOS)


def _check_parameters(template: Template, design: Design) -> None:
    size, needed = len(template.reference), len(design.names) + BEYOND_COVARIATES
    role = "controls" if template.has_controls else "cases"
    if size < needed:
        raise InputError(
            f"DysRegNet has {size} {role} for {len(design.names) + 1} parameters "
            f"({some(['the regulator', *design.names], 8)}) and needs at least {needed}. "
            f"Use fewer covariates or more {role}."
        )
    if np.linalg.matrix_rank(design.values[:size]) < len(design.names):
        template.warn(
            f"The covariates ({some(design.names[1:], 8)}) are collinear in the {role}, so their effects "
            "cannot be told apart. Consider leaving one out."
        )


def _fit_and_filter(
    template: Template, design: NDArray, min_r2: float | None, normality_alpha: float | None
) -> tuple[EdgeModels, NDArray]:
    def without(unwanted: NDArray, reason: str, warn: bool = False) -> EdgeModels:
        template.drop(unwanted, reason, warn=warn)
        return fit_edges(template, design) if unwanted.any() else models

    def explained() -> NDArray:
        unadjusted = models if design.shape[1] == 1 else fit_edges(template, design[:, :1])
        return 1 - models.rss / (unadjusted.rss + unadjusted.slope**2 * unadjusted.xx)

    models = fit_edges(template, design)
    models = without(~models.usable, "fit without any error or have too few complete samples", warn=True)
    if min_r2:
        check_share("DysRegNet's min_r2", min_r2)
        models = without(explained() < min_r2, f"have an R² below {min_r2}")
    if normality_alpha:
        check_share("DysRegNet's normality_alpha", normality_alpha)
        models = without(
            _normality(models) < normality_alpha, f"have non-normal residuals at p < {normality_alpha}"
        )
    return models, explained()


def _normality(models: EdgeModels) -> NDArray:
    from scipy.stats import normaltest

    if models.n.min() < 8:
        raise InputError(
            "The normality filter needs at least 8 samples for each edge. Unset normality_alpha."
        )
    p = np.empty(len(models.n))
    # scipy goes edge by edge when it must omit values, so edges of one size are packed instead.
    for size in np.unique(models.n):
        alike = np.flatnonzero(models.n == size)
        for edges in np.array_split(alike, 1 + len(alike) // 4096):
            residuals = models.residuals(edges).T
            p[edges] = normaltest(residuals[~np.isnan(residuals)].reshape(len(edges), -1), axis=1).pvalue
    return p


def _critical_values(tail: float, freedom: NDArray, as_published: bool) -> NDArray:
    if as_published:
        return np.full(len(freedom), -ndtri(tail))
    least = freedom.min()
    return -stdtrit(np.arange(least, freedom.max() + 1), tail)[(freedom - least).astype(np.intp)]
