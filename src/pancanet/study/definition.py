"""A study file: which data to use. docs/study.md explains each key."""

from collections.abc import Iterable, Mapping
from dataclasses import field, fields, replace
from typing import Annotated, Any, Literal

from annotated_types import Ge, Lt, MinLen

from pancanet.data.entries import (
    VITAL,
    ExpressionFacts,
    FollowUp,
    Footprints,
    Peaks,
    PerturbationSets,
    Selection,
    StringFiles,
)
from pancanet.data.fields import (
    UNIQUE,
    Before,
    File,
    Files,
    Name,
    Record,
    Share,
    Texts,
    Whole,
    is_one_file,
)
from pancanet.study.records import default_of

REFERENCE_KINDS = ("regulators", "gene_sets", "chip", "drivers", "templates", "networks")
SIGNALLING = ("signalling", "signaling")
REGULONS = "regulons"
"""What settings call the study's curated regulons."""
TUMOR_VS_NORMAL = "tumor_vs_normal"
GIVEN = "network"
"""The method, and the template, of the network that a cohort is given."""
Names = Annotated[tuple[Name, ...], UNIQUE]
Quantile = Annotated[Share, Lt(1)]
OR_NONE = Before(lambda given: {} if given == "none" else given, Literal["none"])


def driver_type(regulator_set: str) -> str:
    """NetBID2's name for the drivers of a set: TF, SIG, or that of the user's own."""
    return "SIG" if regulator_set in SIGNALLING else regulator_set.upper()


def _empty() -> Any:
    return field(default_factory=dict)


class CohortEntry(ExpressionFacts):
    expression: Files | Selection
    gene_lengths: File | None = field(default=None, metadata=VITAL)
    samples: File | None = field(default=None, metadata=VITAL)
    tissue: Name | None = None
    methods: tuple[str, ...] | None = None
    clinical: Files | None = None
    mutations: File | None = None
    copy_number: File | None = None
    methylation: File | None = None
    cell_scores: File | None = None
    omics: Mapping[Name, File] = _empty()
    network: File | None = None
    own_networks: Mapping[Name, File] = _empty()

    @property
    def expression_files(self) -> tuple[File, ...]:
        return (self.expression.matrix,) if isinstance(self.expression, Selection) else self.expression

    @property
    def layers(self) -> dict[str, File]:
        """The file of each further measurement."""
        named = {
            "copy_number": self.copy_number,
            "methylation": self.methylation,
            "cell_scores": self.cell_scores,
        }
        return {name: file for name, file in named.items() if file} | dict(self.omics)

    def allows(self, method: str) -> bool:
        return self.methods is None or method in self.methods


class Truth(Record):
    network: File
    roles: File


class Series(Record):
    series: File
    platform: File
    follow_up: FollowUp = FollowUp()


class Colorectal(Record):
    signature: File
    training: str | Series
    test: str | Series | None = None
    regulators: File | None = None
    truth: File | None = None
    claims: bool = False


class Matches(Record):
    matches: str


Cell = str | bool | int | float
Selector = Annotated[Mapping[str, Cell | tuple[Cell, ...] | Matches], MinLen(1)]
"""By column, the values that a group's samples have. `mutated` and `wild_type` take genes."""


