"""A network for each patient by DysRegNet, SSN and LIONESS, and the paper that compares them.

Each template has a job of its own, as one can be added later or lost with its download.
"""

from __future__ import annotations

import csv
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from pancanet.data.samples.names import tumor_of
from pancanet.errors import InputError
from pancanet.study.job import Job, Output, Outputs, Result, Tables
from pancanet.study.jobs.cohorts import CheckCohort, JoinClinical, MarkPurity, clinical, expression, layers
from pancanet.study.jobs.drivers import RankCohort
from pancanet.study.jobs.genie3 import shared_cohorts, template
from pancanet.study.jobs.references import references
from pancanet.study.method import Method, against_normals
from pancanet.study.records import narrowed
from pancanet.study.settings import DysregnetModel, PatientModel

if TYPE_CHECKING:
    from pancanet.study.plan import Plan

RIVALS = ("ssn", "lioness")
_FILES = ["calls.parquet", "edges.parquet", "samples.json", "patients.tsv", "network.tsv.gz"]
_FILES += ["regulator_scores.parquet", "target_scores.parquet"]


def _files(folder: str, *forms: str) -> Outputs:
    return Outputs({form + name: f"{folder}/{form}{name}" for form in ("", *forms) for name in _FILES})


@dataclass(frozen=True)
class Calls:
    """A method's calls on one template, in one form. `read_calls(file)` also reads the two files `beside` it."""

    template: str
    published: bool
    file: Result
    beside: list[Result]


@dataclass(frozen=True)
class CohortFiles:
    expression: Result
    clinical: Result
    mutations: Result
    methylation: Result | None


class Fit(Job):
    """One method on one template, in each of its forms."""

    files: ClassVar[Outputs]

    @classmethod
    def accepts(cls, plan: Plan) -> Mapping[str, Collection[str]]:
        return {"method": RIVALS, "template": templates(plan)[1:]}

    def describe_fit(self, plan: Plan, method: str, cohort: str, name: str) -> None:
        self.cohort, self.model, self.template = expression(plan, cohort), model(plan, method), name
        self.clinical = clinical(plan, cohort) if method == "dysregnet" else None
        self.forms = {form: template(plan, cohort, name, form) for form in _forms(method) if has(plan, name)}
        """The template's table, by whether the fit is as published."""


class RankingFit(Fit):
    """On the default template, whose regulators are ranked."""

    regulators: ClassVar[Output]
    rewired_scores: ClassVar[Output]

    def describe(self, plan: Plan, method: str, cohort: str) -> None:
        self.describe_fit(plan, method, cohort, plan.settings.dysregnet.template)
        self.purity, self.seed = MarkPurity.marks(plan, cohort), plan.settings.seed


class DysregnetFit(RankingFit, rule="dysregnet_fit", script="patient_networks"):
    files = _files("dysregnet/{cohort}", "published/")
    regulators = Output("dysregnet/{cohort}/regulators.tsv")
    rewired_scores = Output("dysregnet/{cohort}/rewired_scores.parquet")

    def describe(self, plan: Plan, cohort: str) -> None:  # type: ignore[override]
        super().describe(plan, "dysregnet", cohort)


class DysregnetTemplate(Fit, rule="dysregnet_template", script="patient_networks"):
    files = _files("dysregnet/{cohort}/{template}", "published/")

    def describe(self, plan: Plan, cohort: str, template: str) -> None:
        self.describe_fit(plan, "dysregnet", cohort, template)


class CorrelationFit(RankingFit, rule="correlation_networks", script="patient_networks"):
    files = _files("{method}/{cohort}")
    regulators = Output("{method}/{cohort}/regulators.tsv")
    rewired_scores = Output("{method}/{cohort}/rewired_scores.parquet")


class CorrelationTemplate(Fit, rule="correlation_template", script="patient_networks"):
    files = _files("{method}/{cohort}/{template}")

    def describe(self, plan: Plan, method: str, cohort: str, template: str) -> None:
        self.describe_fit(plan, method, cohort, template)


