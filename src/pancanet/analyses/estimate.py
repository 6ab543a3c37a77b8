"""What a study will run, and roughly what that will cost.

The constants are fitted to the job logs of real TCGA cohorts; see docs/performance.md.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from pancanet.analyses.account import mix_ups, printed
from pancanet.analyses.genie3.samples import uses_controls
from pancanet.data.cohort import TUMOR, Cohort, read_cohort
from pancanet.data.io.account import read_notes
from pancanet.data.io.files import read_result
from pancanet.networks.aracne.problem import MIN_SAMPLES
from pancanet.progress import duration
from pancanet.study.definition import SIGNALLING, Study
from pancanet.study.jobs.check import Estimate
from pancanet.study.screening import can_screen
from pancanet.study.settings import Settings

GENE_TABLE_SECONDS, REFERENCE_SECONDS = 4, 10


@dataclass(frozen=True)
class Size:
    genes: int
    tumors: int
    normals: int
    pairs: int
    regulators: Mapping[str, int]
    """How many of each set are expressed. The default set comes first."""
    forest_samples: int
    in_paper: bool = False
    """NetBID2's figures show it, and so need ARACNe's published form."""

    @classmethod
    def of(
        cls, cohort: Cohort, regulators: Mapping[str, set[str]], study: Study, settings: Settings
    ) -> "Size":
        tumors, normals = len(cohort.tumors), len(cohort.normals)
        return cls(
            len(cohort.expressed),
            tumors,
            normals,
            len(cohort.pairs()[0]),
            {name: len(genes.intersection(cohort.expressed)) for name, genes in regulators.items()},
            normals if uses_controls(cohort, settings.genie3.min_controls) else tumors,
            settings.paper_figures and bool(study.in_netbid_paper(cohort.id)),
        )

    @property
    def values(self) -> int:
        return self.genes * (self.tumors + self.normals)


def cpu_seconds(method: str, size: Size, settings: Settings) -> float:
    default = next(iter(size.regulators.values()))
    match method:
        case "aracne":
            regulators = default + sum(
                size.regulators.get(name, 0) for name in SIGNALLING if name != next(iter(size.regulators))
            )
            bootstraps, pairs = settings.aracne.bootstraps, regulators * size.genes
            if can_screen(bootstraps, settings.aracne.consensus_p) and not size.in_paper:
                work = (0.05 + pairs * (9e-9 + 5e-11 * size.tumors)) * (bootstraps + 10)
            else:
                work = (0.2 + 4.5e-11 * pairs * size.tumors**1.25) * (bootstraps + 2)
        case "genie3":
            work = 8e-10 * size.genes * default**0.5 * size.forest_samples**1.25 * settings.genie3.trees
        case "trannet":
            work = size.genes * (1.6e-5 * size.pairs**1.5 + 2.5e-5 * size.pairs)
        case _:
            work = 0
    return 3 + 6e-7 * size.values + work


def drivers_seconds(size: Size, comparisons: int) -> float:
    """A cohort's share of the refinement, its activities with survival, and each comparison with its page."""
    return 4 + 8e-7 * size.values + comparisons * (3 + 3e-7 * size.values)


def rerun_seconds(methods: Collection[str], size: Size, settings: Settings) -> float:
    """The leaderboard's halves and shuffle. They leave out signalling networks and TranNet's leave-one-out."""
    default = replace(size, regulators={"default": next(iter(size.regulators.values()))}, in_paper=False)
    return 2 * sum(cpu_seconds(name, default, settings) for name in ("aracne", "genie3") if name in methods)


