import re
import subprocess
import sys

import pytest
from planning import plan_of

from pancanet import cli

HOME = cli.snakefile().parent


@pytest.fixture
def pancanet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["pancanet", *arguments])
        cli.main()

    return call


@pytest.mark.parametrize("name", ["a.tsv", "my counts: #1's [x].tsv", "no", "1e3", "größe.csv"])
def test_init_writes_a_study_that_finds_its_files_from_another_folder(pancanet, tmp_path, name):
    (tmp_path / name).touch()
    files = ("--expression", name, "--regulators", name)
    pancanet("init", "deep/s.yaml", *files, "--units", "tpm", "--name", "007", "--cohort", "NO")
    study = plan_of(study="deep/s.yaml").study
    assert study.name == "007" and [file.file for file in study.cohorts["NO"].expression] == [name]


def test_every_line_that_init_comments_out_is_valid(pancanet, tmp_path):
    pancanet("init")
    text = (tmp_path / "study.yaml").read_text()
    (tmp_path / "study.yaml").write_text(re.sub(r"(?m)^( *)# ( *[a-z0-9_]+:)", r"\1\2", text))
    for name in (
        "expression.tsv",
        "samples.tsv",
        "mutations.tsv",
        "lengths.tsv",
        "drivers.txt",
        "clinical.tsv",
        "sets.gmt",
        "network.tsv",
    ):
        (tmp_path / name).touch()
    plan = plan_of()
    assert plan.study.name == "my-study" and len(plan.origins.downloads) == 2 and plan.origins.reference


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["init", "mine.yaml"], "exists already"),
        (["init", "--expression", "mine.yaml"], "--units"),
        (["init", "--expression", "none.tsv", "--units", "tpm"], "no file none.tsv"),
        (["init", "--cohort", "../up"], "cannot be used"),
        (["check"], "no study.yaml"),
        (["check", "mine.yaml"], r"\AError: .*'regulator' is unknown. Did you mean 'regulators'\?\Z"),
    ],
)
def test_a_mistake_gets_one_message_and_changes_nothing(pancanet, tmp_path, arguments, message):
    text = "name: a\nregulators: a\nregulator: a\n"
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(SystemExit, match=message):
        pancanet(*arguments)
    assert (tmp_path / "mine.yaml").read_text() == text and not (tmp_path / "study.yaml").exists()


def test_a_study_file_joins_the_user_s_own_config(pancanet, monkeypatch, tmp_path):
    started = []
    monkeypatch.setattr(cli.runpy, "run_module", lambda *_, **__: started.extend(sys.argv))
    monkeypatch.setattr(cli.os, "environ", dict(cli.os.environ))
    pancanet("run", "s.yaml", "qc", "--config", "seed=1", "--profile", "workflow/profiles/slurm")
    study, profile = f"study={tmp_path / 's.yaml'}", str(HOME / "workflow/profiles/slurm")
    assert started[-6:] == ["qc", "--config", study, "seed=1", "--profile", profile]


@pytest.mark.parametrize(
    ("arguments", "has_bar", "all_cores"),
    [
        ("drivers", True, True),
        ("-c2", True, False),
        ("-kj 4", True, False),
        ("--profile slurm", True, False),
        ("--snakemake-output", False, True),
        ("--summary", False, True),
        ("--unlock --cores 1", False, False),
    ],
)
def test_a_run_has_a_bar_and_all_cores_unless_asked_otherwise(
    pancanet, monkeypatch, arguments, has_bar, all_cores
):
    started = []
    monkeypatch.setattr(cli.runpy, "run_module", lambda *_, **__: started.extend(sys.argv))
    monkeypatch.setattr(cli.os, "environ", dict(cli.os.environ))
    pancanet("run", *arguments.split())
    assert ("--logger" in started, "all" in started) == (has_bar, all_cores)
    assert "--snakemake-output" not in started


@pytest.mark.parametrize(
    ("added", "all_cores"),
    [
        ("", True),
        ("local-cores: 2", True),
        ("cores: 2", False),
        ('"jobs" : 2', False),
        ("executor: slurm", False),
    ],
)
def test_a_checkout_s_profile_costs_a_run_its_cores_only_if_it_sets_them(
    pancanet, monkeypatch, tmp_path, added, all_cores
):
    started, profile = [], tmp_path / "profiles/default/config.yaml"
    profile.parent.mkdir(parents=True)
    profile.write_text((HOME / "profiles/default/config.yaml").read_text() + added)
    monkeypatch.setattr(cli.runpy, "run_module", lambda *_, **__: started.extend(sys.argv))
    monkeypatch.setattr(cli.os, "environ", dict(cli.os.environ))
    pancanet("run", "drivers")
    assert ("all" in started) == all_cores


def test_the_package_and_its_help_load_no_large_library():
    code = "import sys, pancanet, pancanet.cli; pancanet.cli._parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "snakemake", "yaml"} & set(loaded)
