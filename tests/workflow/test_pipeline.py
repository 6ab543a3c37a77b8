"""The workflow as a whole: its report, its targets, and what a change reruns."""

import json
import re
import subprocess
import sys
from urllib.parse import unquote

import pandas as pd
import pytest
import yaml
from planning import rules_due, watching

from pancanet import fingerprint
from pancanet.cli import snakefile
from pancanet.study.currency import State

JUDGING = {"evaluate_network", "leaderboard_cohort", "leaderboard_votes", "draw"}


def test_every_link_of_the_report_leads_to_a_local_file(demo_results):
    pages = [demo_results / "index.html", *demo_results.glob("pages/*.html")]
    assert len(pages) > 20
    for page in pages:
        html = page.read_text()
        assert "Simulated data." in html
        # Not the papers' DOIs, nor the ways into the explorer, which show only there.
        for link in re.findall(r'(?:href|src)="(?!data:|https://doi\.org/|/)([^"#]+)', html):
            assert (page.parent / unquote(link)).is_file(), f"{page.name} links to {link}"


def test_the_demo_says_little_and_ends_with_its_findings(demo_results):
    screen = demo_results.parents[1] / "screen.txt"
    if not screen.exists():
        pytest.skip("the demo was run elsewhere")
    said = screen.read_text()
    assert len(said.splitlines()) < 100 and said.endswith("The report is results/demo/index.html\n"), said
    assert re.search(r"(?s) left.*SIMULATED.*Tumours against normals in ALPHA\n[^\n]*SIMTF\d+ \(up", said)
    totals = list(map(int, re.findall(r"\d+/(\d+) jobs", said)))
    assert totals and max(totals) == totals[0], said


def test_every_figure_has_its_pdf_and_its_table(demo_results):
    figures = list(demo_results.rglob("*.png"))
    assert {figure.parent.name for figure in figures} >= {
        "inpherno",
        "dysregnet",
        "trannet",
        "netbid",
        "colorectal",
    }
    assert [
        figure for figure in figures if not all(figure.with_suffix(s).exists() for s in (".pdf", ".tsv"))
    ] == []


def test_the_methods_paragraph_has_the_run_s_settings_and_cites_what_it_lists(demo_results):
    text, references = (demo_results / "methods.md").read_text().split("## References")
    run = json.loads((demo_results / "run.json").read_text())
    assert "The data are simulated" in text and f"pancanet {run['versions']['pancanet']}" in text
    assert f"{run['settings']['aracne']['bootstraps']} bootstraps" in text
    assert "ALPHA had 120 tumour and 40 normal samples" in text and "overall survival" in text
    cited = set(re.findall(r"\(([\w-]+)(?: et al\.| and \w+)?, (\d{4})\)", text))
    assert cited == set(re.findall(r"^- (\S+) .*?\((\d{4})\)", references, re.M)) and len(cited) >= 8
    assert "CollecTRI" not in text


def test_the_simulation_reproduces_nothing(demo_results):
    assert set(pd.read_csv(demo_results / "scorecard.tsv", sep="\t")["verdict"]) == {"not run"}
    assert "Recovery of the planted truth" in (demo_results / "index.html").read_text()


@pytest.mark.parametrize("targets", [[], ["ALPHA", "trannet", "aracne_BETA"]])
def test_a_second_run_does_nothing(run_in_demo, demo_results, targets):
    with watching(demo_results) as ran:
        run_in_demo(*targets)
    assert not ran and not list(demo_results.rglob("*OUTDATED*"))


def test_a_setting_reruns_only_what_uses_it(demo_results):
    assert rules_due(demo_results.parents[1], evaluation={"fdr": 0.1}) - {"check_cohort"} == {
        *JUDGING,
        "drivers_cohort",
        "atlas_page",
        "dysregnet_patient",
    }


def test_a_removed_cohort_or_setting_reruns_what_used_it(demo_results, tmp_path):
    study = yaml.safe_load((snakefile().parent / "config/studies/demo.yaml").read_text())
    del study["cohorts"]["GAMMA"], study["settings"]["stage"]
    (tmp_path / "less.yaml").write_text(yaml.safe_dump(study, sort_keys=False))
    # The simulation runs again for fewer files, which leaves all else in doubt until it has.
    due = rules_due(demo_results.parents[1], states=[State.OUTDATED], study=str(tmp_path / "less.yaml"))
    assert due >= {
        "inpherno_candidates",
        "shared_template",
        "dysregnet_comparison",
        "trannet_figures",
        "stage_page",
    }
    assert not due & {"aracne_bootstraps", "genie3_forests"}


@pytest.fixture
def due_after_editing(demo_results, monkeypatch):
    def due(module):
        digest = fingerprint._digest
        monkeypatch.setattr(fingerprint, "_digest", lambda path: b"" if path.match(module) else digest(path))
        fingerprint.code_hash.cache_clear()
        return rules_due(demo_results.parents[1]) - {"check_cohort"}

    yield due
    fingerprint.code_hash.cache_clear()


def test_a_library_module_reruns_only_what_imports_it(due_after_editing):
    due = due_after_editing("stats/l1_ball.py")
    assert "trannet_network" in due
    assert {rule for rule in due if not rule.startswith("trannet_")} == {*JUDGING, "leaderboard_rerun"}


def test_a_change_of_style_redraws_and_computes_nothing(due_after_editing):
    assert due_after_editing("figures/style.py") == {"draw"}


def test_snakemake_s_own_report_holds_the_figures(run_in_demo, tmp_path):
    run_in_demo("aracne_ALPHA", "--report", tmp_path / "report.html")
    assert "samples.png" in (tmp_path / "report.html").read_text()


def test_a_dry_run_plans_every_job_and_writes_no_result(run, tmp_path):
    assert "write_report" in run(tmp_path, "--rulegraph").stdout
    run(tmp_path, "--dry-run")
    assert not (tmp_path / "results").exists()


def test_the_rules_may_be_included_in_any_order(tmp_path):
    rules = sorted(snakefile().parent.glob("workflow/rules/*.smk"), reverse=True)
    (tmp_path / "Snakefile").write_text(
        "from pancanet.study.rules import Rules\n"
        "RULES = Rules(config, ['-n'], ancient, directory, None, '.')\n"
        + "".join(f"include: '{path}'\n" for path in rules)
    )
    subprocess.run(
        [sys.executable, "-m", "snakemake", "-n", "ALPHA"], cwd=tmp_path, check=True, capture_output=True
    )
