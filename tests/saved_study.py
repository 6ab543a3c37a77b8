"""A study's saved pages and its report, made in seconds from invented tables and without the workflow."""

import shutil
from types import SimpleNamespace

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from pancanet.analyses.drivers.origin import Origin
from pancanet.analyses.drivers.page import comparison_page
from pancanet.analyses.drivers.ranked import Ranked
from pancanet.analyses.page import Page
from pancanet.data.io.account import WARNINGS, Note, write_notes
from pancanet.data.io.files import write_table
from pancanet.report.site import write_site
from pancanet.study.definition import Study
from pancanet.study.jobs.report import Entry
from pancanet.study.paths import Folders, home
from pancanet.study.settings import Settings

REAL_GENES = ["NFE2L2", "TP53", "GABPA", "MYC", "NKX2-1"]


def ranking(count, found=5, directions=("up", "down")):
    """The first `found` of `count` regulators pass. The first is hidden, and the third follows purity."""
    genes = pd.Index([*REAL_GENES, *(f"REG{number}" for number in range(count))][:count], name="regulator")
    ranks = np.arange(1, count + 1)
    q = np.where(ranks <= found, 1e-12 * ranks, 0.2 + 0.7 * ranks / max(count, 1))
    columns = {
        "rank": ranks,
        "score": 1 / ranks,
        "direction": np.resize(directions, count),
        "p": q / 2,
        "q": q,
    }
    columns |= {"hidden": (ranks == 1) & (found > 0), "follows_purity": (ranks == 3) & (found > 2)}
    columns |= {"expression_change": 0.1, "expression_q": 0.5, "leading_targets": "NQO1, GCLM"}
    columns |= {"shares_targets_with": "", "rests_on": "refined prior", "targets": 30, "prior_targets": 20}
    return pd.DataFrame(columns, genes)


class SavedStudy:
    def __init__(self, results, simulated=False):
        self.results, self.simulated = results, simulated
        self.entries, self.cohorts, self.rankings, self.absent = [], {}, {}, {}
        self.description = None
        results.mkdir(parents=True, exist_ok=True)
        for ending in ("png", "pdf"):
            Figure((9, 4)).savefig(results / f"blank.{ending}", dpi=150)
        edges = [("NFE2L2", "NQO1", 1, "prior"), ("NFE2L2", "GCLM", -1, "co-expression")]
        table = pd.DataFrame(edges, columns=["regulator", "target", "sign", "evidence"])
        write_table(table, results / "drivers/regulons.tsv.gz")

    def page(self, folder, title, fill):
        """Every figure is blank, as drawing is slow and is tested elsewhere."""
        with Page(self.results / folder, title, simulated=self.simulated) as page:
            fill(page)
        self.entries.append(Entry(title, "", [page.folder]))
        for table in page.folder.glob("*.tsv"):
            for ending in ("png", "pdf"):
                shutil.copyfile(self.results / f"blank.{ending}", table.with_suffix(f".{ending}"))

    def cohort(self, name, tumors=("T1", "T2", "T3", "T4"), outlier="", warning=""):
        self.cohorts[name] = SimpleNamespace(cancer=name, healthy=False)
        samples = pd.DataFrame({"sample": [*tumors, "N1"], "condition": ["tumor"] * len(tumors) + ["normal"]})
        write_table(samples, self.results / f"cohorts/{name}/clinical.tsv")

        def fill(page):
            page.table("samples", samples.assign(outlier=samples["sample"] == outlier), "Samples")
            page.table("dropped_summary", pd.DataFrame(columns=["kind", "reason", "count"]), "Dropped")
            write_notes([Note("a file", "warning", warning)] * bool(warning), page.folder / WARNINGS)

        self.page(f"cohorts/{name}/qc", f"Quality control of {name}", fill)

    def comparison(self, name, cohort, table, up="higher in the case"):
        """Without a cohort, it is a table of differential expression."""
        ranked = Ranked(
            table, contrast="case (12) against control (12)", up=up, smallest_group=12 * bool(cohort)
        )
        if cohort:
            self.rankings[name] = self.results / f"drivers/{cohort}/rankings"
            self.rankings[name].mkdir(parents=True, exist_ok=True)
            ranked.write(self.rankings[name], name)
        write_table(table, self.results / f"drivers/{name}.tsv")
        origin = Origin(prior="regulons.tsv")
        self.page(
            f"drivers/{name}.page", name, lambda page: comparison_page(page, name, ranked, origin, {}, 0.05)
        )

    def write_report(self, **settings):
        write_site(
            SimpleNamespace(
                folders=Folders(self.results),
                study=Study(name="mine", description=self.description, cohorts=self.cohorts),
                settings=Settings(**settings),
                simulated=self.simulated,
                entries=self.entries,
                absent=self.absent,
                rankings=self.rankings,
                clinical={name: self.results / f"cohorts/{name}/clinical.tsv" for name in self.cohorts},
                regulon_edges=self.results / "drivers/regulons.tsv.gz",
                claims=sorted(home().glob("resources/claims/*")),
                citations=home() / "CITATION.cff",
            )
        )
        return self

    def add_paper(self):
        """NetBID2's, with its first headline claim met."""
        from pancanet.report.claims import read_papers

        (paper,) = read_papers(home().glob("resources/claims/netbid.*"))
        headline = paper.headlines[0]

        def fill(page):
            page.figure(
                headline.figure.target.partition("_")[2], pd.DataFrame({"x": [1]}), "MYC by group.", "none"
            )
            for claim in (claim for part in headline.parts for claim in part):
                *_, comparison, bound = claim.criterion.split()
                margin = 0.5 if comparison.startswith("<") else 2
                page.measure(claim.id, float(bound) * margin, "invented data", null=[float(bound) / margin])

        self.page("figures/netbid", "NetBID2: the paper's figures", fill)
        return headline
