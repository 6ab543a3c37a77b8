"""What a rule's directives get from its job's record. The Snakefile passes in the few of its own functions needed."""

import pickle
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pancanet.study.job import Job, JobName
from pancanet.study.paths import home
from pancanet.study.receipts import recipe_hash
from pancanet.study.resources import Inputs, growing
from pancanet.study.run import UNFINISHED, Run
from pancanet.study.schedule import Input, gate_file

Wildcards = Mapping[str, str]
InputFunction = Callable[[Wildcards], list[str]]


@dataclass(frozen=True, eq=False)
class _Packed:
    """Reaches the script as a function that returns the record, so a job loads nothing until it is handed over."""

    record: Job | None

    def __reduce__(self) -> tuple[object, ...]:
        return partial, (pickle.loads, pickle.dumps(self.record))


class Rules:
    def __init__(
        self,
        config: Mapping[str, object],
        arguments: Sequence[str],
        ancient: Callable[[str], str],
        directory: Callable[[str], str],
        wait_at: Callable[[int], object],
        top_folder: str,
    ) -> None:
        """`top_folder` has the Snakefile that the user ran."""
        # A module's Snakefile is read again for each `use rule`, with the same `config`.
        begun = (run for run in UNFINISHED if run.config is config)
        self.run = next(begun, None) or Run(
            config, arguments, wait_at, Path(top_folder).resolve() != home().resolve()
        )
        self._ancient, self._directory = ancient, directory
        self.settings = self.run.written.settings
        self.environment = str(home() / "envs/pancanet.yaml")
        self.gate = str(gate_file(self.run.written, "{number}"))

    def refuse_prefix(self, gate: str) -> None:
        """`gate` is that rule's output as the workflow has it."""
        if gate != self.gate:
            self.run.stop(
                "pancanet writes to results/<study>, so its module takes no `prefix`. Use the study's `name` instead."
            )

    def inputs(self, kind: type[Job], **fixed: str) -> InputFunction:
        """`fixed` has the job's wildcards that are none of the rule's."""
        return self._asking(lambda wildcards: self.run.schedule.of_job(_name(kind, wildcards, fixed)))

    def target(self, name: str) -> InputFunction:
        return self._asking(lambda wildcards: self.run.schedule.of_target(name))

    def behind_gate(self) -> InputFunction:
        return self._asking(lambda wildcards: self.run.schedule.of_gate(int(wildcards["number"])))

    def outputs(self, kind: type[Job]) -> list[str]:
        plan = self.run.whole
        wildcards = {name: f"{{{name},{pattern}}}" for name, pattern in kind.constraints(plan).items()}
        outputs = kind.declared() or plan.job(JobName(kind.rule)).outputs()
        paths = [(f"{plan.folders.results}/{one.pattern.format(**wildcards)}", one.folder) for one in outputs]
        return [self._directory(path) if is_folder else path for path, is_folder in paths]

    def log(self, kind: type[Job], **fixed: str) -> str:
        name = _name(kind, {name: f"{{{name}}}" for name in kind.wildcard_names()}, fixed)
        return str(self.run.written.folders.logs / f"{name}.log")

    def params(self, kind: type[Job], **fixed: str) -> dict[str, Callable[[Wildcards], object]]:
        """What scripts/job.py reads. A job that waits at a gate has no record yet."""

        def job(wildcards: Wildcards) -> Job | None:
            return self.run.schedule.records.get(_name(kind, wildcards, fixed))

        return {
            "job": lambda wildcards: _Packed(job(wildcards)),
            "recipe": lambda wildcards: (record := job(wildcards)) and recipe_hash(record),
        }

    def scaled(self, *amounts: float, **named: float) -> Callable[[Wildcards, Inputs, int], int]:
        """Megabytes or minutes, with the arguments of `growing`."""
        amount = growing(*amounts, **named)

        def of_attempt(wildcards: Wildcards, input: Inputs, attempt: int) -> int:
            self.run.refuse_retry(attempt)
            return amount(input, attempt)

        return of_attempt

    def _asking(self, ask: Callable[[Wildcards], Iterable[Input]]) -> InputFunction:
        def paths(wildcards: Wildcards) -> list[str]:
            with self.run.stopping_plainly():
                return [self._ancient(one.path) if one.ancient else one.path for one in ask(wildcards)]

        return paths


def _name(kind: type[Job], wildcards: Wildcards, fixed: Wildcards) -> JobName:
    return JobName(kind.rule, tuple(fixed.get(name) or wildcards[name] for name in kind.wildcard_names()))
