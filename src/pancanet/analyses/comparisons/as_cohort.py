"""A comparison as a cohort of its own, for the methods that set tumours against normals."""

from dataclasses import replace

import pandas as pd

from pancanet.analyses.comparisons.model import Model, own_model
from pancanet.data.cohort import NORMAL, TUMOR, Cohort
from pancanet.data.io.account import note
from pancanet.errors import InputError
from pancanet.stats.design import GROUPS, design_of
from pancanet.stats.linear_model import fit_model
from pancanet.study.definition import Comparison

IN_NEITHER = "in neither group"
"""Why the cohort's other samples are not in it, which is no cause for doubt."""


def compared_cohort(
    name: str, spec: Comparison, whole: Cohort, clinical: pd.DataFrame, mutations: pd.DataFrame
) -> Cohort:
    """Its cases take the place of the tumours, its controls that of the normals, and its pairs that of the patients."""
    try:
        model = own_model(spec, clinical, mutations, whole.every_sample)
        if model.numbers is not None or not model.design.signed:
            raise InputError(f"Its `methods` need cases and controls, and it has {model.description}.")
    except InputError as error:
        raise InputError(f"Comparison {name}: {error}") from error
    groups = model.groups.sort_index()
    patients = model.design.covariates[model.paired] if model.paired else clinical["patient"]
    conditions = groups.cat.codes.map({0: TUMOR, 1: NORMAL})
    samples = pd.DataFrame({"patient": patients[groups.index].astype(str), "condition": conditions})
    cohort = _without_covariates(replace(whole, unfiltered=whole.unfiltered.loc[groups.index]), model)
    case, control = groups.cat.categories
    note(
        name,
        "warning",
        f"its pages call the cases ({case}) tumours, and the controls ({control}) normals. It is {model.description}",
    )
    varies = cohort.expression.max() > cohort.expression.min()
    repeats = tuple(samples.index[samples.duplicated()])
    return replace(cohort, id=name, samples=samples, expressed=cohort.expressed[varies], repeats=repeats)


def _without_covariates(cohort: Cohort, model: Model) -> Cohort:
    """These methods have no design, so what `adjust` and `batch` explain beside the groups is subtracted."""
    terms = model.design.covariates.drop(columns=model.paired or [])
    terms = terms.loc[:, terms.nunique() > 1]
    if terms.empty:
        return cohort
    values = cohort.comparable.unfiltered
    for name in terms:
        others = terms.drop(columns=name).assign(**{GROUPS: model.groups})
        try:
            fit = fit_model(values, design_of(terms[name], others))
        except InputError:  # The other terms determine it, and so stand for it.
            terms = terms.drop(columns=name)
            continue
        centred = fit.design.tested - fit.design.tested.mean(axis=0)
        values = values - pd.DataFrame(centred @ fit.effects.T, fit.design.samples, values.columns)
    return replace(cohort.comparable, unfiltered=values.loc[cohort.unfiltered.index])
