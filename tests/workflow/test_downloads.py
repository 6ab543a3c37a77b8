"""Downloads as the workflow meets them, from a server on loopback."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pandas as pd
import pytest
from planning import watching
from tiny_study import snakemake

STUDY = """
name: web
regulons: none
chip: none
drivers: none
clinical: none
mutations: none
regulators: {url}/tfs.txt
gene_sets: {{live: "{url}/live.gmt", gone: "{url}/gone.gmt", breaks: "{url}/breaks.gmt"}}
cohorts:
  A: {{expression: "{url}/a.tsv", units: normalised, condition: tumor, methods: []}}
  B: {{expression: "{url}/b.tsv", units: normalised, condition: tumor, methods: []}}
"""
GENES = [f"gene{number}" for number in range(30)]
SETS = "a set\t\t" + "\t".join(GENES[:10]) + "\n"
MOVED = "gene\ts1\ts2\ts3\ngene1\t1\tmoved\t3\n"


class Provider(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append(self.path)
        if self.path == "/breaks.gmt" and self.server.forbids:
            self.send_error(410)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def provider(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    served = tmp_path / "served"
    served.mkdir()
    matrix = (
        pd.DataFrame(np.random.default_rng(0).normal(size=(30, 20)), GENES).add_prefix("s").to_csv(sep="\t")
    )
    files = {
        "a.tsv": matrix,
        "b.tsv": matrix,
        "tfs.txt": "\n".join(GENES[:5]),
        "live.gmt": SETS,
        "breaks.gmt": SETS,
    }
    for name, text in files.items():
        (served / name).write_text(text)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Provider, directory=served)) as server:
        server.seen, server.folder, server.forbids = [], served, True
        (tmp_path / "study.yaml").write_text(STUDY.format(url=f"http://127.0.0.1:{server.server_port}"))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_check_sources_names_the_dead_url_and_downloads_nothing(run, provider, tmp_path):
    provider.forbids = False
    (provider.folder / "b.tsv").write_text(MOVED)
    done = run(tmp_path, "check_sources", check=False)
    assert done.returncode and "5 of 6 files can be downloaded" in done.stdout
    assert [line.split("/")[-1] for line in done.stdout.splitlines() if line.startswith("DEAD")] == [
        "gone.gmt  (the server answered 404 File not found)"
    ]
    assert not (tmp_path / "resources/downloads").exists()
    shared, _, own = done.stdout.partition("The study's own addresses")
    assert "127.0.0.1" not in shared and "The start of 4 was read as expected, that of 1 differs" in shared
    assert "Came: 'gene\\ts1" in own and "'moved' is not a number" in own


def test_a_dead_url_costs_only_what_needs_it_until_the_file_is_supplied(run, provider, tmp_path):
    run(tmp_path, "--dry-run")
    assert provider.seen == []

    screen = run(tmp_path, "download").stdout
    landed = {path.name for path in tmp_path.glob("resources/downloads/web/*/*")}
    assert {"a.tsv", "b.tsv", "tfs.txt", "live.gmt"} <= landed and not {"gone.gmt", "breaks.gmt"} & landed
    by_hand = [line.split("put it at ")[1] for line in screen.splitlines() if "put it at " in line]
    assert [path.rpartition("/")[2] for path in by_hand] == ["breaks.gmt", "gone.gmt"]

    (tmp_path / by_hand[1]).parent.mkdir(parents=True)
    (tmp_path / by_hand[1]).write_text(SETS)
    damaged = next(tmp_path.glob("resources/downloads/web/*/a.tsv"))
    damaged.write_text(damaged.read_text().replace("1", "7"))
    run(tmp_path, "A")
    assert damaged.read_text() == (provider.folder / "a.tsv").read_text()
    assert provider.seen.count("/gone.gmt") == 1
    assert "gone.gmt" in (tmp_path / "results/web/run.json").read_text()
    assert (tmp_path / "results/web/cohorts/A/qc").is_dir()


def test_one_cancer_asks_for_no_other_s_files_and_stops_without_its_regulators(run, provider, tmp_path):
    (provider.folder / "tfs.txt").unlink()
    done = run(tmp_path, "A", check=False)
    assert (
        done.returncode
        and "cannot do without" in done.stdout
        and "put it at resources/manual/" in done.stdout
    )
    assert "/a.tsv" in provider.seen and "/b.tsv" not in provider.seen


def test_a_cancer_whose_file_is_dead_says_where_to_put_it(run, provider, tmp_path):
    (provider.folder / "b.tsv").unlink()
    done = run(tmp_path, "aracne_B", check=False)
    assert done.returncode and "'aracne_B' has nothing to run" in done.stdout
    assert done.stdout.strip().endswith("/b.tsv")


def test_a_study_that_is_not_strict_goes_on_without_a_download_that_it_cannot_read(run, provider, tmp_path):
    (provider.folder / "b.tsv").write_text(MOVED)
    (tmp_path / "study.yaml").write_text((tmp_path / "study.yaml").read_text() + "strict: false\n")
    run(tmp_path, "qc")
    assert (tmp_path / "results/web/cohorts/A/qc").is_dir()
    assert "cohorts.B.expression: Cannot use" in (tmp_path / "results/web/index.html").read_text()
    with watching(tmp_path / "results/web") as ran:
        snakemake(tmp_path, "qc")
    assert not ran


def test_plain_snakemake_goes_on_without_a_dead_url_and_tries_it_again_next_time(provider, tmp_path):
    index, matrix = tmp_path / "results/web/index.html", provider.folder / "b.tsv"
    away = matrix.rename(provider.folder / "away")
    snakemake(tmp_path, "qc")
    assert "cohorts.B.expression: Cannot download" in index.read_text()
    with watching(index.parent) as ran:
        snakemake(tmp_path, "A")
    assert not ran and provider.seen.count("/b.tsv") == 1

    away.rename(matrix)
    snakemake(tmp_path, "qc")
    assert "cancer--B.html" in index.read_text() and "Cannot download" not in index.read_text()

    shutil.rmtree(tmp_path / "resources/downloads")
    with watching(index.parent) as ran:
        snakemake(tmp_path, "qc")
    assert ran <= {"write_report"}


FAULT = """
import sys
if any(name in " ".join(sys.orig_argv) for name in ("cohort_qc", "pancanet.standby")):
    import pancanet.data.cohort as cohorts

    read = cohorts.read_cohort
    surprised = lambda path: "cohort_qc" in sys.argv[0] and "/C/" in str(path)
    cohorts.read_cohort = lambda path: {}["a surprise"] if surprised(path) else read(path)
