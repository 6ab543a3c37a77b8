"""The per-patient methods' saved calls, and the mutations and methylation of the same tumours."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from pancanet.analyses.comparisons.groups import altering
from pancanet.data.cohort import read_clinical, read_matrix
from pancanet.data.io.files import read_json, read_result
from pancanet.errors import InputError
from pancanet.evaluate.dysregulated_regulators import FDR
from pancanet.explorer.results import Results, while_unchanged
from pancanet.patients.calls import NO_EDGES, stored_scores
from pancanet.patients.error_rate import NO_CONTROLS, ErrorRate, error_rate
from pancanet.study.methods import METHODS

TITLES = {name: METHODS[name].title for name in ("dysregnet", "ssn", "lioness")}
ENDS = ["regulator", "target"]
_FIT = ["slope", "r2", "correlation"]


@dataclass(frozen=True)
class Variant:
    """A method on one template, in one form. `folder` lies below `<method>/<cohort>/`."""

    method: str
    folder: str


def variants(results: Results) -> dict[str, Variant]:
    """Those that can be shown for any cohort, by title, with DysRegNet's default first."""
    return {
        title: variant
        for title, variant in stored_variants(results).items()
        if any(Calls(results, cohort, variant).exist() for cohort in results.study.cohorts)
    }


@cache
def stored_variants(results: Results) -> dict[str, Variant]:
    found = {}
    for method, title in TITLES.items():
        folders = {
            path.parent.relative_to(top)
            for top in (results.root / method / cohort for cohort in results.study.cohorts)
            for path in top.glob("**/calls.parquet")
            if results.stored(str(path))
        }
        for folder in sorted(folders, key=lambda folder: (folder.name == "published", folder.parts)):
            published = folder.name == "published"
            template = (folder.parent if published else folder).name or results.default_template
            found[f"{title} on {template}{', as published' * published}"] = Variant(method, str(folder))
    return found


@dataclass(frozen=True)
class Calls:
    """One variant in one cohort."""

    results: Results
    cohort: str
    variant: Variant

    @property
    def folder(self) -> str:
        return f"{self.variant.method}/{self.cohort}/{self.variant.folder}"

    @property
    def title(self) -> str:
        return next(title for title, one in stored_variants(self.results).items() if one == self.variant)

    def exist(self) -> bool:
        return self.results.find(self.folder, "calls.parquet") is not None

    def are_outdated(self) -> bool:
        return self.results.is_outdated(self.folder, "calls.parquet")

    def written(self) -> int:
        return self._file("calls.parquet").stat().st_mtime_ns

    def edges(self) -> pd.DataFrame:
        """Every edge tested, by its number in the calls, with the `share` of the patients that it is called in."""
        return _edges(self._file("edges.parquet"), self._file("network.tsv.gz"))

    def genes(self, end: str) -> frozenset[str]:
        """The regulators, or the targets."""
        return _genes(self._file("edges.parquet"))[end]

    def samples(self) -> pd.Index:
        return pd.Index(_about(self._file("samples.json"))["calls"], name="sample")

    def error(self) -> ErrorRate | None:
        about = _about(self._file("samples.json"))
        return error_rate(about["held_out"].values(), about["calls"].values())

    def about_error(self) -> str:
        """How far to trust the calls, in plain words."""
        if self.edges().empty:
            return NO_EDGES
        median = np.median(list(_about(self._file("samples.json"))["calls"].values()))
        return f"Over all edges, the median tumour has {median:,.0f} calls. {self.error() or NO_CONTROLS}"

    def leading_regulators(self) -> list[str]:
        """Those that beat their rewirings and do not follow purity. Only the default template's are ranked."""
        path = self.results.find(self.folder, "regulators.tsv")
        if path is None:
            return []
        table = read_result(path)
        return table["regulator"][(table["q"] <= FDR) & ~table["follows_purity"].astype(bool)].tolist()

    def scores(self, numbers: pd.Index) -> pd.DataFrame:
        """These edges × samples: a call's score, 0 where not called, and NaN where not tested."""
        about, edges = _about(self._file("samples.json")), self.edges()
        samples, genes = self.samples(), edges.loc[numbers, ENDS].to_numpy()
        wanted = ("edge", "in", numbers.tolist() or [-1])
        stored = stored_scores(self._file("calls.parquet"), samples, len(edges), wanted)
        scores = stored[:, numbers.to_numpy(int)].T.toarray().astype(float)
        for sample, missing in about["missing"].items():
            absent = set(missing)
            scores[[not absent.isdisjoint(pair) for pair in genes], samples.get_loc(sample)] = np.nan
        return pd.DataFrame(scores, numbers, samples)

    def mutated(self, genes: list[str]) -> pd.DataFrame:
        """Genes × samples: 1 with a protein-changing mutation, else 0, and NaN if not sequenced."""
        files = (
            self.results.file("cohorts", self.cohort, name) for name in ("mutations.tsv.gz", "clinical.tsv")
        )
        mutations, sequenced = _mutations(*files)
        if sequenced.empty:
            raise InputError(
                f"{self.cohort} has no mutation data. Give the cohort `mutations` in the study file."
            )
        own = altering(mutations[mutations["gene"].isin(genes)])[["gene", "sample"]].drop_duplicates()
        flags = own.assign(mutated=1.0).pivot(index="gene", columns="sample", values="mutated")
        return flags.reindex(index=genes, columns=sequenced).fillna(0.0).reindex(columns=self.samples())

    def methylation(self, genes: list[str]) -> pd.DataFrame:
        """Genes × samples, NaN where not measured."""
        name = f"cohorts/{self.cohort}/layers/methylation.parquet"
        if not self.results.stored(name):
            raise InputError(
                f"{self.cohort} has no methylation data. Give the cohort `methylation` in the study file."
            )
        return _methylation(self.results.file(name)).reindex(columns=genes).reindex(self.samples()).T

    def _file(self, name: str) -> Path:
        if not self.results.stored(self.folder, "calls.parquet"):
            method = self.variant.method
            raise InputError(
                f"{TITLES[method]} was not run on {self.cohort} with this template. Run the target "
                f"{method}_{self.cohort}, or see the report for what the cohort lacks."
            )
        return self.results.file(self.folder, name)


_about = while_unchanged(8)(read_json)
_methylation = while_unchanged(2)(read_matrix)


@while_unchanged(6)
def _edges(tested: Path, called: Path) -> pd.DataFrame:
    fit = [name for name in _FIT if name in pq.read_schema(tested).names]
    edges = pd.read_parquet(tested, columns=[*ENDS, "sign", *fit])
    shares = read_result(called)[[*ENDS, "weight", "patients"]].rename(columns={"weight": "share"})
    return (
        edges.merge(shares, how="left", on=ENDS)
        .fillna({"share": 0, "patients": 0})
        .astype({"share": float, "patients": int})
    )


@while_unchanged(6)
def _genes(tested: Path) -> dict[str, frozenset[str]]:
    ends = pq.read_table(tested, columns=ENDS)
    return {end: frozenset(ends[end].unique().to_pylist()) for end in ENDS}


@while_unchanged(4)
def _mutations(mutations: Path, clinical: Path) -> tuple[pd.DataFrame, pd.Index]:
    samples = read_clinical(clinical)
    sequenced = samples.index[samples["sequenced"]] if "sequenced" in samples else samples.index[:0]
    return read_result(mutations), sequenced
