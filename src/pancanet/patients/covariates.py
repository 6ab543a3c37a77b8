"""Covariates as the columns of a design, with what to do where one is missing or new."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pancanet.errors import InputError, some

# The slope, the residual variance, and one sample to hold out.
BEYOND_COVARIATES = 3


@dataclass(frozen=True)
class Design:
    """One row for each reference sample and then, if those are controls, for each case."""

    role: str
    """What the reference samples are: controls or cases."""
    size: int
    """How many they are."""
    names: list[str]
    values: NDArray[np.float64]
    """The intercept, then numbers and indicators, standardised on the reference. A missing value is 0."""
    centre: NDArray[np.float64]
    scale: NDArray[np.float64]
    known: NDArray[np.bool_]
    """Whether the other reference samples tell this column's effect on this sample."""

    notes: list[str]

    @property
    def samples_needed(self) -> int:
        return len(self.names) + BEYOND_COVARIATES

    @property
    def parameters(self) -> str:
        return f"{len(self.names) + 1} parameters ({some(['the regulator', *self.names], 8)})"

    def in_own_units(self, coefficients: NDArray) -> dict[str, NDArray]:
        """By name, each column's coefficients with the standardisation undone."""
        plain = coefficients / self.scale[:, None]
        plain[0] -= self.centre @ plain
        return dict(zip(self.names, plain, strict=True))

    def groups(self, rows: NDArray[np.intp]) -> Iterator[tuple[NDArray[np.bool_], NDArray[np.intp]]]:
        """Each set of known columns, with the `rows` that have it."""
        known = self.known[rows]
        for columns in sorted({tuple(row) for row in known.tolist()}):
            yield np.array(columns), rows[(known == columns).all(axis=1)]


def covariate_design(
    covariates: pd.DataFrame | None, controls: pd.Index | None, cases: pd.Index, as_published: bool
) -> Design:
    """Numbers enter as they are; anything else as indicators of the reference's levels but the first."""
    role, size = ("cases", len(cases)) if controls is None else ("controls", len(controls))
    samples = cases if controls is None else controls.append(cases)
    total, notes = len(samples), []
    names, columns, known = ["intercept"], [np.ones(total)], [np.ones(total, bool)]
    for name, values in _by_sample(covariates, samples).items():
        absent = values.isna().to_numpy()
        if values.dtype.kind in "fiu":
            numbers = values.to_numpy(np.float64, na_value=np.nan)
            if np.isinf(numbers).any():
                raise InputError(
                    f"{name} is infinite for {some(values.index[np.isinf(numbers)])}. Correct it."
                )
            varies = len(np.unique(numbers[:size][~absent[:size]])) > 1
            block, labels, informed = numbers[:, None], [str(name)], ~absent
        else:
            levels, codes = np.unique(values.to_numpy(object).astype(str), return_inverse=True)
            counts = np.bincount(codes[:size][~absent[:size]], minlength=len(levels))
            seen = np.flatnonzero(counts)
            varies = len(seen) > 1
            block = np.where(absent[:, None], np.nan, codes[:, None] == seen[1:])
            labels = [f"{name}_{level}" for level in levels[seen[1:]]]
            # A held-out reference sample takes its level along, if no other has it.
            informed = ~absent & (counts[codes] > (np.arange(total) < size))
            new = ~absent & (counts[codes] == 0)
            if varies and new.any():
                fate = f"count as {levels[seen[0]]}" if as_published else f"are tested without {name}"
                notes.append(
                    f"{new.sum():,} cases have a {name} that no control has "
                    f"({some(np.unique(levels[codes[new]]))}) and {fate}."
                )
        if not varies:
            notes.append(f"The covariate {name} does not vary in the {role} and is left out.")
            continue
        if absent.any():
            fate = "" if as_published else f", and each is itself tested without {name}"
            notes.append(
                f"The covariate {name} is missing for {absent.sum():,} samples "
                f"({some(values.index[absent], 3)}). They take the mean of the {role}{fate}."
            )
        names += labels
        columns += list(np.where(np.isnan(block), np.nanmean(block[:size], axis=0), block).T)
        known += [(informed | absent | (np.arange(total) >= size)) if as_published else informed] * len(
            labels
        )
    table = np.column_stack(columns)
    centre, scale = np.r_[0, table[:size, 1:].mean(axis=0)], np.r_[1, table[:size, 1:].std(axis=0)]
    table = (table - centre) / scale
    if size > len(names) > np.linalg.matrix_rank(table[:size]):
        notes.append(
            f"The covariates ({some(names[1:], 8)}) are collinear in the {role}, so their effects cannot be "
            "told apart. Consider leaving one out."
        )
    return Design(role, size, names, table, centre, scale, np.column_stack(known), notes)


def _by_sample(covariates: pd.DataFrame | None, samples: pd.Index) -> pd.DataFrame | dict[str, pd.Series]:
    if covariates is None:
        return {}
    if not isinstance(covariates, pd.DataFrame):
        raise InputError(
            f"The covariates ({some(np.atleast_1d(covariates), 3)}) must be a table, indexed by sample. "
            "Pass, for example, clinical[['age', 'sex']]."
        )
    if covariates.index.has_duplicates:
        twice = covariates.index[covariates.index.duplicated()]
        raise InputError(f"The covariates list these samples twice: {some(twice)}. Keep one row each.")
    rows = covariates.index.get_indexer(samples)
    if (rows < 0).any():
        raise InputError(
            f"The covariates have no row for {some(samples[rows < 0])}. Index them by sample, with "
            "controls and cases; a value that is not known may be missing."
        )
    return covariates.take(rows)