class DysregnetPage(Job, rule="dysregnet_page"):
    tables = Tables("dysregnet/{cohort}/page")
    runs = Output("dysregnet/{cohort}/runs.tsv")

    def describe(self, plan: Plan, cohort: str) -> None:
        self.id, self.calls = cohort, _all_calls(plan, "dysregnet", cohort)
        self.regulators, self.files = DysregnetFit.regulators(plan, cohort), cohort_files(plan, cohort)
        self.cancer, self.roles = (
            plan.study.cohorts[cohort].cancer,
            plan.study.truth and plan.study.truth.roles,
        )


class CorrelationPage(Job, rule="correlation_networks_page"):
    tables = Tables("{method}/{cohort}/page")

    @classmethod
    def accepts(cls, plan: Plan) -> Mapping[str, Collection[str]]:
        return {"method": RIVALS}

    def describe(self, plan: Plan, method: str, cohort: str) -> None:
        self.id, self.title = cohort, plan.methods[method].title
        self.calls = _all_calls(plan, method, cohort)
        self.regulators = CorrelationFit.regulators(plan, method, cohort)


class PatientPage(Job, rule="dysregnet_patient"):
    tables = Tables("dysregnet/{cohort}/patients/{barcode}")

    def describe(self, plan: Plan, cohort: str, barcode: str) -> None:
        self.barcode, self.calls = barcode, calls(plan, "dysregnet", cohort)
        self.rewired_scores = DysregnetFit.rewired_scores(plan, cohort)
        self.purity = MarkPurity.marks(plan, cohort)
        self.files = replace(cohort_files(plan, cohort), methylation=None)
        self.drivers = list(references(plan, "drivers").values())
        ranked = plan.runs_on("drivers", cohort)
        self.activity = (
            (RankCohort.activity(plan, cohort), RankCohort.purity(plan, cohort)) if ranked else None
        )


class FindPatient(Job, rule="patient"):
    def describe(self, plan: Plan) -> None:
        if (barcode := plan.written.request.patient) is None:
            raise InputError("The target 'patient' needs a name. Add --config patient=BARCODE.")
        self.pages = _find_patient(plan, str(barcode))


class CompareMethods(Job, rule="dysregnet_comparison"):
    tables = Output("comparisons/dysregnet", folder=True)

    def describe(self, plan: Plan) -> None:
        self.options, self.seed = plan.settings.dysregnet.figures, plan.settings.seed
        self.models = {method: model(plan, method) for method in ("dysregnet", *RIVALS)}
        self.files = {cohort: cohort_files(plan, cohort) for cohort in plan.own_cohorts_for("dysregnet")}
        names = [name for name in self.options.templates or _compared_templates(plan) if has(plan, name)]
        self.templates = {
            name: {cohort: template(plan, cohort, name, published=True) for cohort in self.files}
            for name in names
        }
        self.diseases = references(plan, "gene_sets").get(self.options.disease_library)
        self.substitutes = plan.origins.substitutes


class PaperFigures(Job, rule="dysregnet_figures"):
    tables = Tables("figures/dysregnet")

    def describe(self, plan: Plan) -> None:
        from pancanet.study.jobs.stage import paper_tables  # That module imports this one.

        self.parts = [CompareMethods.tables(plan), *paper_tables(plan)]


def model(plan: Plan, method: str) -> PatientModel:
    settings = getattr(plan.settings, method)
    return narrowed(settings, DysregnetModel) if method == "dysregnet" else settings


def has(plan: Plan, name: str) -> bool:
    """False for a template whose download failed."""
    return name in plan.study.templates or name not in plan.written.study.templates


def templates(plan: Plan) -> list[str]:
    """The default one first."""
    settings = plan.settings.dysregnet
    more = plan.study.templates if settings.more_templates is None else settings.more_templates
    return list(dict.fromkeys([settings.template, *(name for name in more if has(plan, name))]))


