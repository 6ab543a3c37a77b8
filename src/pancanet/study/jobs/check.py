"""The target behind `pancanet check`: read and check every cohort, and say what a run would do."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pancanet.data.entries import Peaks
from pancanet.study.job import Job
from pancanet.study.jobs.cohorts import (
    AT_HAND,
    WHOLE,
    CheckStudy,
    cohort_accounts,
    expression,
    reference_accounts,
    study_check,
)
from pancanet.study.jobs.drivers import comparisons_of
from pancanet.study.jobs.references import regulators
from pancanet.study.jobs.sources import BuildReference, encode_answers
from pancanet.study.records import found

if TYPE_CHECKING:
    from pancanet.study.plan import Plan

# A check is meant to take seconds, so it starts no large download.
MOST_BYTES = 200e6


@dataclass(frozen=True)
class Planned:
    method: str
    title: str
    needs: str | None


class Estimate(Job, rule="check"):
    def describe(self, plan: Plan) -> None:
        study, origins = plan.study, plan.origins
        downloads = origins.needed_downloads
        pending = sum(source.bytes for path, source in downloads.items() if not Path(path).exists())
        reads = pending < MOST_BYTES
        self.study, self.settings = study, plan.settings
        self.cohorts = {name: expression(plan, name) for name in study.cohorts if reads}
        self.regulators = {
            name: regulators(plan, name)
            for name in [study.regulator_set(), *study.regulators]
            if self.cohorts and study.regulators
        }
        self.planned = {name: _planned(plan, name) for name in self.cohorts}
        self.comparisons = {name: len(comparisons_of(plan, name)) for name in self.cohorts}
        self.gene_tables, self.has_reference = list(study.gene_tables), bool(origins.reference)
        self.accounts = {name: cohort_accounts(plan, name, WHOLE) for name in self.cohorts}
        """By cohort, and under "" those of the study's other files."""
        self.notes = [f"Left out: {reason}" for reason in dict.fromkeys(origins.absent.values())]
        if not reads:
            self.notes.append(
                f"{plan.written.path} is well formed. Its data were not checked, as {pending / 1e9:.1f} GB are still "
                "to be downloaded. Run the target `download`, then check again."
            )
            return
        scope = WHOLE if downloads or not study_check(plan) else AT_HAND
        self.accounts[""] = [*reference_accounts(plan, WHOLE), CheckStudy.account(plan, scope)]
        if any(encode_answers(entry) for _, entry in found(Peaks, study)):
            self.notes.append("ENCODE's peak files were not read, as only the run fetches them.")
        self.notes += _about_regulons(plan)
        self.notes.append(f"{plan.written.path} is ready to run.")


def _about_regulons(plan: Plan) -> list[str]:
    origins, notes = plan.origins, []
    if not plan.study.regulons:
        notes.append(
            "Without curated `regulons`, drivers are ranked by co-expression, which needs many tumours."
        )
    elif not Path(plan.study.regulons).exists() and origins.regulons.startswith(("source:", "http")):
        notes.append(f"The run will fetch the regulons, {origins.regulons}, or go on without them.")
    if origins.reference and not Path(origins.reference).exists():
        size = sum(source.bytes for source in BuildReference(plan).sources.values())
        folder = Path(origins.reference).parent
        notes.append(
            f"The run will fetch {size / 1e6:.0f} MB of TCGA tumours, once, and keep them in {folder}."
        )
    return notes


def _planned(plan: Plan, cohort: str) -> list[Planned]:
    plan.lacking("", cohort)  # Even a cohort without methods has its check.
    allowed = [
        method for name, method in plan.methods.items() if method.default and cohort in plan.candidates(name)
    ]
    planned = [Planned(method.name, method.title, plan.lacking(method.name, cohort)) for method in allowed]
    return [one for one in planned if not (one.needs and plan.study.cohorts[cohort].healthy)]
