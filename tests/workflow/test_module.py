"""Another Snakefile that imports this one."""

import subprocess
import sys

import pandas as pd
from planning import watching
from tiny_study import matrix, write_study

SNAKEFILE = """
from pancanet.cli import snakefile

module pancanet:
    snakefile: str(snakefile())
    config: {"study": "tiny.yaml", "cohort": {"transforms": ["z_score"]}}

use rule * from pancanet as pancanet_*

use rule cohort_qc from pancanet as pancanet_cohort_qc with:
    priority: 1

onstart:
    pancanet.onstart()

rule all:
    input: "results/tiny/cohorts/LIVER/expression.parquet"
    output: config["copy"]
    default_target: True
    shell: "cp {input} {output}"

onerror:
    print("The importing workflow's own handler.")
"""


def snakemake(folder, *arguments):
    command = [sys.executable, "-m", "snakemake", *arguments, "--cores", "2", "--config", "copy=copy.parquet"]
    done = subprocess.run(command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.returncode, done.stdout


def test_a_module_keeps_its_targets_checks_settings_and_messages(tmp_path):
    write_study(tmp_path)
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    (tmp_path / "tiny.tsv").write_text(matrix() + "last" + "\t1" * 59 + "\thigh\n")
    failed, output = snakemake(tmp_path)
    assert failed and "own handler" in output and "'high' is not" in output.splitlines()[-1]

    (tmp_path / "tiny.tsv").write_text(matrix())
    failed, output = snakemake(tmp_path, "all", "pancanet_qc")
    assert not failed and "The report is results/tiny/index.html" in output, output
    assert (tmp_path / "results/tiny/cohorts/LIVER/checked.json").exists()
    assert not (tmp_path / "results/tiny/aracne").exists()
    with watching(tmp_path / "results/tiny") as ran:
        assert not snakemake(tmp_path, "all", "pancanet_qc")[0]
    assert not ran
    expression = pd.read_parquet(tmp_path / "copy.parquet").select_dtypes("float")
    assert expression.mean(axis=1).abs().max() < 1e-5


def test_a_module_with_a_prefix_is_refused(tmp_path):
    write_study(tmp_path)
    (tmp_path / "Snakefile").write_text(SNAKEFILE.replace("    config:", '    prefix: "sub"\n    config:'))
    failed, output = snakemake(tmp_path)
    assert failed and "takes no `prefix`" in output.splitlines()[-1]


def test_a_rule_may_read_the_inputs_of_a_target_that_is_current(tmp_path):
    write_study(tmp_path)
    listing = """
rule listing:
    input: rules.pancanet_qc.input
    output: "listed"
    shell: "echo {input} > {output}"
"""
    (tmp_path / "Snakefile").write_text(SNAKEFILE + listing)
    assert not snakemake(tmp_path, "pancanet_qc")[0] and not snakemake(tmp_path, "listing")[0]
    assert "results/tiny/cohorts/LIVER/qc" in (tmp_path / "listed").read_text()
