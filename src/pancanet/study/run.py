"""One invocation of the workflow: its study, its lock, and the messages with which it ends."""

import atexit
import gc
import os
import re
import shutil
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, suppress
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import IO, NoReturn

from pancanet import system
from pancanet.errors import InputError
from pancanet.standby import Standby
from pancanet.study.blame import blame
from pancanet.study.consistency import refuse_inconsistent
from pancanet.study.digests import discard_damaged
from pancanet.study.failed_downloads import note_failure
from pancanet.study.going_on import (
    StopSignals,
    hand_on,
    is_snakemake_command,
    start_snakemake_anew,
    tried_before,
)
from pancanet.study.job import JOBS
from pancanet.study.jobs.report import WriteReport
from pancanet.study.loading import read_study
from pancanet.study.locks import sole_run
from pancanet.study.marking import mark_outdated
from pancanet.study.outlook import ABSENT, FOLLOWERS, absent_files
from pancanet.study.ownership import claim
from pancanet.study.paths import home
from pancanet.study.plan import Plan
from pancanet.study.privacy import close_like_inputs
from pancanet.study.schedule import REPORT, Mode, Schedule
from pancanet.study.timers import thin_out_timers

# Snakemake's options that need the whole graph and run no job, and those that run what is current.
_PREVIEW = re.compile(
    r"-[pkFf]*[nSDl].*|--dry.+|(--executor=)?dryrun|--list.*"
    r"|--((d3|rule|file)?(dag|graph)|(detailed-)?summary|report|archive|delete-all-output)(=.*)?"
)
_FORCE_ALL = re.compile(r"-[pk]*F.*|--forceall")
_FORCE_SOME = re.compile(r"-[pk]*[fR].*|--force(run.*)?")
# Those that need no more of the graph than what is to run.
_ORDINARY = re.compile(
    r"[^-].*|-[cCdjkpqs]+(\d*|all)"
    r"|--(cores|jobs|snakefile|config|configfiles?|directory|keep-going|quiet|logger|resources)(=.*)?"
)
_LITTLE_SPACE_MB = 500
UNFINISHED: list["Run"] = []


def previews(arguments: Sequence[str]) -> bool:
    return any(map(_PREVIEW.fullmatch, arguments)) and "--report-after-run" not in arguments


def forced_rules(arguments: Sequence[str]) -> set[str]:
    if any(map(_FORCE_ALL.fullmatch, arguments)):
        return set(JOBS)
    named = tuple(arguments) if any(map(_FORCE_SOME.fullmatch, arguments)) else ()
    return {rule for rule in JOBS for name in named if name.endswith(rule)}  # A module's have a prefix.


def named_targets(arguments: Sequence[str], targets: Collection[str]) -> set[str]:
    """Those that ordinary arguments surely name. The word after an option may be its value."""
    return {
        word for before, word in pairwise(["", *arguments]) if word in targets and not before.startswith("-")
    }


