"""Running a method on a cohort with the study's settings, and saving what it gives."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from pancanet.analyses.dysregnet.patients import Patients, patients_of
from pancanet.data.cohort import Cohort
from pancanet.data.io.files import write_table
from pancanet.errors import InputError
from pancanet.evaluate.dysregulated_regulators import (
    COLUMNS,
    cohort_regulators,
    regulator_shifts,
    rewired_calls,
)
from pancanet.patients.calls import PatientNetworks, untested_networks, write_calls
from pancanet.patients.dysregnet import dysregnet
from pancanet.patients.lioness import lioness
from pancanet.patients.ssn import ssn
from pancanet.study.settings import DysregnetModel, LionessSettings, PatientModel, SsnSettings


def fit(
    model: PatientModel, patients: Patients, template: pd.DataFrame, as_published: bool = False
) -> PatientNetworks:
    try:
        if isinstance(model, SsnSettings):
            return ssn(patients.controls, patients.cases, template, model.alpha, as_published)
        if isinstance(model, LionessSettings):
            return lioness(patients.cases, template, model.top)
        options = {name: getattr(model, name) for name in ("direction", "alpha", "min_r2", "normality_alpha")}
        samples = patients.controls, patients.cases
        return dysregnet(*samples, template, patients.covariates, as_published=as_published, **options)
    except InputError as error:
        raise InputError(f"Cohort {patients.id}: {error}") from error


def fit_cohort(
    model: PatientModel,
    cohort: Cohort,
    clinical: pd.DataFrame | None,
    template: pd.DataFrame,
    as_published: bool,
) -> tuple[Patients, PatientNetworks]:
    """Unless it is as published, on samples that are scaled for comparison. The template may be empty."""
    patients = patients_of(cohort if as_published else cohort.comparable, clinical, model)
    if template.empty:
        return patients, untested_networks(patients.cases.index)
    return patients, fit(model, patients, template, as_published)


def save(networks: PatientNetworks, calls: Path) -> None:
    """Write `calls` and the tables beside it."""
    write_calls(networks, calls)
    write_table(networks.network(), calls.with_name("network.tsv.gz"))
    for name, scores in (("regulator", networks.regulator_scores()), ("target", networks.target_scores())):
        write_table(scores.T.astype(np.float32), calls.with_name(f"{name}_scores.parquet"), few_values=True)
    write_table(networks.patients, calls.with_name("patients.tsv"))


def rank_regulators(
    model: PatientModel, patients: Patients, networks: PatientNetworks, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The regulators of `networks`, the most dysregulated first, and the patients' scores on rewired templates."""
    if networks.edges.empty:
        none = pd.DataFrame(columns=COLUMNS, index=pd.Index([], str, name="regulator"))
        return none, networks.regulator_scores()
    if isinstance(model, DysregnetModel):  # Random edges fit badly, so its filters would leave none.
        model = replace(model, min_r2=None, normality_alpha=None)
    rewired = rewired_calls(networks.edges, partial(fit, model, patients), seed)
    shifts = regulator_shifts(networks.edges, patients.cases, patients.reference)
    return cohort_regulators(networks, rewired, shifts), rewired.scores
