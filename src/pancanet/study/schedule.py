"""Tells the workflow what each job reads, whether it must run, and what must be known first.

The workflow judges by files' times, so each job has one more input, its trigger. That is new if the job is not
current, and old if it is. A gate is a checkpoint behind which the plan is made again.
"""

import os
import shutil
import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from pancanet.data.fetch.sources import short_hash
from pancanet.study.asking import remember_wishes
from pancanet.study.blame import reading_state
from pancanet.study.failed_downloads import failures
from pancanet.study.job import Job, JobName
from pancanet.study.jobs.report import WriteReport
from pancanet.study.loading import StudyFile
from pancanet.study.outlook import FOLLOWERS
from pancanet.study.plan import Plan
from pancanet.study.receipts import input_path
from pancanet.study.stages import behind, to_fetch, to_settle
from pancanet.system import need_writable

REPORT = JobName(WriteReport.rule)


@dataclass(frozen=True)
class Input:
    path: str
    ancient: bool = False
    """Its time is to be ignored."""


@dataclass(frozen=True)
class Mode:
    drives: bool
    """This process runs the study. A dry run does not, nor one that runs a single job on a cluster's node."""
    previews: bool = False
    forced: Collection[str] = ()
    """The rules whose jobs are to run even if they are current."""
    tried: Collection[str] = ()
    """The files that the run tried to fetch before it started anew."""
    only_builds: bool = False
    """Nothing wants the graph of a target that is current."""
    targets: Collection[str] = ()
    """Those known beforehand. Each other one costs a new plan."""


