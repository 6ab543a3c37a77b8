"""Ranking drivers through Python, the command line and the browser, on few, many and very many samples.

    python tests/benchmarks/bench_interfaces.py --samples 24 550 5500

The counts are HNSC's, from ../shared. Beyond its own samples they are SIMULATED, as noisy copies. Survival is
random. Times are seconds by the clock, so keep the machine idle, and run it once before to compile the kernels.
"""

import argparse
import io
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from bench import print_header, print_row

import pancanet as pn

sys.path.insert(0, str(Path(__file__).parents[1]))
from browsing import User, chromium, explorer
from reading import open_page

DATA = Path(__file__).resolve().parents[3] / "shared/data"
REGULONS = DATA / "reference/collectri.csv.gz"
PANCANET = [sys.executable, "-c", "from pancanet.cli import main; main()"]
GROUP = ("condition", "tumor", "normal")
NO_DEFAULTS = "gene_sets: none\nchip: none\ndrivers: none\nclinical: none\nmutations: none\n"


def write_input(folder, count):
    random = np.random.default_rng(0)
    real = pd.read_csv(DATA / "other/HNSC.counts.tsv.gz", sep="\t", index_col=0)
    is_normal = real.columns.str[13:15] == "11"
    # Normals and tumours in turn, for as long as both last.
    order = np.argsort(pd.Series(is_normal).groupby(is_normal).cumcount().to_numpy(), kind="stable")
    chosen = np.resize(order, count)
    counts = real.to_numpy(np.int64)[:, chosen]
    copies = counts[:, len(order) :]
    copies[:] = np.rint(copies * random.lognormal(0, 0.3, copies.shape))
    names = pd.Index([f"S{number}" for number in range(count)], name="sample")
    pd.DataFrame(counts, real.index, names).to_csv(folder / "counts.tsv", sep="\t")
    sheet = {
        "condition": np.where(is_normal[chosen], "normal", "tumor"),
        "OS": 1,  # Twelve tumours have too few events otherwise.
        "OS_time": random.integers(30, 3000, count),
    }
    pd.DataFrame(sheet, names).to_csv(folder / "samples.tsv", sep="\t")
    (folder / "regulators.txt").write_text("\n".join(pd.read_csv(REGULONS)["source"].unique()))


def through_python(folder, step):
    with step("Python: `read_expression`"):
        cohort = pn.read_expression(folder / "counts.tsv", "counts", samples=folder / "samples.tsv")
    with step("Python: `read_regulons`"):
        regulons = pn.read_regulons(REGULONS)
    with step("Python: `refine_regulons`"):
        regulons = pn.refine_regulons(regulons, [cohort.expression])
    with step("Python: `find_drivers`"):
        drivers = pn.find_drivers(cohort, GROUP, regulons)
    with step("Python: `driver_activity`"):
        pn.driver_activity(cohort, regulons)
    with step("Python: `differential_expression` and `score_signature`"):
        genes = pn.differential_expression(cohort, GROUP)
        pn.score_signature(genes["statistic"], regulons)
    with step("Python: `survival`"):
        pn.survival(cohort, "OS", regulons)
    with step("Python: the four plots, saved"):
        for figure in (
            pn.plot_drivers(drivers),
            pn.plot_volcano(genes),
            pn.plot_activity(cohort, GROUP[0], regulons, "MYC"),
            pn.plot_survival(cohort, "OS", regulons, "MYC"),
        ):
            figure.savefig(io.BytesIO())


def through_commands(folder, step):
    def command(name, *arguments):
        with step(f"Command: {name}"):
            done = subprocess.run([*PANCANET, *arguments], cwd=folder, text=True, capture_output=True)
        assert not done.returncode, done.stderr

    files = (
        "--expression",
        "counts.tsv",
        "--units",
        "counts",
        "--samples",
        "samples.tsv",
        "--regulators",
        "regulators.txt",
    )
    command("`init --compare`", "init", *files, "--compare", "{}={},{}".format(*GROUP))
    study = folder / "study.yaml"
    offline = study.read_text().replace("source:collectri", str(REGULONS))
    study.write_text(offline.replace("reference: tcga", "reference: none") + NO_DEFAULTS)
    command("`check`", "check")
    command("`run drivers`", "run", "drivers")
    command("the same, with nothing to do", "run", "drivers")


def through_browser(folder, step):
    results = folder / "results/my-study"
    with chromium() as browser, ExitStack() as stack:
        reader = User(browser, results.as_uri())
        for name, address in (
            ("the front page", "index.html"),
            ("the ranked drivers", next(results.glob("pages/drivers--*.page.html")).relative_to(results)),
            ("a gene", "pages/gene.html#MYC"),
            ("the table of samples", "pages/patients--COHORT.html"),
        ):
            with step(f"Report: {name}"):
                open_page(reader.page, f"{results.as_uri()}/{address}")
        user = User(browser, "http://127.0.0.1:")
        with step("Explorer: starting"):
            address, _ = stack.enter_context(explorer(results))
        with step("Explorer: its first page"):
            user.open(address)
        with step("Explorer: another regulator"):
            user.click("#ranked tbody tr:nth-child(3) a")
        with step("Explorer: its activity by sample"):
            user.switch("panel", "Samples")
        assert not reader.faults + user.faults, reader.faults + user.faults


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--samples", type=int, nargs="+", default=[24, 550, 5500])
    counts, seconds = parser.parse_args().samples, {}

    @contextmanager
    def step(name):
        start = time.perf_counter()
        yield
        seconds.setdefault(name, []).append(f"{time.perf_counter() - start:.1f}")
        print(name, seconds[name][-1], file=sys.stderr)

    for count in counts:
        with TemporaryDirectory() as folder:
            write_input(Path(folder), count)
            for interface in (through_python, through_commands, through_browser):
                interface(Path(folder), step)
    print_header("Step", *(f"{count:,} samples" for count in counts))
    for name, row in seconds.items():
        print_row(name, *row)


if __name__ == "__main__":
    main()
