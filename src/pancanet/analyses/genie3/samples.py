"""Which of a cohort's samples GENIE3 learns from."""

import pandas as pd

from pancanet.data.cohort import Cohort


def uses_controls(cohort: Cohort, min_controls: int) -> bool:
    return len(cohort.normals) >= min(min_controls, len(cohort.tumors))


def training_expression(cohort: Cohort, min_controls: int) -> pd.DataFrame:
    """The controls, or the tumours where controls are too few, without the genes that miss a value there."""
    return (cohort.normals if uses_controls(cohort, min_controls) else cohort.tumors).dropna(axis=1)