def listed(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else (value,)


class Comparison(Record):
    cohort: Name = ""
    differential_expression: File | None = field(default=None, metadata=VITAL)
    """A table of results by gene, in place of a cohort and its samples."""
    optional: bool = False
    case: Selector | None = None
    control: Selector | None = None
    by: str | None = None
    numeric: bool | None = None
    combine: Annotated[Names, MinLen(2)] = ()
    layers: Names = ()
    matrices: Annotated[Mapping[Name, Files], MinLen(1)] = field(default_factory=dict, metadata=VITAL)
    samples: File | None = field(default=None, metadata=VITAL)
    series: File | None = field(default=None, metadata=VITAL)
    platform: File | None = field(default=None, metadata=VITAL)
    paired: str | None = None
    adjust: Texts = ()
    batch: str | None = None
    remove_batch: bool | None = None
    drivers: Texts = ()
    signature: Name | None = None
    chip: str | None = None
    footprints: File | Footprints | None = None
    sample_sizes: Annotated[tuple[Annotated[Whole, Ge(20)], ...], MinLen(2), UNIQUE] = ()
    methods: Annotated[tuple[Literal["genie3", "dysregnet", "ssn", "lioness", "trannet"], ...], UNIQUE] = ()
    """They run on a cohort of the comparison's name, with its cases for tumours and its controls for normals."""

    def __post_init__(self) -> None:
        given = [key.name for key in fields(self) if getattr(self, key.name) != default_of(key)]
        if not {"cohort", "differential_expression"}.intersection(given):
            raise ValueError("`cohort` is missing. Name one, or give a table as `differential_expression`.")
        if self.differential_expression and len(given) > 1:
            other = next(key for key in given if key != "differential_expression")
            raise ValueError(f"A table of `differential_expression` stands alone. Remove `{other}`.")
        if self.methods and (self.combine or self.has_own_data):
            raise ValueError("Only a comparison of the cohort's own samples can have `methods`.")

    @classmethod
    def against_normals(cls, cohort: str) -> "Comparison":
        return cls(cohort=cohort, case={"condition": "tumor"}, control={"condition": "normal"})

    @property
    def is_against_normals(self) -> bool:
        """Whether it sets all of its cohort's tumours against the normals, whatever it allows for."""
        plain = self.against_normals(self.cohort)
        return (self.case, self.control) == (plain.case, plain.control) and not self.has_own_data

    @property
    def just_its_model(self) -> "Comparison":
        """Its groups among the cohort's own samples, and what it allows for."""
        kept = (
            "cohort",
            "optional",
            "case",
            "control",
            "by",
            "numeric",
            "paired",
            "adjust",
            "batch",
            "remove_batch",
        )
        return Comparison(**{key: getattr(self, key) for key in kept})

    @property
    def has_own_data(self) -> bool:
        return bool(self.matrices or self.series)

    @property
    def mutated_genes(self) -> list[str]:
        """The genes whose mutations define its groups."""
        sides = [side for side in (self.case, self.control) if side]
        named = [side.get(key, ()) for side in sides for key in ("mutated", "wild_type")]
        return list(dict.fromkeys(str(gene) for genes in named for gene in listed(genes)))

    @property
    def columns(self) -> list[tuple[str, str]]:
        """Each column of the samples that it names, with the key that names it."""
        named: dict[str, Iterable[str | None]] = {
            "case": self.case or (),
            "control": self.control or (),
            "by": [self.by],
            "paired": [self.paired],
        }
        named |= {"adjust": self.adjust, "batch": [self.batch]}
        return [(column, key) for key, columns in named.items() for column in columns if column]


class NetbidNetworks(Record):
    """How a cohort's networks are made for NetBID2, if not as the pipeline's own."""

    prebuilt: Mapping[Name, File] = _empty()
    iqr_quantile: Quantile | None = None
    driver_iqr_quantile: Quantile | None = None
    batch: str | None = None


class Netbid(Record):
    figures: Mapping[Literal["fig2", "fig3", "fig4"], Name] = _empty()
    networks: Mapping[str, NetbidNetworks] = _empty()


class Phenotype(Record):
    cohort: Name
    column: str | None = None
    classes: bool | None = None
    p_values: File | None = field(default=None, metadata=VITAL)


Reference = File | Peaks | StringFiles


class Study(Record):
    name: Name
    regulators: Annotated[
        Mapping[Name, File],
        MinLen(1),
        Before(lambda given: {"tf": given} if is_one_file(given) else given, File),
    ] = _empty()
    version: Literal[1] = 1
    description: str | None = None
    organism: Literal["human", "mouse", "other"] = "human"
    simulated: bool = False
    strict: bool = True
    settings: Mapping[str, object] = _empty()
    """As written. A `Plan` has them merged with the defaults and the command line."""
    cohorts: Annotated[Mapping[Name, CohortEntry], MinLen(1)] = _empty()
    gene_map: File | None = field(default=None, metadata=VITAL)
    gene_lengths: File | None = field(default=None, metadata=VITAL)
    gene_positions: File | None = None
    methylation_probes: File | None = None
    clinical: Files = ()
    mutations: File | None = None
    gene_sets: Annotated[Mapping[Name, File], OR_NONE] = _empty()
    chip: Annotated[Mapping[Name, File | Peaks], OR_NONE] = _empty()
    drivers: Annotated[Mapping[Name, File], OR_NONE] = _empty()
    templates: Mapping[Name, File | StringFiles] = _empty()
    networks: Mapping[Name, File | StringFiles] = _empty()
    regulons: File | None = None
    """Curated regulons, or `none`. A real human study has CollecTRI by default."""
    reference: Literal["tcga", "none"] | None = None
    """Further tumours to refine the regulons on. By default TCGA's, if some study has built them."""
    mutation_experiments: File | None = None
    """Mutations and the regulator that each is known to move. A real human study has textbook ones by default."""
    perturbations: File | PerturbationSets | None = None
    """The genes that changed when a regulator was raised or lowered in the laboratory."""
    truth: Truth | None = None
    colorectal: Colorectal | None = None
    comparisons: Mapping[Name, Comparison] = _empty()
    netbid: Netbid = Netbid()
    phenotypes: Mapping[Name, Phenotype] = _empty()
    substitutes: Mapping[str, Annotated[str, MinLen(1)]] = _empty()
    transcripts: File | None = None
    trannet_potentials: File | None = None
    inpherno_genes: File | None = None
    """The genes, other than regulators, that InPheRNo's published form may take as targets."""
    trannet_matrices: Mapping[Name, File] = _empty()
    """By cancer, the matrix that TranNet's authors fitted. The published form uses it in place of the cohort's."""

    def references(self, kind: str) -> Mapping[str, Reference]:
        return getattr(self, kind)

    def regulator_set(self, preferred: str = "tf") -> str:
        """The set of this name if the study has one, else its default set: `tf`, or else the first."""
        return next((name for name in (preferred, "tf", *self.regulators) if name in self.regulators), "tf")

    @property
    def is_real_human(self) -> bool:
        return self.organism == "human" and not self.simulated

    @property
    def gene_tables(self) -> dict[str, File]:
        """By comparison, the table of differential expression that is all it has."""
        given = self.comparisons.items()
        return {name: one.differential_expression for name, one in given if one.differential_expression}

    def is_comparison(self, cohort: str) -> bool:
        """Whether the cohort is not the user's own, but made for a comparison's `methods`."""
        return cohort in self.comparisons and bool(self.comparisons[cohort].methods)

    @property
    def own_cohorts(self) -> dict[str, CohortEntry]:
        return {name: about for name, about in self.cohorts.items() if not self.is_comparison(name)}

    @property
    def driver_sets(self) -> list[str]:
        """The sets for which ARACNe and NetBID2 build networks: the default one, and the signalling genes."""
        return list(
            dict.fromkeys([self.regulator_set(), *(name for name in SIGNALLING if name in self.regulators)])
        )

    def netbid_networks(self, cohort: str) -> NetbidNetworks:
        return self.netbid.networks.get(cohort, NetbidNetworks())

    def netbid_is_curated(self, cohort: str, network: str) -> bool:
        """By the setting `netbid.network`, unless the study has other plans for this cohort."""
        return network == REGULONS and self.netbid_networks(cohort) == NetbidNetworks()

    def netbid_is_inferred(self, cohort: str, network: str) -> bool:
        """Whether its networks are learnt from the cohort, and not given."""
        return not (self.netbid_is_curated(cohort, network) or self.netbid_networks(cohort).prebuilt)

    def netbid_sets(self, cohort: str) -> list[str]:
        """The sets whose networks a cohort's drivers come from."""
        return list(self.netbid_networks(cohort).prebuilt or self.driver_sets)

    def named_comparisons(self, cohort: str) -> dict[str, Comparison]:
        return {name: one for name, one in self.comparisons.items() if one.cohort == cohort}

    def in_netbid_paper(self, cohort: str) -> dict[str, str]:
        """By figure of NetBID2's paper, the cohort's comparison that it shows."""
        specs = self.named_comparisons(cohort)
        return {figure: name for figure, name in self.netbid.figures.items() if name in specs}

    def comparisons_of(self, cohort: str, has_normals: bool = False) -> dict[str, Comparison]:
        """NetBID2's: the study's own, and tumour against normal unless one of those is that."""
        named, default = self.named_comparisons(cohort), Comparison.against_normals(cohort)
        if not named:
            return {TUMOR_VS_NORMAL: default}
        if (
            not has_normals
            or TUMOR_VS_NORMAL in named
            or any(one.is_against_normals for one in named.values())
        ):
            return named
        return named | {TUMOR_VS_NORMAL: replace(default, optional=True)}
