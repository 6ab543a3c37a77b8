"""What a cohort needs to have TF and signalling networks."""

from pancanet.analyses.checks import CohortInputs
from pancanet.analyses.netbid.comparisons import comparisons_of, network_plan
from pancanet.errors import InputError, some

# The paper's smallest recommended network.
MIN_SAMPLES = 20


def lacks(inputs: CohortInputs) -> str | None:
    plan = network_plan(inputs.study, inputs.cohort.id)
    samples = len(inputs.cohort.normals if inputs.about.get("healthy") else inputs.cohort.tumors)
    if "batch" in plan and plan["batch"] not in inputs.clinical:
        raise InputError(
            f"The samples have no batch column '{plan['batch']}'. Use one of {some(inputs.clinical, 20)}."
        )
    for name, spec in comparisons_of(inputs.study, inputs.cohort.id).items():
        if max(spec.get("sample_sizes", [0])) > samples:
            raise InputError(
                f"The comparison {name} has `sample_sizes` above the cohort's {samples}. Lower them."
            )
    if "prebuilt" in plan or samples >= MIN_SAMPLES:
        return None
    kind = "samples" if inputs.about.get("healthy") else "tumours"
    return f"prebuilt networks, or {MIN_SAMPLES} {kind} to build them from, and has {samples}"
