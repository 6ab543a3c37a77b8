"""The plan and its stages, with jobs that only pretend to run."""

import ast
import inspect
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from planning import jobs_of, plan_of, rules_due

from pancanet.errors import InputError
from pancanet.fingerprint import LIBRARY, reached_from
from pancanet.report.drawing import drawer
from pancanet.study.currency import State
from pancanet.study.job import JOBS, JobName
from pancanet.study.marking import mark_outdated
from pancanet.study.paths import home
from pancanet.study.receipts import receipted, recipe_hash
from pancanet.study.run import forced_rules, named_targets, previews
from pancanet.study.schedule import REPORT
from pancanet.study.stages import to_fetch, to_settle

STUDY = """
name: s
regulators: tfs.txt
gene_sets: {web: "https://example.org/sets.gmt"}
chip: none
drivers: none
clinical: none
mutations: none
cohorts:
  A: {expression: a.tsv, units: tpm, samples: sheet.tsv, methods: [aracne, trannet]}
  A2: {expression: a.tsv, units: tpm, cancer: A, methods: [aracne]}
  B: {expression: b.tsv, units: tpm, methods: [aracne, trannet]}
settings: {aracne: {bootstraps: 10}}
"""
READ, BOOTSTRAPS = JobName("read_expression", ("A",)), JobName("aracne_bootstraps", ("A", "tf", "1-of-1"))
CONSENSUS = JobName("aracne_consensus", ("A", "tf"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.tsv", "b.tsv", "sheet.tsv", "tfs.txt"):
        Path(name).write_text(name)
    Path("study.yaml").write_text(STUDY)


def pretend(names, content="{}", **config):
    plan = plan_of(**config)
    for job in map(plan.job, names):
        with receipted(job, recipe_hash(job)):
            files = [
                job.path(output) / "table" if output.folder else job.path(output) for output in job.outputs()
            ]
            for file in [*files, *[Path(job.awaited)] * job.fetches]:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(content)


@pytest.fixture
def finished():
    pretend(jobs_of(plan_of(), "aracne"))


def state(job, **config):
    return plan_of(**config).currency.state(job)


@pytest.mark.parametrize(
    ("target", "pages"),
    [
        ("aracne_B", {"aracne B"}),
        ("trannet", {"trannet A", "trannet B"}),
        ("A", {"aracne A", "aracne A2", "trannet A"}),
        ("A2", {"aracne A2"}),
        ("qc", set()),
    ],
)
def test_targets_choose_by_cancer_by_method_and_by_both(target, pages):
    jobs = jobs_of(plan_of(), target)
    assert {f"{job.rule[:-5]} {job.wildcards[0]}" for job in jobs if job.rule.endswith("_page")} == pages


def test_a_method_is_left_out_where_the_check_says_so():
    pretend([JobName("check_cohort", ("B",))], json.dumps({"trannet": "ten pairs"}))
    plan = plan_of()
    assert plan.cohorts_for("trannet") == ["A"]
    with pytest.raises(InputError, match="TranNet on B needs ten pairs"):
        plan.refuse_idle("trannet_B")


def test_downloads_come_first_and_then_the_checks():
    def stages():
        plan = plan_of()
        results, cohorts = plan.consulting(lambda: plan.target_results("aracne_B"))
        return [stage(plan, [one.maker for one in results], cohorts, []) for stage in (to_fetch, to_settle)]

    downloads, checks = stages()
    assert [job.rule for job in downloads] == ["download_file"]
    assert checks[-1] == JobName("check_cohort", ("B",)) and not any("aracne" in job.rule for job in checks)
    pretend([*downloads, *checks])
    assert stages() == [[], []]


@pytest.mark.usefixtures("finished")
class TestAfterARun:
    def test_a_setting_outdates_only_what_uses_it(self):
        changed = {"aracne": {"consensus_p": 0.01, "threads": 8}}
        assert (state(BOOTSTRAPS, **changed), state(CONSENSUS, **changed)) == (State.CURRENT, State.OUTDATED)

    @pytest.mark.parametrize(("content", "then"), [("{}", State.CURRENT), ("other", State.OUTDATED)])
    def test_what_follows_an_edit_waits_to_see_whether_its_input_changes(self, content, then):
        Path("sheet.tsv").write_text("edited")
        assert (state(READ), state(BOOTSTRAPS)) == (State.OUTDATED, State.DOUBTFUL)
        assert to_settle(plan_of(), [CONSENSUS], [], []) == [READ]
        pretend([READ], content)
        assert state(BOOTSTRAPS) is then

    @pytest.mark.parametrize(
        "changed",
        [{"aracne": {"threads": 8}}, {"cohort": {"expressed_share": 0.8}}, {"evaluation": {"fdr": 0.05}}],
    )
    def test_a_setting_that_changes_nothing_outdates_nothing_but_the_checks(self, changed):
        Path("study.yaml").write_text(STUDY.partition("settings:")[0])
        pretend(jobs_of(plan_of(), "aracne"))
        assert rules_due(".", "aracne", **changed) <= {"check_cohort"}

    @pytest.mark.parametrize(
        ("forced", "fetched"), [([], 0), (["draw"], 0), (["evaluate_network"], 0), (["read_reference"], 1)]
    )
    def test_a_deleted_download_comes_back_for_a_forced_job_that_reads_it(self, forced, fetched):
        shutil.rmtree("resources/downloads")
        assert (
            len(to_fetch(plan_of(), [JobName("evaluate_network", ("aracne", "A"))], [], [], forced))
            == fetched
        )

    def test_deleting_a_download_does_not_outdate_the_report(self):
        pretend([REPORT])
        shutil.rmtree("resources/downloads")
        assert state(REPORT) is State.CURRENT

    def test_a_mark_goes_again_in_a_folder_that_is_a_link(self):
        Path("results/s/aracne").symlink_to(Path("results/s/aracne").rename("elsewhere").absolute())
        mark_outdated(plan_of(seed=1))
        assert Path("elsewhere/A/OUTDATED.txt").exists()
        mark_outdated(plan_of())
        assert not list(Path("elsewhere").rglob("*OUTDATED.txt"))

    def test_the_receipt_of_a_rule_that_has_other_wildcards_now_counts_as_none(self):
        receipt = Path(f"results/s/receipts/{CONSENSUS}.receipt")
        receipt.with_stem("old").write_text(json.dumps(json.loads(receipt.read_text()) | {"wildcards": []}))
        mark_outdated(plan_of())
        assert not list(Path("results").rglob("*OUTDATED.txt"))

    def test_a_receipt_that_was_cut_short_counts_as_none(self):
        Path(f"results/s/receipts/{CONSENSUS}.receipt").write_text('{"rule": ')
        assert state(CONSENSUS) is State.OUTDATED

    def test_a_removed_cohort_is_marked_and_the_user_s_own_files_are_not(self):
        Path("results/s/notes.txt").touch()
        Path("results/s/leaderboard.tsv").touch()
        Path("study.yaml").write_text(STUDY.replace("  B:", "  # B:"))
        mark_outdated(plan_of())
        marks = {str(mark.relative_to("results/s")) for mark in Path("results/s").rglob("*OUTDATED.txt")}
        assert {"aracne/B/OUTDATED.txt", "cohorts/B/OUTDATED.txt", "leaderboard.tsv.OUTDATED.txt"} <= marks
        assert not any(mark.startswith(("notes", "aracne/A", "aracne/OUT")) for mark in marks)


def test_a_deleted_download_comes_back_for_a_deleted_part_that_a_job_needs():
    Path("study.yaml").write_text(STUDY.replace("a.tsv", "{matrix: 'https://example.org/a.tsv'}"))
    pretend(jobs_of(plan_of(), "qc"))
    shutil.rmtree("resources/downloads")
    shutil.rmtree(next(Path("results/s/cohorts").glob("selected.*")))
    assert to_fetch(plan_of(), [READ], [], []) == []
    (download,) = to_fetch(plan_of(cohort={"expressed_share": 0.5}), [READ], [], [])
    assert download.wildcards[0].endswith("a.tsv")


def test_a_mistyped_result_is_named():
    with pytest.raises(InputError, match="no job read_reference/regulators/typo"):
        plan_of().job(JobName("read_reference", ("regulators", "typo")))


def test_whatever_is_taken_out_of_a_study_its_results_are_marked():
    peaks = "{peaks: a.bed, genes: a.bed, open_chromatin: a.bed}"
    Path("a.bed").touch()
    comparison = "comparisons: {c: {cohort: A, by: x, footprints: %s}}"
    Path("study.yaml").write_text(STUDY + comparison % peaks)
    pretend([JobName("assign_footprints", ("c",))])
    Path("study.yaml").write_text(STUDY + comparison % "a.bed")
    mark_outdated(plan_of())
    assert Path("results/s/reference/footprints/OUTDATED.txt").exists()


@pytest.mark.parametrize(
    ("command", "is_preview", "forced"),
    [
        ("qc -c1 -kp", False, []),
        ("-npr", True, []),
        ("-Fn", True, JOBS),
        ("--dry-r", True, []),
        ("--executor dryrun", True, []),
        ("-S", True, []),
        ("--delete-all-output", True, []),
        ("--report r.html", True, []),
        ("--report r.html --report-after-run", False, []),
        ("draw --forcerun pancanet_aracne_page", False, ["draw", "aracne_page"]),
        ("aracne_page --force-use-threads", False, []),
    ],
)
def test_what_snakemake_s_options_mean_for_a_run(command, is_preview, forced):
    assert (previews(command.split()), forced_rules(command.split())) == (is_preview, set(forced))


def test_only_the_drawing_script_reaches_the_figures():
    def draws(script):
        return any(LIBRARY / "figures" in file.parents for file in reached_from(script))

    scripts = [*home().glob("scripts/*.py"), *LIBRARY.glob("analyses/methods/*.py")]
    assert [script.name for script in scripts if draws(script)] == ["draw.py"]


def test_every_figure_that_is_asked_for_has_a_drawing_that_takes_its_arguments():
    modules = [*LIBRARY.glob("analyses/**/*.py"), *LIBRARY.glob("papers/**/*.py")]
    nodes = [node for module in modules for node in ast.walk(ast.parse(module.read_bytes()))]
    calls = [
        node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "figure"
    ]
    named = [call for call in calls if len(call.args) == 4 and "." in str(getattr(call.args[3], "value", ""))]
    assert len(named) > 40
    for call in named:
        inspect.signature(drawer(call.args[3].value)).bind_partial(
            **{one.arg: None for one in call.keywords if one.arg}
        )


def test_every_job_has_its_script_and_every_script_its_job():
    scripts = {path.stem for path in home().glob("scripts/*.py")}
    assert scripts - {"job"} == {kind.script for kind in JOBS.values()} - {"download"}


def test_a_job_s_record_loads_no_large_library():
    code = "import sys, pancanet.study.jobs.report; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "pydantic", "snakemake"} & set(loaded)


def test_an_option_s_value_is_not_taken_for_a_target():
    arguments = ["qc", "aracne", "--directory", "LUAD", "drivers", "results/x.tsv", "-d", "genie3"]
    assert named_targets(arguments, ["qc", "aracne", "LUAD", "drivers", "genie3"]) == {
        "qc",
        "aracne",
        "drivers",
    }
