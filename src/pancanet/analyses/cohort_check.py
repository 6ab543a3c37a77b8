"""All that the plan learns of a cohort from its check."""

from dataclasses import dataclass

from pancanet.analyses.checks import check_cohort
from pancanet.analyses.drivers.mutated import common_drivers
from pancanet.analyses.estimate import job_costs
from pancanet.analyses.inputs import CohortInputs
from pancanet.analyses.methods.drivers import missing_normals
from pancanet.analyses.unasked import waiting_methods
from pancanet.data.cohort import read_clinical, read_cohort
from pancanet.data.io.files import read_result
from pancanet.errors import InputError
from pancanet.study.definition import TUMOR_VS_NORMAL
from pancanet.study.jobs.cohorts import CheckCohort
from pancanet.study.method import WAITS


@dataclass(frozen=True)
class Checked:
    needs: dict[str, str | None]
    """What each method lacks, what it waits for, and what tumours against normals lack."""
    mutated_drivers: list[str]
    costs: dict[str, float]


def cohort_check(job: CheckCohort) -> Checked:
    tables = read_cohort(job.cohort), read_clinical(job.clinical), read_result(job.mutations)
    inputs = CohortInputs(*tables, job.references, job.study, job.settings, job.network_methods)
    try:
        lacking = check_cohort(inputs, job.methods, job.incomplete)
    except InputError as error:
        hint = " TCGA's tables, which its barcodes bring, could not all be downloaded." * job.lacks_tcga
        raise InputError(f"{error}{hint}") from error
    waiting = waiting_methods(inputs, lacking)
    needs = lacking | {WAITS + name: why for name, why in waiting.items()}
    sequenced = inputs.cohort.tumors.index.intersection(inputs.clinical.query("sequenced").index)
    lists, most = list(map(read_result, job.known_drivers)), job.settings.drivers.common_mutations
    kinds = [job.study.regulator_set(), *job.study.regulators] if job.study.regulators else []
    sets = {kind: set(inputs.reference("regulators", kind)["gene"]) for kind in kinds}
    running = [method for method in lacking if not lacking[method] and method not in waiting]
    return Checked(
        needs | {TUMOR_VS_NORMAL: missing_normals(inputs)},
        common_drivers(lists, inputs.about.cancer, inputs.mutations, sequenced, most),
        job_costs(inputs.cohort, sets, running, job.study, job.settings),
    )
