"""Nothing stale, and nothing redone, under plain `snakemake`."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
from planning import watching
from same_results import differences
from tiny_study import snakemake, write_study

pytestmark = pytest.mark.xdist_group("stale")

STUDY = ["--config", "study=tiny.yaml"]
RESULTS = "results/tiny"
NETWORK = f"{RESULTS}/aracne/LIVER/network.tsv.gz"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Its matrix is larger than the 1 MB up to which Snakemake compares files by content."""
    folder = tmp_path_factory.mktemp("original")
    write_study(folder)
    matrix = pd.read_csv(folder / "tiny.tsv", sep="\t", index_col=0)
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(5000, 60)), columns=matrix.columns)
    pd.concat([matrix, noise.add_prefix("noise-", axis=0)]).to_csv(folder / "tiny.tsv", sep="\t")
    sheet = pd.DataFrame({"sample": matrix.columns, "condition": "tumor", "age": np.arange(60) + 20})
    sheet.to_csv(folder / "samples.tsv", sep="\t", index=False)
    edit(
        folder / "tiny.yaml",
        "condition: tumor, methods: [aracne]",
        "samples: samples.tsv, methods: [aracne, correlation]",
    )
    snakemake(folder, "aracne", "correlation", *STUDY)
    assert (folder / RESULTS / "cohorts/LIVER/expression.parquet").stat().st_size > 1e6
    return folder


@pytest.fixture
def copy(original, tmp_path):
    """Without `.snakemake`, and with new times in another order."""
    ignored = shutil.ignore_patterns(".snakemake")
    return shutil.copytree(original, tmp_path / "copy", ignore=ignored, copy_function=shutil.copy)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def rules_run(folder, *arguments):
    with watching(folder / RESULTS) as ran:
        snakemake(folder, *arguments, *STUDY)
    return ran - {"check_cohort", "check_study"}


def marked(folder):
    return {str(mark.relative_to(folder / RESULTS)) for mark in (folder / RESULTS).rglob("*OUTDATED.txt")}


def test_a_copy_is_current_until_a_setting_changes(copy):
    assert rules_run(copy, "aracne") == set()
    before = (copy / NETWORK).read_bytes()
    edit(copy / "tiny.yaml", "bootstraps: 20,", "bootstraps: 19,")
    assert "aracne_bootstraps" in rules_run(copy, "aracne")
    assert (copy / NETWORK).read_bytes() != before and not marked(copy)
    assert json.loads((copy / RESULTS / "run.json").read_text())["settings"]["aracne"]["bootstraps"] == 19
    assert "correlation--LIVER" in (copy / RESULTS / "pages/run.html").read_text()


def test_a_current_target_has_no_jobs_planned_unless_an_option_may_want_them(copy):
    planned = copy / ".snakemake/pancanet" / RESULTS / "triggers"
    assert "Nothing to be done" in snakemake(copy, "aracne", *STUDY) and not planned.exists()
    assert "Nothing to be done" in snakemake(copy, "aracne", "--notemp", *STUDY) and planned.exists()


def test_what_a_change_outdates_is_marked_until_it_is_undone(original, copy):
    edit(copy / "tiny.yaml", "bootstraps: 20,", "bootstraps: 19,")
    assert rules_run(copy, "qc") == {"write_report"}
    index = (copy / RESULTS / "pages/run.html").read_text()
    assert "aracne--LIVER" not in index and "correlation--LIVER" in index
    assert "aracne/LIVER/OUTDATED.txt" in marked(copy) and all("aracne" in mark for mark in marked(copy))

    edit(copy / "tiny.yaml", "bootstraps: 19,", "bootstraps: 20,")
    assert rules_run(copy, "qc") == {"write_report"}
    assert differences(original / RESULTS, copy / RESULTS) == []


@pytest.mark.parametrize(
    ("deleted", "rules"),
    [
        ("aracne/LIVER/page/tf_regulons.tsv", {"draw"}),
        ("aracne/LIVER/tf/network.tsv.gz", {"aracne_consensus"}),
        ("pages/aracne--LIVER--page.html", {"write_report"}),
        ("aracne/LIVER/tf/bootstraps/1-of-1.parquet", set()),
    ],
)
def test_a_deleted_result_is_made_again_and_nothing_else(original, copy, deleted, rules):
    (copy / RESULTS / deleted).unlink()
    assert rules_run(copy, "aracne") == rules
    assert differences(original / RESULTS, copy / RESULTS) == ([] if rules else [deleted])


@pytest.mark.parametrize("target", ["aracne", NETWORK])
def test_correcting_an_age_reruns_no_network(copy, target):
    edit(copy / "samples.tsv", "tumor\t20", "tumor\t21")
    ran = rules_run(copy, target)
    assert "read_expression" in ran and not any(rule.startswith("aracne_") for rule in ran)


def test_a_dry_run_with_another_setting_changes_nothing(copy):
    snakemake(copy, "aracne", "--dry-run", *STUDY, "seed=1")
    assert not marked(copy) and rules_run(copy, "aracne") == set()


def test_a_forced_rule_runs_with_what_follows_it(original, tmp_path):
    copy = shutil.copytree(original, tmp_path / "copy")
    assert rules_run(copy, "aracne", "--forcerun", "aracne_consensus") >= {
        "aracne_consensus",
        "evaluate_network",
    }
    assert not marked(copy)
