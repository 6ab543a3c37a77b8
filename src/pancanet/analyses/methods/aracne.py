"""What ARACNe needs of a cohort, and which of its samples it uses."""

from collections.abc import Iterable
from dataclasses import asdict

import pandas as pd

from pancanet.analyses.inputs import CohortInputs, NetworkInputs
from pancanet.data.cohort import Cohort
from pancanet.data.normalise import complete_genes
from pancanet.errors import InputError
from pancanet.networks.aracne.problem import MIN_SAMPLES, Problem, Settings
from pancanet.study.records import narrowed
from pancanet.study.settings import AracneModel


def network_samples(cohort: Cohort) -> pd.DataFrame:
    """Tumours only, as pooled normals would make later comparisons circular; a healthy tissue's normals."""
    cohort = cohort.with_at_least(MIN_SAMPLES)
    return cohort.tumors if len(cohort.tumors) else cohort.normals


def cohort_problem(cohort: Cohort, regulators: Iterable[str], settings: AracneModel, seed: int) -> Problem:
    """Genes with missing values are left out."""
    chosen = Settings(**asdict(narrowed(settings, AracneModel)), seed=seed)
    return Problem(complete_genes(network_samples(cohort)), regulators, chosen)


def infer(inputs: NetworkInputs[AracneModel]) -> pd.DataFrame:
    from pancanet.networks.aracne.infer import aracne  # The check should not wait for the kernels.

    samples = complete_genes(network_samples(inputs.cohort))
    return aracne(
        samples, inputs.regulators, **asdict(inputs.settings), seed=inputs.seed, threads=inputs.threads
    )


def missing_input(inputs: CohortInputs) -> str | None:
    healthy = inputs.about.healthy
    if healthy and "aracne" not in (inputs.about.methods or ()):
        return "`methods: [aracne]` to run on a healthy tissue"
    count = len(inputs.cohort.normals if healthy else inputs.cohort.tumors)
    if count < MIN_SAMPLES:
        return f"{MIN_SAMPLES} {'samples' if healthy else 'tumours'} and has {count}"
    for name in inputs.references["regulators"]:
        try:
            cohort_problem(
                inputs.cohort,
                inputs.reference("regulators", name)["gene"],
                inputs.settings.aracne,
                inputs.settings.seed,
            )
        except InputError as error:
            raise InputError(f"with the regulators '{name}': {error}") from error
    return None