def job_costs(
    cohort: Cohort,
    regulators: Mapping[str, set[str]],
    methods: Collection[str],
    study: Study,
    settings: Settings,
) -> dict[str, float]:
    """Seconds for a run's bar: of a usual job under the cohort's name, and of all parts of a long one under theirs."""
    size, name = Size.of(cohort, regulators or {"": set()}, study, settings), cohort.id
    costs = {
        name: 1 + 3e-7 * size.values,
        f"genie3_forests/{name}": cpu_seconds("genie3", size, settings),
        f"trannet_folds/{name}": cpu_seconds("trannet", size, settings),
        f"trannet_control/{name}": cpu_seconds("trannet", size, settings) / 3,
        f"leaderboard_rerun/{name}": rerun_seconds(methods, size, settings),
    }
    for kind, count in size.regulators.items():
        alone = replace(size, regulators={kind: count})
        costs[f"aracne_bootstraps/{name}/{kind}"] = cpu_seconds("aracne", alone, settings)
    return {job: round(seconds, 1) for job, seconds in costs.items()}


def memory_mb(size: Size, pooled_values: int) -> float:
    """Of the largest job. InPheRNo's hold the values of all its cohorts."""
    own = 5e-5 * size.values + 4e-6 * size.genes * max(size.regulators.values())
    return 450 + max(own, 2e-5 * pooled_values)


def account(job: Estimate, cores: int) -> Iterator[str]:
    """The lines that `pancanet check` shows."""
    cohorts, accounts, settings = job.cohorts, job.accounts, job.settings
    notes = read_notes(accounts.get("", []))
    warnings = sum(one.topic == "warning" for one in notes)
    if notes:
        yield from ["The study's files", *printed(notes, "  "), ""]
    sets = {name: set(read_result(path)["gene"]) for name, path in job.regulators.items()}
    total, largest, pooled_values = 0.0, 0.0, 0
    for name, path in cohorts.items():
        cohort = read_cohort(path)
        size = Size.of(cohort, sets or {"any set": set()}, job.study, settings)
        notes = read_notes(accounts.get(name, [])) + mix_ups(cohort)
        warnings += sum(one.topic == "warning" for one in notes)
        yield from [f"The files of {name}", *printed(notes, "  "), ""]
        tumors = f"{(cohort.samples['condition'] == TUMOR).sum():,} tumours"
        normals = f"{(cohort.samples['condition'] != TUMOR).sum():,} normals"
        patients = f", from {cohort.samples['patient'].nunique():,} patients" * bool(cohort.repeats)
        counts = ", ".join(f"{count:,} of {kind}" for kind, count in size.regulators.items())
        yield f"{name}: {tumors}, {normals}, {size.pairs:,} matched pairs{patients}"
        yield f"  {size.genes:,} expressed genes; regulators among them: {counts}"
        if cohort.repeats and not cohort.every_sample:
            yield f"  Comparisons use every sample; other analyses one for each patient: {size.tumors:,} tumours"
            if size.tumors < MIN_SAMPLES <= len(cohort.with_at_least(MIN_SAMPLES).tumors):
                yield "  That is too few for NetBID2's networks, so they use every tumour, and overstate their edges"
        running = [task.method for task in job.planned[name] if not task.needs]
        pooled_values += size.values * ("inpherno" in running)
        largest = max(largest, memory_mb(size, pooled_values))
        for task in job.planned[name]:
            if task.needs:
                yield f"  {task.title:<22} left out: needs {task.needs}"
            else:
                seconds = cpu_seconds(task.method, size, settings)
                if task.method == "drivers":
                    seconds = drivers_seconds(size, job.comparisons[name])
                if task.method == "leaderboard" and name in settings.leaderboard.rerun_cohorts:
                    seconds += rerun_seconds(running, size, settings)
                total += seconds
                yield f"  {task.title:<22} {duration(seconds)}"
        yield ""
    for name in job.gene_tables:
        total += GENE_TABLE_SECONDS
        yield from [f"{name}: regulators are ranked from its table alone, so without a q", ""]
    if cohorts:
        total += REFERENCE_SECONDS * job.has_reference
        yield f"Estimated time: {duration(total)} of CPU, or {duration(total / cores)} on {cores} cores."
        yield f"Estimated memory: {largest / 1000:.1f} GB for the largest job. Both are rough, within a factor of two."
    if warnings:
        yield f"Lines marked WARNING above, to look into before a run: {warnings}."
