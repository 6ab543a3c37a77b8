"""NetBID2: drivers from the activity of their targets."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pancanet.data.entries import Footprints
from pancanet.errors import InputError, some
from pancanet.study.definition import TUMOR_VS_NORMAL, Comparison, NetbidNetworks
from pancanet.study.job import Job, Output, Result, Tables
from pancanet.study.jobs import aracne
from pancanet.study.jobs.cohorts import JoinClinical, MarkPurity, clinical, expression, layers
from pancanet.study.jobs.drivers import ReadPrior
from pancanet.study.jobs.references import AssignFootprints, references, regulators
from pancanet.study.jobs.sources import naming
from pancanet.study.method import Method, Ranking

if TYPE_CHECKING:
    from pancanet.study.plan import Plan


@dataclass(frozen=True)
class AnalysisFiles:
    """What `load_analysis` reads."""

    cohort: str
    specs: dict[str, Comparison]
    prepared: Result
    networks: dict[str, Result]
    gene_sets: dict[str, Result]
    chip: dict[str, Result]
    sample_sizes: dict[str, Result]
    inferred: bool


class Prepare(Job, rule="netbid_prepare"):
    prepared = Output("netbid/{cohort}/prepared", folder=True)

    def describe(self, plan: Plan, cohort: str) -> None:
        specs = comparisons_of(plan, cohort)
        self.specs = {
            name: replace(spec, footprints=None, chip=None, signature=None, sample_sizes=())
            for name, spec in specs.items()
        }
        self.footprints = {
            name: AssignFootprints.table(plan, name)
            if isinstance(spec.footprints, Footprints)
            else spec.footprints
            for name, spec in specs.items()
            if spec.footprints
        }
        used = {layer for spec in specs.values() for layer in spec.layers}
        used |= {"copy_number" for spec in specs.values() if spec.mutated_genes}
        self.layers = {name: file for name, file in layers(plan, cohort).items() if name in used}
        self.cohort, self.clinical = expression(plan, cohort), clinical(plan, cohort)
        self.mutations, self.naming = JoinClinical.mutations(plan, cohort), naming(plan)
        self.in_paper = plan.study.in_netbid_paper(cohort)


class OwnNetwork(Job, rule="netbid_network"):
    default = Output("netbid/{cohort}/own-networks/{name}/network.tsv.gz")
    published = Output("netbid/{cohort}/own-networks/{name}/published/network.tsv.gz")

    def describe(self, plan: Plan, cohort: str, name: str) -> None:
        own = plan.study.netbid_networks(cohort)
        self.cohort, self.prebuilt = expression(plan, cohort), own.prebuilt.get(name)
        if self.prebuilt:
            self.naming = naming(plan)
        else:
            self.clinical, self.regulators, self.filters = clinical(plan, cohort), regulators(plan, name), own
            self.settings, self.seed = aracne.model(plan), plan.settings.seed


class SampleSizes(Job, rule="netbid_sample_sizes"):
    networks = Output("netbid/sample-sizes/{comparison}.parquet")

    def describe(self, plan: Plan, comparison: str) -> None:
        study, spec = plan.study, plan.study.comparisons[comparison]
        self.cohort, self.clinical = expression(plan, spec.cohort), clinical(plan, spec.cohort)
        self.sets = {name: regulators(plan, name) for name in study.netbid_sets(spec.cohort)}
        if unknown := self.sets.keys() - study.regulators.keys():
            raise InputError(
                f"The `sample_sizes` of {comparison} need the set {some(sorted(unknown))} under `regulators`."
            )
        self.filters = replace(study.netbid_networks(spec.cohort), prebuilt={})
        self.sizes, self.settings, self.seed = spec.sample_sizes, aracne.model(plan), plan.settings.seed


class NetworkPage(Job, rule="netbid_network_page"):
    tables = Tables("netbid/{cohort}/networks")

    def describe(self, plan: Plan, cohort: str) -> None:
        self.cohort, self.networks = cohort, networks(plan, cohort)
        self.purity = MarkPurity.marks(plan, cohort)


class Drivers(Job, rule="netbid_drivers"):
    tables = Tables("netbid/{cohort}/drivers")
    master_table = Output("netbid/{cohort}/master_table.tsv")
    workbook = Output("netbid/{cohort}/master_table.xlsx")

    def describe(self, plan: Plan, cohort: str) -> None:
        self.files, self.settings, self.seed = _files(plan, cohort), plan.settings.netbid, plan.settings.seed
        self.in_paper, self.roles = (
            plan.study.in_netbid_paper(cohort),
            plan.study.truth and plan.study.truth.roles,
        )


class Paper(Job, rule="netbid_figures"):
    tables = Tables("figures/netbid")

    def describe(self, plan: Plan) -> None:
        cohorts = [
            name
            for name in plan.study.cohorts
            if plan.study.in_netbid_paper(name) and plan.runs_on("netbid", name)
        ]
        self.files = [_files(plan, cohort, published=True) for cohort in cohorts]
        self.chosen = {
            figure: name for cohort in cohorts for figure, name in plan.study.in_netbid_paper(cohort).items()
        }
        self.settings = replace(
            plan.settings.netbid, activity="weightedmean", test="limma", combine="stouffer"
        )
        self.seed, self.substitutes = plan.settings.seed, plan.origins.substitutes


class Resource(Job, rule="netbid_resource"):
    tables = Tables("figures/netbid_networks")

    def describe(self, plan: Plan) -> None:
        self.networks = {
            name: networks(plan, name, published=True) for name in plan.cohorts_for("netbid_networks")
        }
        self.gene_sets = list(references(plan, "gene_sets").values())


def comparisons_of(plan: Plan, cohort: str) -> dict[str, Comparison]:
    return plan.study.comparisons_of(cohort, has_normals=not plan.lacking(TUMOR_VS_NORMAL, cohort))


def networks(plan: Plan, cohort: str, published: bool = False) -> dict[str, Result]:
    """A cohort's network for each regulator set: the pipeline's own, unless the study asks for another."""
    if plan.study.netbid_is_curated(cohort, plan.settings.netbid.network):
        return {plan.study.regulator_set(): ReadPrior.table(plan)}
    if plan.study.netbid_networks(cohort) == NetbidNetworks():
        output = aracne.Published.network if published else aracne.Consensus.default
    else:
        output = OwnNetwork.published if published else OwnNetwork.default
    return {name: output(plan, cohort, name) for name in plan.study.netbid_sets(cohort)}


def _files(plan: Plan, cohort: str, published: bool = False) -> AnalysisFiles:
    # Only `Prepare` reads a comparison's own files.
    specs = {
        name: replace(spec, matrices={}, samples=None, series=None, platform=None, footprints=None)
        for name, spec in comparisons_of(plan, cohort).items()
    }
    return AnalysisFiles(
        cohort,
        specs,
        Prepare.prepared(plan, cohort),
        networks(plan, cohort, published),
        references(plan, "gene_sets"),
        references(plan, "chip"),
        {name: SampleSizes.networks(plan, name) for name, spec in specs.items() if spec.sample_sizes},
        plan.study.netbid_is_inferred(cohort, plan.settings.netbid.network),
    )


def _ranking(plan: Plan, spec: Comparison) -> Ranking | None:
    specs = comparisons_of(plan, spec.cohort)
    names = [name for name, own in specs.items() if spec in (own, replace(own, optional=False))]
    return Ranking(Drivers.master_table(plan, spec.cohort), names[0]) if names else None


METHOD = Method(
    "netbid",
    "NetBID2",
    lambda plan, cohort: [
        Drivers.tables.page(plan, cohort),
        Drivers.master_table(plan, cohort),
        Drivers.workbook(plan, cohort),
        NetworkPage.tables.page(plan, cohort),
    ],
    lambda plan: [Paper.tables.page(plan)],
    ranking=_ranking,
)
RESOURCE = Method(
    "netbid_networks",
    "NetBID2's network resource",
    lambda plan, cohort: [NetworkPage.tables.page(plan, cohort)],
    lambda plan: [Resource.tables.page(plan)],
    default=False,
    chosen_by="netbid",
)
