"""Networks from the weights that the jobs of each cohort wrote."""

from collections.abc import Iterable, Mapping

import pandas as pd

from pancanet.analyses.genie3.samples import training_expression, uses_controls
from pancanet.data.cohort import Cohort, read_cohort, read_matrix
from pancanet.data.files import PathLike
from pancanet.networks.templates import shared_weights, signed, strongest_edges


def read_weights(parts: Iterable[PathLike]) -> pd.DataFrame:
    """Regulators × all targets."""
    weights = pd.concat(map(read_matrix, parts), axis=1)
    return weights.loc[:, ~weights.columns.duplicated()]


def cohort_network(cohort: Cohort, parts: Iterable[PathLike], edges: int, min_controls: int) -> pd.DataFrame:
    return signed(strongest_edges(read_weights(parts), edges), [training_expression(cohort, min_controls)])


def shared_network(
    cohorts: Iterable[PathLike], parts: Mapping[str, list[PathLike]], edges: int, min_controls: int
) -> tuple[pd.DataFrame, list[str]]:
    """The shared template, and the cohorts behind it: the first of each cancer.

    Networks that were learnt from tumours count only if fewer than two cancers have controls.
    """
    any_kind: dict[str, tuple[str, pd.DataFrame]] = {}
    controlled: dict[str, tuple[str, pd.DataFrame]] = {}
    for cohort in map(read_cohort, cohorts):
        entry = cohort.id, training_expression(cohort, min_controls)
        any_kind.setdefault(cohort.cancer, entry)
        if uses_controls(cohort, min_controls):
            controlled.setdefault(cohort.cancer, entry)
    chosen = dict((controlled if len(controlled) > 1 else any_kind | controlled).values())
    weights = shared_weights(read_weights(parts[name]) for name in chosen)
    return signed(strongest_edges(weights, edges), chosen.values()), list(chosen)