class Schedule:
    def __init__(self, written: StudyFile, mode: Mode, wait_at: Callable[[int], object]) -> None:
        """`wait_at` asks the workflow for a gate. It does not return before the gate has been passed."""
        self._written, self.mode, self._wait_at = written, mode, wait_at
        self._asked = set(mode.targets)
        self._gates: list[list[JobName]] = []  # By number, the jobs that each waits for.
        self._passed: set[int] = set()
        self._ran: set[JobName] = set()
        self.tried = set(mode.tried)
        """The files that this run has tried to fetch."""
        self._wanted: set[JobName] = set()  # Jobs that were asked for by a file or by their own name.
        self.records: dict[JobName, Job] = {}
        """Each job as the workflow last saw it."""
        if mode.drives:
            shutil.rmtree(gate_file(written, 0).parent, ignore_errors=True)
        self._forget()

    def of_job(self, name: JobName) -> list[Input]:
        self._catch_up()
        if name not in self._planned:
            self._wanted.add(name)
            plan = self._hopeful_plan()
            gathered = {plan.job(job).gathers for job in behind(plan, [name])} - {""}
            for target in gathered:
                self._finish(target)
            if not gathered:
                self._wait_for(lambda plan: [name], finish=False)
        job = self.records[name] = self.plan.job(name)
        current = self.plan.currency.is_current(name)
        if self.mode.drives and not current:
            need_writable(*(job.path(output).parent for output in job.outputs()))
        return [*self._files(job, current), Input(self._trigger(name, current))]

    def of_target(self, target: str) -> list[Input]:
        self._catch_up()
        self._finish(target)
        self.plan.refuse_idle(target)
        results = self.plan.target_results(target)
        # Were a current report asked for now, it would stay as it is though a later target had something to add.
        if not (self.mode.drives and self.plan.currency.is_current(REPORT)) or self.mode.forced:
            results.append(WriteReport.index(self.plan))
        elif self.mode.only_builds and all(self.plan.currency.is_current(one.maker) for one in results):
            return [Input(str(self._written.path))]  # Without any input, the target would run as a job.
        return [Input(result.path) for result in results]

    def of_gate(self, number: int) -> list[Input]:
        jobs = [self.records[name] for name in self._gates[number]]
        return [Input(str(job.path(output))) for job in jobs for output in job.outputs()]

    def tell_followers(self) -> None:
        for follower in FOLLOWERS if self.mode.drives else ():
            follower.planned(self.plan, self._wanted, self.mode.forced)

    @property
    def plan(self) -> Plan:
        """Without what failed. A dry run shows what the downloads that did not arrive would bring."""
        return self._hopeful_plan() if self.mode.previews else self._plan_without(bool)

    def _hopeful_plan(self) -> Plan:
        """With the downloads that only earlier runs failed to get."""
        tries_again = self.mode.drives or self.mode.previews
        return self._plan_without(self.tried.__contains__ if tries_again else bool)

    def _plan_without(self, given_up: Callable[[str], bool]) -> Plan:
        """`given_up` chooses among the files that did not arrive, and `bool` takes them all."""
        chosen = tuple(
            number
            for number, failure in enumerate(self._failures)
            if failure.refused or (given_up(failure.awaited) and not Path(failure.awaited).exists())
        )
        if chosen not in self._plans:
            lost = [self._failures[number] for number in chosen]
            self._plans[chosen] = Plan(self._written, asked=frozenset(self._asked)).after(*lost)
        return self._plans[chosen]

    def _finish(self, target: str) -> None:
        """Wait for all that this run's targets ask for, so that what gathers results finds them all."""
        if target not in self._asked:
            self._asked.add(target)
            self._forget()

        def makers(plan: Plan) -> list[JobName]:
            return [result.maker for name in sorted(self._asked) for result in plan.target_results(name)]

        self._wait_for(makers, finish=True)
        if self.mode.drives and not self._passed and not self.plan.currency.is_current(REPORT):
            self._wait(self.plan, [])  # By then, every target of this run has been heard.
        self._planned.update(behind(self.plan, [REPORT]))

    def _wait_for(self, wanted: Callable[[Plan], list[JobName]], finish: bool) -> None:
        """Pass each stage before the `wanted` jobs: downloads, checks and doubts. With `finish`, those jobs too."""

        def asking(plan: Plan) -> tuple[list[JobName], set[str]]:
            return plan.consulting(lambda: wanted(plan))

        if self.mode.drives:
            for given_up in (self.tried.__contains__, bool):
                plan = self._plan_without(given_up)
                if due := to_fetch(plan, *asking(plan), self._ran, self.mode.forced):
                    self._wait(plan, due)
        plan = self.plan
        jobs, cohorts = asking(plan)
        if self.mode.drives:
            remember_wishes(plan)
            due = [job for job in to_settle(plan, jobs, cohorts, self._ran) if finish or job not in jobs]
            if finish and not due:
                for target in sorted(self._asked):
                    plan.refuse_idle(target)
                due = [job for job in jobs if job not in self._ran and not plan.currency.is_current(job)]
            if due:
                self._wait(plan, due)
        self._planned.update(behind(plan, jobs))

    def _wait(self, plan: Plan, jobs: list[JobName]) -> None:
        jobs = sorted(set(jobs))
        if jobs not in self._gates:
            self._gates.append(jobs)
        self.records |= {name: plan.job(name) for name in jobs}
        self._planned.update(behind(plan, jobs))
        self._wait_at(self._gates.index(jobs))

    def _catch_up(self) -> None:
        """Plan anew if a gate has been passed, as its jobs have changed the files."""
        passed = {number for number in range(len(self._gates)) if gate_file(self._written, number).exists()}
        if passed != self._passed:
            self._passed = passed
            self._ran = {job for number in passed for job in self._gates[number]}
            self.tried |= {self.records[job].awaited for job in self._ran if self.records[job].fetches}
            self._forget()
            self.tell_followers()

    def _forget(self) -> None:
        self._failures = [
            failure
            for failure in failures(self._written.folders)
            if failure.awaited or failure.refused == reading_state(self._written, failure)
        ]
        self._plans: dict[tuple[int, ...], Plan] = {}
        self._planned: set[JobName] = set()  # The jobs that have no stage left to wait for.

    def _files(self, job: Job, current: bool) -> Collection[Input]:
        written = min(_times(job.path(output) for output in job.outputs()), default=0) if current else None
        files = {result.path: Input(result.path, ancient=True) for result in job.after}
        for file in job.inputs():
            maker, path = self.plan.maker(file), input_path(file)
            if maker and (fetch := self.plan.job(maker)).fetches:
                files |= {} if current else {path: Input(str(fetch.path(fetch.outputs()[0])))}
            else:
                # A file may be newer and yet the same: it was copied, or made again.
                files[path] = Input(
                    path, written is not None and max(_times([Path(path)]), default=0) > written
                )
        return files.values()

    def _trigger(self, name: JobName, current: bool) -> str:
        # In a folder of its own, as the workflow lists each folder only once.
        trigger = self._written.folders.scratch / "triggers" / short_hash(str(name)) / "trigger"
        if not (current and trigger.exists()):
            trigger.parent.mkdir(parents=True, exist_ok=True)
            # Some file systems wait for the disk when a file is written over.
            trigger.unlink(missing_ok=True)
            trigger.write_text(str(time.time_ns()))
        if current:
            os.utime(trigger, (0, 0))
        return str(trigger)


def gate_file(written: StudyFile, number: int | str) -> Path:
    return written.folders.scratch / "gates" / str(number)


def _times(paths: Iterable[Path]) -> list[float]:
    return [
        file.stat().st_mtime
        for path in paths
        for file in (path.iterdir() if path.is_dir() else [path])
        if file.exists()
    ]