def calls(plan: Plan, method: str, cohort: str, name: str = "", published: bool = False) -> Calls:
    """By default on the default template."""
    default = plan.settings.dysregnet.template
    further = [name] if name not in ("", default) else []
    if method == "dysregnet":
        files, wildcards = (DysregnetTemplate if further else DysregnetFit).files, [cohort]
    else:
        files, wildcards = (CorrelationTemplate if further else CorrelationFit).files, [method, cohort]
    file, *beside = (files["published/" * published + one](plan, *wildcards, *further) for one in _FILES[:3])
    return Calls(name or default, published, file, beside)


def cohort_files(plan: Plan, cohort: str) -> CohortFiles:
    tables = clinical(plan, cohort), JoinClinical.mutations(plan, cohort)
    return CohortFiles(expression(plan, cohort), *tables, layers(plan, cohort).get("methylation"))


def _forms(method: str) -> list[bool]:
    """Only DysRegNet is also saved as published."""
    return [False, True] if method == "dysregnet" else [False]


def _all_calls(plan: Plan, method: str, cohort: str) -> list[Calls]:
    return [calls(plan, method, cohort, name, form) for name in templates(plan) for form in _forms(method)]


def _compared_templates(plan: Plan) -> list[str]:
    """GENIE3 is costly, so the figures ask for it only if the cohorts' own calls do."""
    own = templates(plan)
    learnt = ["genie3", *["shared"] * bool(shared_cohorts(plan))] if {"genie3", "shared"} & set(own) else []
    return list(dict.fromkeys([own[0], *learnt, *plan.study.templates, *own]))


def _patient_pages(plan: Plan, cohort: str, barcodes: Collection[str]) -> list[Result]:
    """Of those among `barcodes` who are this cohort's, once its samples have been read."""
    if not (barcodes and plan.currency.is_current(clinical(plan, cohort).maker)):
        return []
    with Path(clinical(plan, cohort)).open(encoding="utf-8", newline="") as table:
        rows = csv.DictReader(table, delimiter="\t")
        patients = {row["sample"]: row["patient"] for row in rows if row["condition"] == "tumor"}
    return [
        PatientPage.tables.page(plan, cohort, barcode) for barcode in barcodes if tumor_of(barcode, patients)
    ]


def _find_patient(plan: Plan, barcode: str) -> list[Result]:
    """A patient's page in every cohort that has them. Only current checks can show that none has."""
    cohorts = plan.cohorts_for("dysregnet")
    pages = [page for cohort in cohorts for page in _patient_pages(plan, cohort, [barcode])]
    checks = (CheckCohort.checked(plan, cohort).maker for cohort in plan.candidates("dysregnet"))
    if pages or not all(map(plan.currency.is_current, checks)):
        return pages
    if not cohorts:
        raise InputError("A patient's page needs DysRegNet, which runs on none of this study's cohorts.")
    from pancanet.data.cohort import read_clinical  # pandas would slow every start of the workflow.
    from pancanet.data.samples.barcodes import not_found

    samples = (read_clinical(clinical(plan, cohort)) for cohort in cohorts)
    raise InputError(not_found(barcode, samples, f"DysRegNet's cohorts ({', '.join(cohorts)})"))


def _of_rival(method: str, plan: Plan, cohort: str) -> list[Result]:
    return [calls(plan, method, cohort).file, CorrelationPage.tables.page(plan, method, cohort)]


def _of_cohort(plan: Plan, cohort: str) -> list[Result]:
    patients = _patient_pages(plan, cohort, plan.settings.dysregnet.patients)
    return [calls(plan, "dysregnet", cohort).file, DysregnetPage.tables.page(plan, cohort), *patients]


def _across(plan: Plan) -> list[Result]:
    patients = (page for barcode in plan.settings.dysregnet.patients for page in _find_patient(plan, barcode))
    return [PaperFigures.tables.page(plan), *patients]


METHOD = Method(
    "dysregnet", "DysRegNet", _of_cohort, _across, ranking=against_normals(DysregnetFit.regulators)
)
SSN = Method("ssn", "SSN", partial(_of_rival, "ssn"))
LIONESS = Method("lioness", "LIONESS", partial(_of_rival, "lioness"))
