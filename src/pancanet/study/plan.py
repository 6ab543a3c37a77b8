"""Which methods run on which cohorts, what each target asks for, and which jobs that takes."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from pancanet.data.io.choices import ChosenFile
from pancanet.errors import InputError
from pancanet.study.asking import is_asked_for
from pancanet.study.currency import Currency
from pancanet.study.definition import GIVEN
from pancanet.study.failed_downloads import Failure
from pancanet.study.job import JOBS, Job, JobName, Result
from pancanet.study.jobs import check, report  # noqa: F401  No method names these jobs.
from pancanet.study.jobs.cohorts import WHOLE, CheckCohort, CheckStudy, CohortQc
from pancanet.study.jobs.sources import maker_of
from pancanet.study.leave_out import without_parts
from pancanet.study.loading import StudyFile, resolved
from pancanet.study.lost import lost_in_reading, without_lost_results
from pancanet.study.method import NOT_DOWNLOADED, WAITS, Method
from pancanet.study.methods import METHODS
from pancanet.study.settings import Settings
from pancanet.study.targets import QC, Task, candidates, target_table

Kind = TypeVar("Kind")
_WITHOUT_REGULATORS = ("drivers", GIVEN, "trannet")


class Plan:
    """What follows from a study and from the files on disk. It remembers, so make a new one once jobs have run."""

    def __init__(
        self,
        written: StudyFile,
        unavailable: Mapping[str, str] | None = None,
        asked: Collection[str] = (),
        failures: Sequence[Failure] = (),
    ) -> None:
        """It goes without the `unavailable` downloads, and without the smaller parts that the `failures` cost."""
        self.written, self.folders = written, written.folders
        self.settings: Settings = written.settings
        self._unavailable, self.failures = unavailable, failures
        self.downloaded, self.origins = resolved(written, unavailable)
        """The study before single cohorts lost their part of a file."""
        self.study = without_parts(self.downloaded, self.origins, failures)
        failed = {JobName(one.job[0], tuple(one.job[1:])): one for one in failures if not one.file}
        self.origins.absent.update(lost_in_reading(self) | {str(job): one.why for job, one in failed.items()})
        self._can_run = dict.fromkeys(failed, False)
        self._stopped_by = {tuple(task): job for job, one in failed.items() for task in one.tasks}
        self.asked = asked
        """The targets of this run."""
        self.methods: Mapping[str, Method] = without_lost_results(METHODS) if failed else METHODS
        self.currency = Currency(self)
        self._jobs: dict[JobName, Job] = {}
        self._makers: dict[JobName, list[JobName]] = {}
        self._checks: dict[str, dict[str, str | None]] = {}
        self._consulted: list[set[str]] = [set()]
        self.checks_behind: dict[JobName, set[str]] = {}
        """By job, the cohorts whose checks its record depends on."""

    def after(self, *failures: Failure) -> "Plan":
        if not failures:
            return self
        files = {one.file: one.why for one in failures if one.is_of_whole_file}
        parts = [one for one in failures if not one.is_of_whole_file]
        return Plan(
            self.written, {**(self._unavailable or {}), **files}, self.asked, [*self.failures, *parts]
        )

    def can_make(self, result: Result) -> bool:
        """Whether it needs no job that has failed."""

        def can_run(name: JobName) -> bool:
            if name not in self._can_run:
                self._can_run[name] = all(map(can_run, self.makers(name)))
            return self._can_run[name]

        return not self._can_run or can_run(result.maker)

    def job(self, name: JobName) -> Job:
        if name not in self._jobs:
            make = partial(JOBS[name.rule], self, *name.wildcards)
            try:
                self._jobs[name], self.checks_behind[name] = self.consulting(make)
            except (
                LookupError,
                AssertionError,
            ) as error:  # Its part was removed, or a result's name mistyped.
                raise InputError(f"The study has no job {name}. Check the name of the result.") from error
        return self._jobs[name]

    def consulting(self, ask: Callable[[], Kind]) -> tuple[Kind, set[str]]:
        """The answer, and the cohorts whose checks it rests on."""
        self._consulted.append(set())
        try:
            return ask(), self._consulted[-1]
        finally:
            self._consulted.pop()

    def maker(self, file: Result | ChosenFile) -> JobName | None:
        """None for a file of the user's own."""
        return file.maker if isinstance(file, Result) else maker_of(self, file.file)

    def makers(self, name: JobName) -> list[JobName]:
        if name not in self._makers:
            job = self.job(name)
            self._makers[name] = list(
                dict.fromkeys(filter(None, map(self.maker, [*job.inputs(), *job.after])))
            )
        return self._makers[name]

    def candidates(self, method: str) -> list[str]:
        return candidates(self.study, method)

    def lacking(self, method: str, cohort: str) -> str | None:
        """Why a method does not run: it cannot, or it waits to be asked for."""
        needs, reason = self.missing_input(method, cohort), self.why_waiting(method, cohort)
        return needs or (reason if reason and not is_asked_for(self, method, cohort, reason) else None)

    def why_waiting(self, method: str, cohort: str) -> str | None:
        return self.missing_input(WAITS + method, cohort)

    def missing_input(self, method: str, cohort: str) -> str | None:
        """What the cohort's last check found missing for a method. Before any check, all might run."""
        if self.lacks_regulators(method):
            return "a list of `regulators`"
        self._consulted[-1].add(cohort)
        if job := self._stopped_by.get((method, cohort)):
            return f"the job {job}, which failed"
        if cohort not in self._checks:
            checked = Path(CheckCohort.checked(self, cohort))
            self._checks[cohort] = json.loads(checked.read_bytes()) if checked.exists() else {}
        needs = self._checks[cohort].get(method)
        # Each run tries a failed download again, which it would not if the method stayed left out.
        if needs and needs.endswith(NOT_DOWNLOADED):
            return needs if self.currency.is_current(CheckCohort.checked(self, cohort).maker) else None
        return needs

    def mutated_drivers(self, cohort: str) -> list[str]:
        """The known drivers that the cohort's last check found mutated often enough to compare."""
        if not self.settings.drivers.common_mutations:
            return []
        self._consulted[-1].add(cohort)
        listed = Path(CheckCohort.mutated_drivers(self, cohort))
        return json.loads(listed.read_bytes()) if listed.exists() else []

    def lacks_regulators(self, method: str) -> bool:
        return method in METHODS and method not in _WITHOUT_REGULATORS and not self.study.regulators

    def runs_on(self, method: str, cohort: str) -> bool:
        return cohort in self.candidates(method) and not self.lacking(method, cohort)

    def cohorts_for(self, method: str) -> list[str]:
        return [cohort for cohort in self.candidates(method) if not self.lacking(method, cohort)]

    def own_cohorts_for(self, method: str) -> list[str]:
        """For what compares cancers. A comparison's cohort repeats samples, and its "normals" are none."""
        own = (cohort for cohort in self.candidates(method) if not self.study.is_comparison(cohort))
        return [cohort for cohort in own if not self.lacking(method, cohort)]

    @cached_property
    def targets(self) -> dict[str, list[Task]]:
        """Without the tasks of cohorts that went with their files."""
        kept = {"", *self.study.cohorts}
        table = target_table(self.written.study)
        return {name: [task for task in tasks if task.cohort in kept] for name, tasks in table.items()}

    def target_results(self, target: str) -> list[Result]:
        tasks = self.targets[target]
        if target == GIVEN and not self.candidates(GIVEN):
            raise InputError(f"'{GIVEN}' has nothing to run. Give a cohort a `network`.")
        if not tasks and target != QC:
            cohort = next(task.cohort for task in target_table(self.written.study)[target])
            raise InputError(
                f"'{target}' has nothing to run. {self.origins.why_absent(f'cohorts.{cohort}')[0]}"
            )
        results = [result for task in tasks for result in self.results_of(task)]
        if target == "all" and self.study.strict and self.origins.needed_downloads:
            results.append(CheckStudy.account(self, WHOLE))  # It fetches everything anyway.
        return list(dict.fromkeys(results))

    def refuse_idle(self, target: str) -> None:
        """Stop if the checks found that none of a target's methods can run."""
        tasks = [task for task in self.targets[target] if task.method != QC and task.cohort]
        has_tables = Task("drivers") in self.targets[target] and self.study.gene_tables
        if (
            target != "all"
            and tasks
            and not has_tables
            and all(self.lacking(task.method, task.cohort) for task in tasks)
        ):
            method, cohort = tasks[0].method, tasks[0].cohort
            needs = self.lacking(method, cohort)
            raise InputError(
                f"'{target}' has nothing to run. {METHODS[method].title} on {cohort} needs {needs}."
            )

    def results_of(self, task: Task) -> list[Result]:
        return list(filter(self.can_make, self._results_of(task)))

    def _results_of(self, task: Task) -> list[Result]:
        if task.method == QC:
            self.lacking(QC, task.cohort)  # Bad input is to stop the run at the check.
            return [CohortQc.tables.page(self, task.cohort)]
        method = METHODS[task.method]
        if task.cohort:
            return [] if self.lacking(task.method, task.cohort) else method.of_cohort(self, task.cohort)
        runs = method.always or method.standalone(self.study) or self.own_cohorts_for(task.method)
        results, papers = method.across(self) if runs else [], self.folders.results / "figures"
        return [one for one in results if self.settings.paper_figures or papers not in Path(one).parents]

    def finished_or_asked(self, methods: Collection[str] = (QC, *METHODS)) -> list[Task]:
        """So what gathers results grows with each target, holds nothing outdated, and starts no work unasked."""
        asked = {task for name in self.asked for task in self.targets.get(name, [])}
        every = sorted({task for tasks in self.targets.values() for task in tasks if task.method in methods})
        # An unasked task is judged by its last check, which this run need not repeat.
        return [task for task in every if task in asked or self.consulting(lambda: self._done(task))[0]]  # noqa: B023

    def _done(self, task: Task) -> bool:
        try:
            results = self.results_of(task)
        except InputError:
            return False
        if results or task.method == QC:
            return all(self.currency.is_current(result.maker) for result in results)
        # That a method was left out is worth keeping too.
        was_checked = task.cohort and self.currency.is_current(CheckCohort.checked(self, task.cohort).maker)
        return (
            bool(was_checked)
            and METHODS[task.method].default
            and bool(self.lacking(task.method, task.cohort))
        )