"""


def test_plain_snakemake_goes_on_after_a_refusal_and_a_later_job_s_failure(provider, tmp_path, monkeypatch):
    """B's file is refused, D's is dead, C's last job meets what it was not written for, and A has an odd sample."""
    (tmp_path / "sitecustomize.py").write_text(FAULT)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    study = (tmp_path / "study.yaml").read_text()
    more = [study.splitlines()[-1].replace("B:", f"{name}:").replace("b.tsv", f"{name}.tsv") for name in "CD"]
    (tmp_path / "study.yaml").write_text(study + "\n".join([*more, "strict: false\n"]))
    (provider.folder / "b.tsv").rename(provider.folder / "C.tsv")
    (provider.folder / "b.tsv").write_text(MOVED)
    matrix = pd.read_csv(provider.folder / "a.tsv", sep="\t", index_col=0)
    matrix.assign(odd_one=matrix["s0"]).to_csv(provider.folder / "a.tsv", sep="\t")

    ending = snakemake(tmp_path, "qc").rpartition("The run went on without these")[2]
    index = (tmp_path / "results/web/index.html").read_text()
    for said in ("is not a number", "D.tsv: the server answered 404", "cohort_qc/C failed", "sample odd_one"):
        assert said in ending and said in index
    assert "The report is" in ending and (tmp_path / "results/web/cohorts/A/qc").is_dir()
    assert provider.seen.count("/D.tsv") == 1
