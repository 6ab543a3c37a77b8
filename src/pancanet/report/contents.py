"""What a study has to show, arranged by subject: its cancers, their cohorts, and the answer of each comparison."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from pancanet.analyses.comparisons.as_cohort import IN_NEITHER
from pancanet.analyses.drivers.ranked import Ranked
from pancanet.analyses.page import Block
from pancanet.analyses.wording import counted
from pancanet.data.cohort import TUMOR
from pancanet.data.io.account import WARNINGS, read_notes
from pancanet.data.io.files import read_result
from pancanet.errors import some
from pancanet.report.answers import Answer
from pancanet.report.pages import PlacedPage
from pancanet.study.jobs.report import Entry, WriteReport


@dataclass(frozen=True)
class Doubt:
    """Something that may be wrong with a cohort's samples or files."""

    kind: Literal["warning", "outlier", "dropped sample"]
    count: int
    text: str


@dataclass(frozen=True)
class CohortContents:
    id: str
    healthy: bool
    tumors: int
    normals: int
    doubts: list[Doubt]
    quality: PlacedPage | None
    """None if it is outdated, while other results are current."""
    pages: list[PlacedPage]
    """All of its own."""
    left_out: list[Entry]
    of_comparison: bool
    """Its tumours and normals are the cases and controls among another cohort's samples."""

    @property
    def sizes(self) -> str:
        if self.healthy:
            return counted(self.tumors + self.normals, "healthy sample")
        if self.of_comparison:
            return f"{counted(self.tumors, 'case')} and {counted(self.normals, 'control')}"
        return counted(self.tumors, "tumour") + f" and {counted(self.normals, 'normal')}" * bool(self.normals)

    @property
    def survival(self) -> PlacedPage | None:
        return next((page for page in self.pages if page.folder == f"drivers/{self.id}/page"), None)

    @property
    def patients(self) -> list[PlacedPage]:
        return [page for page in self.pages if page.patient]

    @property
    def methods(self) -> list[PlacedPage]:
        return [
            page
            for page in self.pages
            if not (page.patient or page.folder.startswith(("drivers/", "cohorts/")))
        ]


@dataclass(frozen=True)
class Cancer:
    name: str
    cohorts: list[CohortContents]
    answers: list[Answer]
    """Tumours against normals first."""

    @property
    def main(self) -> Answer | None:
        return next((answer for answer in self.answers if answer.is_against_normals), None)


@dataclass(frozen=True)
class Contents:
    pages: list[PlacedPage]
    cohorts: dict[str, CohortContents]
    cancers: list[Cancer]
    """Healthy tissues too."""
    answers: dict[str, Answer]

    @classmethod
    def of(cls, job: WriteReport) -> Self:
        pages = list({page.folder: page for page in _pages(job)}.values())
        answers = {page.comparison: _answer(job, page) for page in pages if page.comparison}
        cohorts = {name: _cohort(job, name, pages) for name in job.study.cohorts if name in job.clinical}
        cancers: dict[str, Cancer] = {}
        for name, cohort in cohorts.items():
            kind = job.study.cohorts[name].cancer
            cancer = cancers.setdefault(kind, Cancer(kind, [], []))
            cancer.cohorts.append(cohort)
            cancer.answers.extend(answer for answer in answers.values() if answer.page.cohort == name)
            cancer.answers.sort(key=lambda answer: not answer.is_against_normals)
        return cls(pages, cohorts, list(cancers.values()), answers)

    def page(self, folder: str) -> PlacedPage | None:
        return next((page for page in self.pages if page.folder == folder), None)

    def saved(self, file: str) -> tuple[PlacedPage | None, Block | None]:
        """The page and the block of a figure's or a table's file, if this run has made it."""
        page = self.page(Path(file).parent.as_posix())
        blocks = page.blocks if page else []
        return page, next((block for block in blocks if block.name == Path(file).stem), None)

    @property
    def recoveries(self) -> list[tuple[PlacedPage, Block]]:
        return [(page, block) for page in self.pages for block in page.of_kind("recovery")]

    def cancer_of(self, cohort: str) -> Cancer | None:
        return next((one for one in self.cancers if any(own.id == cohort for own in one.cohorts)), None)


def _pages(job: WriteReport) -> Iterator[PlacedPage]:
    for entry in job.entries:
        for path in map(Path, entry.results):
            if (path / "page.json").is_file():
                folder = path.relative_to(job.folders.results)
                if rankings := path.suffix == ".page" and job.rankings.get(path.stem):
                    cohort = Path(rankings).parent.name
                else:
                    cohort = (
                        folder.parts[1]
                        if len(folder.parts) > 2 and folder.parts[1] in job.study.cohorts
                        else ""
                    )
                yield PlacedPage.at(path, folder.as_posix(), entry.title, cohort)


def _answer(job: WriteReport, page: PlacedPage) -> Answer:
    if page.comparison in job.rankings:
        ranked = Ranked.read(job.rankings[page.comparison], page.comparison)
    else:
        table = read_result(page.path.with_suffix(".tsv")).set_index("regulator")
        ranked = Ranked(table, contrast="a table of differential expression")
    return Answer.of(page, ranked, job.settings.drivers.fdr)


def _cohort(job: WriteReport, name: str, pages: list[PlacedPage]) -> CohortContents:
    is_tumor = read_result(job.clinical[name])["condition"] == TUMOR
    own = [page for page in pages if page.cohort == name]
    quality = next((page for page in own if page.method == "cohorts"), None)
    return CohortContents(
        name,
        job.study.cohorts[name].healthy,
        int(is_tumor.sum()),
        int((~is_tumor).sum()),
        list(_doubts(quality)) if quality else [],
        quality,
        own,
        [entry for entry in job.entries if entry.needs and entry.section == name],
        job.study.is_comparison(name),
    )


def _doubts(quality: PlacedPage) -> Iterator[Doubt]:
    samples = read_result(quality.path / "samples.tsv")
    for note in read_notes([quality.path / WARNINGS]):
        yield Doubt("warning", 1, f"In {note.file}: {note.text.removesuffix('.')}.")
    if len(apart := samples["sample"][samples["outlier"]]):
        yield Doubt("outlier", len(apart), f"Outliers, which are kept: {some(apart)}.")
    for kind, reason, count in read_result(quality.path / "dropped_summary.tsv").to_numpy():
        if kind == "sample" and reason != IN_NEITHER:
            yield Doubt(
                "dropped sample", count, f"{counted(count, 'sample was', 'samples were')} dropped: {reason}."
            )
