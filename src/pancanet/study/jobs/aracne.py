"""ARACNe for any set of regulators, split into jobs by bootstrap."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pancanet.study.job import PART, Job, Output, Result, Tables, parts_of
from pancanet.study.jobs.cohorts import MarkPurity, expression
from pancanet.study.jobs.networks import Evaluate, master_ranking
from pancanet.study.jobs.references import (
    ReadReference,
    regulators,
)
from pancanet.study.method import Inference, Method, Network
from pancanet.study.records import narrowed
from pancanet.study.screening import can_screen
from pancanet.study.settings import AracneModel

if TYPE_CHECKING:
    from pancanet.study.plan import Plan


class OfSet(Job):
    @classmethod
    def accepts(cls, plan: Plan) -> Mapping[str, Collection[str] | str]:
        return {"regulators": plan.study.regulators, "part": PART}

    def read(self, plan: Plan, cohort: str, regulators: str) -> None:
        self.cohort, self.seed = expression(plan, cohort), plan.settings.seed
        self.regulators = ReadReference.table(plan, "regulators", regulators)


class Screen(OfSet, rule="aracne_screen"):
    pairs = Output("aracne/{cohort}/{regulators}/bootstraps/screen.npz", intermediate=True)

    def describe(self, plan: Plan, cohort: str, regulators: str) -> None:
        self.read(plan, cohort, regulators)
        self.settings = for_bootstraps(model(plan))


class Bootstraps(OfSet, rule="aracne_bootstraps"):
    edges = Output("aracne/{cohort}/{regulators}/bootstraps/{part}.parquet", intermediate=True)

    def describe(self, plan: Plan, cohort: str, regulators: str, part: str) -> None:
        self.read(plan, cohort, regulators)
        self.settings, self.part = for_bootstraps(model(plan)), part
        self.screen = _screen(plan, cohort, regulators)


class Consensus(OfSet, rule="aracne_consensus"):
    default = Output("aracne/{cohort}/{regulators}/network.tsv.gz")
    untested = Output("aracne/{cohort}/{regulators}/untested.parquet")
    support = Output("aracne/{cohort}/{regulators}/support.tsv")

    def describe(self, plan: Plan, cohort: str, regulators: str) -> None:
        self.read(plan, cohort, regulators)
        self.settings, self.set, self.screen = model(plan), regulators, _screen(plan, cohort, regulators)
        self.parts = [Bootstraps.edges(plan, cohort, regulators, part) for part in _parts(plan)]


class PublishedBootstraps(OfSet, rule="aracne_published_bootstraps"):
    edges = Output("aracne/{cohort}/{regulators}/published/bootstraps/{part}.parquet", intermediate=True)

    def describe(self, plan: Plan, cohort: str, regulators: str, part: str) -> None:
        self.read(plan, cohort, regulators)
        self.settings, self.part = for_bootstraps(model(plan)), part


class Published(OfSet, rule="aracne_published"):
    network = Output("aracne/{cohort}/{regulators}/published/network.tsv.gz")

    def describe(self, plan: Plan, cohort: str, regulators: str) -> None:
        self.read(plan, cohort, regulators)
        self.settings = replace(model(plan), fdr=1)
        exact = PublishedBootstraps.edges if _screen(plan, cohort, regulators) else Bootstraps.edges
        self.parts = [exact(plan, cohort, regulators, part) for part in _parts(plan)]


class DefaultNetwork(Job, rule="aracne_default_network"):
    network = Output("aracne/{cohort}/network.tsv.gz")

    def describe(self, plan: Plan, cohort: str) -> None:
        self.source = Consensus.default(plan, cohort, plan.study.regulator_set())


class AracnePage(Job, rule="aracne_page"):
    tables = Tables("aracne/{cohort}/page")

    def describe(self, plan: Plan, cohort: str) -> None:
        self.cohort, self.purity, self.settings = (
            expression(plan, cohort),
            MarkPurity.marks(plan, cohort),
            model(plan),
        )
        self.sets = {
            name: [
                regulators(plan, name),
                *(
                    output(plan, cohort, name)
                    for output in (Consensus.default, Consensus.untested, Consensus.support)
                ),
            ]
            for name in plan.study.driver_sets
        }
        self.truth = plan.study.truth and plan.study.truth.network


def model(plan: Plan) -> AracneModel:
    return narrowed(plan.settings.aracne, AracneModel)


def for_bootstraps(settings: AracneModel) -> AracneModel:
    """Without what only the merge uses, so that changing that reruns no bootstrap."""
    return replace(settings, consensus_p=1, fdr=1)


def bootstrap_parts(bootstraps: int, per_job: int) -> list[str]:
    return parts_of(max(-(-bootstraps // per_job), 1))


def _parts(plan: Plan) -> list[str]:
    return bootstrap_parts(plan.settings.aracne.bootstraps, plan.settings.aracne.bootstraps_per_job)


def _screen(plan: Plan, cohort: str, regulators: str) -> Result | None:
    """None where NetBID2's figures need the exact bootstraps anyway: the default form then shares them."""
    settings, shown = plan.settings.aracne, plan.study.in_netbid_paper(cohort)
    if (shown and plan.settings.paper_figures) or not can_screen(settings.bootstraps, settings.consensus_p):
        return None
    return Screen.pairs(plan, cohort, regulators)


def _variants(plan: Plan, cohort: str) -> dict[str, Result]:
    forms = {"": Consensus.default, "/published": Published.network}
    return {
        name + form: output(plan, cohort, name)
        for name in plan.study.regulators
        for form, output in forms.items()
    }


METHOD = Method(
    "aracne",
    "ARACNe",
    lambda plan, cohort: [
        DefaultNetwork.network(plan, cohort),
        AracnePage.tables.page(plan, cohort),
        Evaluate.tables.page(plan, "aracne", cohort),
    ],
    network=Network(
        DefaultNetwork.network,
        lambda plan, cohort: Inference("aracne", regulators(plan), model(plan), plan.settings.seed),
        _variants,
    ),
    ranking=partial(master_ranking, "aracne"),
)