class Run:
    def __init__(
        self,
        config: Mapping[str, object],
        arguments: Sequence[str],
        wait_at: Callable[[int], object],
        is_module: bool = False,
    ) -> None:
        # Another workflow's rule may read a target's inputs.
        self._only_builds = (
            not is_module and is_snakemake_command() and all(map(_ORDINARY.fullmatch, arguments))
        )
        self.config, self._arguments, self._wait_at = config, arguments, wait_at
        self._folder = Path.cwd()  # With --directory, Snakemake has left it again when the run is finished.
        self._lock: IO[str] | None = None
        self._stopped_by: str | None = None
        self._has_started = False
        self._signals, self._standby = StopSignals(), Standby()
        self.has_message = False
        """Whether it ended with an error in plain words."""
        UNFINISHED.append(self)
        if is_snakemake_command():
            # Plans are many lasting objects. Collecting among them, above all at exit, is a third of a short run.
            gc.set_threshold(100_000)
            atexit.register(gc.freeze)
        atexit.register(self._finish_under_snakemake)
        with self.stopping_plainly():
            self.written = read_study(config)
            refuse_inconsistent(self.written.study, self.written.settings)
            self.whole = Plan(self.written)
            """With every download. The rules are made for it."""
            self.targets = [name for name in self.whole.targets if name != "all"]

    @contextmanager
    def stopping_plainly(self) -> Iterator[None]:
        """The workflow would wrap an error in a traceback, or hide it."""
        try:
            yield
        except InputError as error:
            self.stop(str(error))
        except OSError as error:
            self.stop(system.system_fault(error) or str(error))

    def stop(self, message: str) -> NoReturn:
        self._stopped_by = message
        sys.exit(1)

    @cached_property
    def schedule(self) -> Schedule:
        """Its first use, when the workflow plans its jobs, begins the run."""
        if not previews(self._arguments):
            system.need_writable(Path(".snakemake"), self.written.folders.results)
            self._lock = sole_run(self.written.folders)
        if self._lock:
            self._begin()
        mode = Mode(
            bool(self._lock),
            previews(self._arguments),
            forced_rules(self._arguments),
            tried_before(),
            self._only_builds,
            named_targets(self._arguments, self.targets) if self._only_builds else (),
        )
        return Schedule(self.written, mode, self._wait_at)

    def _begin(self) -> None:
        results, path, own = self.written.folders.results, self.written.path.resolve(), self.whole.origins.own
        try:
            claim(
                results,
                path.stem if path.is_relative_to(home() / "config/studies") else os.path.relpath(path),
            )
            close_like_inputs(Path(".snakemake"), own)
            if private := close_like_inputs(results, own):
                print(system.printable(f"{results} is now closed to users who cannot read {private}."))
        except InputError:
            self._release()
            raise
        shutil.rmtree(self.written.folders.errors, ignore_errors=True)
        discard_damaged(self.whole.origins.downloads.keys() | self.whole.origins.extras)
        self._report_time = self._time_of_report()

    def start_jobs(self, logs: Sequence[str] = ()) -> None:
        if not self.schedule.mode.drives:
            self.stop(
                f"Another run is writing {self.written.folders.results}. Wait for it to end, or stop it."
            )
        self._signals.listen()
        self._standby.start()
        thin_out_timers()
        self._mark()  # In case this run is killed.
        self._has_started = True
        self.schedule.tell_followers()
        for follower in FOLLOWERS:
            follower.started(logs[-1] if logs else "")

    def refuse_retry(self, attempt: int) -> None:
        """More memory does not mend bad input."""
        if attempt > 1 and self._lock and any(self.written.folders.errors.glob("*.input.txt")):
            self.stop("")

    def finish(self, goes_on: bool = False) -> bool:
        """Mark what is outdated, and say how the run ended. True if the same command is to follow at once.

        The workflow runs no job twice, so going on without what failed takes a new start. `goes_on` offers one.
        """
        if self not in UNFINISHED:
            return False
        UNFINISHED.remove(self)
        self._standby.stop()
        errors, given_up = [self._stopped_by] if self._stopped_by else [], []
        if self._lock:
            with chdir(self._folder):
                errors += self._errors_of_jobs()
                with suppress(InputError):  # What is left cannot be planned, and the jobs' errors stand.
                    given_up = self._give_up() if errors and not self._stopped_by else []
                plan = self._mark()
                if plan and not errors and not system.INTERRUPTED.is_set():
                    self._sum_up(plan)
            self._release()
        self.has_message = bool(errors)
        goes_on = goes_on and bool(given_up) and not self._signals.heard
        if goes_on:
            hand_on(self.schedule.tried)
            lines = ["", *given_up, "Going on with what does not need this.\n"]
        else:
            further = ["Run the same command again to go on without what failed."] * bool(given_up)
            lines = [*(f"\nError: {error}" for error in errors), *further]
        for line in () if system.INTERRUPTED.is_set() else lines:
            print(system.printable(line), file=sys.stderr)
        return goes_on

    def _finish_under_snakemake(self) -> None:
        """A program that has called Snakemake as a library is not ours to start again."""
        if self.finish(goes_on=is_snakemake_command()):
            start_snakemake_anew(self._arguments)

    def _mark(self) -> Plan | None:
        with suppress(InputError, OSError):  # The run has its own message for either.
            fresh = Schedule(self.written, Mode(drives=False), self._wait_at)
            plan = (fresh if self._has_started else self.schedule).plan
            mark_outdated(plan)
            return plan
        return None

    def _sum_up(self, plan: Plan) -> None:
        if FOLLOWERS:
            FOLLOWERS[-1].sum_up(plan, self.schedule.plan.asked)
            return
        if reasons := absent_files(plan):
            print(f"\n{ABSENT}", *map(system.printable, reasons), sep="\n  ", file=sys.stderr)
        if self._time_of_report() != self._report_time and plan.currency.is_current(REPORT):
            print(f"\nThe report is {WriteReport.index(plan)}", file=sys.stderr)

    def _give_up(self) -> list[str]:
        """Note what the failed jobs cost, and say why. Nothing unless the run can go on after all of them."""
        folders, plan = self.written.folders, self.schedule.plan
        notes = {folders.running_note(name.rule, str(name)).stem: name for name in self.schedule.records}
        reasons, goes_on = [], not any(folders.errors.glob("*.running"))
        for note in sorted(folders.errors.glob("*.txt")):
            name, message = notes.get(note.stem.removesuffix(".input")), note.read_text(encoding="utf-8")
            # Not for want of memory, space or permission, which the user can mend.
            of_data = note.stem.endswith(".input") or (
                " failed unexpectedly (" in message and self._free_mb() >= _LITTLE_SPACE_MB
            )
            lost = blame(plan, name, message) if name and of_data else []
            known = {(one.file, one.within, *one.job) for one in plan.failures}
            lost = [one for one in lost if (one.file, one.within, *one.job) not in known]
            # A fetch that is asked for by name runs at every start, though it was given up at the last.
            lost = [one for one in lost if not (one.awaited and one.awaited in self.schedule.mode.tried)]
            for failure in lost:
                note_failure(folders, failure)
            self.schedule.tried.update(one.awaited for one in lost)
            reasons += [failure.why for failure in lost]
            goes_on = goes_on and bool(lost)
        return list(dict.fromkeys(reasons)) if goes_on else []

    def _free_mb(self) -> int:
        return shutil.disk_usage(self.written.folders.results).free // 10**6

    def _errors_of_jobs(self) -> list[str]:
        """Each once, however many jobs met it."""
        folder = self.written.folders.errors
        errors = sorted({note.read_text(encoding="utf-8") for note in folder.glob("*.txt")} - {""})
        if not errors and (
            silent := sorted(note.stem.partition(".")[0] for note in folder.glob("*.running"))
        ):
            errors = [
                f"{silent[0]} ended without a message, as when it is stopped or killed for memory or time. "
                "Run the same command again; with `--retries 2` it asks for more of both."
            ]
        # Libraries word a full disk in many ways, and the failed job's files have been removed by now.
        free_mb = self._free_mb()
        if errors and free_mb < _LITTLE_SPACE_MB and not any(folder.glob("*.input.txt")):
            errors.append(
                f"The disk has only {free_mb} MB left. Free some space and run the same command again."
            )
        return errors

    def _time_of_report(self) -> float | None:
        index = Path(WriteReport.index(self.whole))
        return index.stat().st_mtime if index.exists() else None

    def _release(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None
