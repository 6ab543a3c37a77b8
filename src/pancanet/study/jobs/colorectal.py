"""Upstream regulators of a prognostic signature, from a training cohort and an optional test cohort."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from pancanet.errors import InputError
from pancanet.study.definition import Colorectal, Series, Study
from pancanet.study.job import Job, Output, Result, Tables
from pancanet.study.jobs.aracne import bootstrap_parts, for_bootstraps
from pancanet.study.jobs.cohorts import clinical, expression
from pancanet.study.jobs.networks import Evaluate
from pancanet.study.jobs.sources import naming
from pancanet.study.method import Method

if TYPE_CHECKING:
    from pancanet.study.plan import Plan

Source = Series | tuple[Result, Result]
"""A GEO series, or a cohort's expression and clinical data."""


class Training(Job, rule="colorectal_training"):
    dataset = Output("colorectal/{training}/data/training", folder=True)
    regulators = Output("colorectal/{training}/data/regulators.tsv")

    def describe(self, plan: Plan, training: str) -> None:
        study, entry = plan.study, _entry(plan)
        self.source, self.naming = _source(plan, entry.training), naming(plan)
        self.regulator_file = entry.regulators or study.regulators[study.regulator_set()]
        self.settings = plan.settings.colorectal.aracne  # Only checked, before the long jobs.


class Signature(Job, rule="colorectal_signature"):
    signature = Output("colorectal/{training}/data/signature.tsv")
    test = Output("colorectal/{training}/data/test", folder=True)
    """Empty without a test cohort."""

    def describe(self, plan: Plan, training: str) -> None:
        entry = _entry(plan)
        self.training, self.file, self.naming = (
            Training.dataset(plan, training),
            entry.signature,
            naming(plan),
        )
        self.source = _source(plan, entry.test) if entry.test else None


class OnTraining(Job):
    def describe_training(self, plan: Plan, training: str) -> None:
        self.training, self.regulators = Training.dataset(plan, training), Training.regulators(plan, training)
        self.seed = plan.settings.seed


class Bootstraps(OnTraining, rule="colorectal_bootstraps"):
    edges = Output("colorectal/{training}/bootstraps/{part}.parquet", intermediate=True)

    def describe(self, plan: Plan, training: str, part: str) -> None:
        self.describe_training(plan, training)
        self.settings, self.part = for_bootstraps(plan.settings.colorectal.aracne), part
        # A bad signature stops the run before this job, but a new one does not rerun it.
        self.after = [Signature.signature(plan, training)]


class Consensus(OnTraining, rule="colorectal_network"):
    default = Output("colorectal/{training}/network.tsv.gz")
    published = Output("colorectal/{training}/published/network.tsv.gz")

    def describe(self, plan: Plan, training: str) -> None:
        self.describe_training(plan, training)
        self.settings = plan.settings.colorectal.aracne
        parts = bootstrap_parts(self.settings.bootstraps, plan.settings.colorectal.bootstraps_per_job)
        self.parts = [Bootstraps.edges(plan, training, part) for part in parts]


class Paper(OnTraining, rule="colorectal_figures"):
    tables = Tables("figures/colorectal")

    def describe(self, plan: Plan) -> None:
        entry, training = _entry(plan), _folder(plan)
        self.describe_training(plan, training)
        self.signature = Signature.signature(plan, training)
        self.test = Signature.test(plan, training) if entry.test else None
        self.default, self.published = Consensus.default(plan, training), Consensus.published(plan, training)
        self.settings = replace(plan.settings.colorectal, bootstraps_per_job=1)  # Which changes no result.
        self.claims, self.truth = entry.claims, entry.truth


def _entry(plan: Plan) -> Colorectal:
    if not plan.study.colorectal:
        raise InputError("The study has no `colorectal` entry. Add one, with a `signature` and `training`.")
    return plan.study.colorectal


def _source(plan: Plan, source: str | Series) -> Source:
    return (expression(plan, source), clinical(plan, source)) if isinstance(source, str) else source


def _on_series(study: Study) -> bool:
    return bool(study.colorectal and isinstance(study.colorectal.training, Series))


def _folder(plan: Plan) -> str:
    return "training" if _on_series(plan.study) else str(_entry(plan).training)


def _results(plan: Plan) -> list[Result]:
    return [Consensus.default(plan, _folder(plan)), Paper.tables.page(plan)]


def _of_cohort(plan: Plan, cohort: str) -> list[Result]:
    trains = plan.study.colorectal and plan.study.colorectal.training == cohort
    return [*_results(plan), Evaluate.tables.page(plan, "colorectal", cohort)] if trains else []


def _across(plan: Plan) -> list[Result]:
    return _results(plan) if _on_series(plan.study) else []


METHOD = Method(
    "colorectal",
    "Regulators of a prognostic signature",
    _of_cohort,
    _across,
    standalone=_on_series,
)
