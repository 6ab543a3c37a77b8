"""The design matrix of every linear model here: which columns of the samples are tested, and which allowed for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pancanet.errors import InputError, some
from pancanet.stats.tails import Floats

# A column is determined by others if they leave less than this share of its length.
DEPENDENT = 1e-8
GROUPS = "the compared groups"


def is_numeric(values: pd.Series) -> bool:
    return values.dtype.kind in "fiu"


def as_factor(values: pd.Series) -> pd.Series:
    """Categorical, with the levels that occur: in their own order if they have one, else sorted as text."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        return values.cat.remove_unused_categories()
    return values.astype(str).where(values.notna()).astype("category")


def term_columns(terms: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each term's columns: numbers as they are, and otherwise an indicator for each level but the first.

    A missing value is NaN in all of its term's columns.
    """
    if not terms.shape[1]:
        return {}
    from formulaic import model_matrix

    given = {
        str(name): values.astype(np.float64) if is_numeric(values) else as_factor(values)
        for name, values in terms.items()
    }
    for name, values in given.items():
        if is_numeric(values) and np.isinf(values).any():
            raise InputError(f"{name} is infinite for {some(values.index[np.isinf(values)])}. Correct it.")
    # A formula is code, so the users' names stay out of it.
    data = pd.DataFrame({f"x{place}": values.array for place, values in enumerate(given.values())})
    matrix = model_matrix(" + ".join(data), data, na_action="ignore", output="numpy", context={})
    places = matrix.model_spec.term_indices
    columns = {}
    for key, (name, values) in zip(data, given.items(), strict=True):
        block = np.asarray(matrix, np.float64)[:, places[key]]
        block[values.isna().to_numpy()] = np.nan
        labels = [name] if is_numeric(values) else values.cat.categories[1:]
        columns[name] = pd.DataFrame(block, terms.index, labels)
    return columns


def basis_of(columns: Floats) -> Floats:
    """Orthonormal columns that span the same space, whatever each column's unit."""
    lengths = np.linalg.norm(columns, axis=0)
    directions, strengths, _ = np.linalg.svd(columns / np.where(lengths > 0, lengths, 1), full_matrices=False)
    return directions[:, strengths > DEPENDENT]


def remainder(values: NDArray[np.floating], basis: NDArray[np.floating]) -> Floats:
    """What an orthonormal `basis` does not explain of each column."""
    along = basis.T @ values
    # Subtracting is several times slower if the two lie differently in memory.
    return values - ((along.T @ basis.T).T if values.flags.f_contiguous else basis @ along)


def independent(columns: Floats) -> np.ndarray:
    """For each column, whether it adds something to a constant and the columns before it."""
    basis = np.full((len(columns), columns.shape[1] + 1), len(columns) ** -0.5)
    adds, found = np.zeros(columns.shape[1], bool), 1
    for place, column in enumerate(columns.T):
        left = remainder(remainder(column, basis[:, :found]), basis[:, :found])
        if (length := np.linalg.norm(left)) > DEPENDENT * np.linalg.norm(column):
            adds[place], basis[:, found] = True, left / length
            found += 1
    return adds


@dataclass(frozen=True)
class Design:
    """Made by `design_of`. Rows are samples."""

    contrast: pd.Series
    """Numbers, or a categorical whose last level is the control."""
    covariates: pd.DataFrame
    tested: Floats
    """The numbers, or an indicator of each group but the last."""
    allowed_for: Floats
    """A constant, and the covariates' columns."""

    @property
    def samples(self) -> pd.Index:
        return self.contrast.index

    @property
    def signed(self) -> bool:
        """Only two groups, or numbers, give a direction."""
        return self.tested.shape[1] == 1

    @property
    def df(self) -> int:
        return len(self.samples) - self.covariate_basis.shape[1] - self.tested.shape[1]

    @cached_property
    def covariate_basis(self) -> Floats:
        return basis_of(self.allowed_for)

    @cached_property
    def tested_basis(self) -> Floats:
        """What is left of the contrast beside the covariates. If it has a direction, this has the same."""
        directions, triangle = np.linalg.qr(self.adjusted(self.tested))
        return directions * np.sign(np.diag(triangle))

    def adjusted(self, values: Floats) -> Floats:
        """Samples × anything, without its means and what the covariates explain."""
        return remainder(values, self.covariate_basis)

    def residuals(self, values: Floats) -> Floats:
        return remainder(self.adjusted(values), self.tested_basis)


def design_of(contrast: pd.Series, covariates: pd.DataFrame | None = None) -> Design:
    """The model `~ covariates + contrast`, for the samples that have a contrast.

    Of groups, the first level is the case. Covariates that repeat each other do no harm. One that determines the
    contrast is refused, as the effect cannot then be estimated.
    """
    name = str(contrast.name or GROUPS)
    contrast = contrast.dropna() if is_numeric(contrast) else as_factor(contrast.dropna())
    if contrast.nunique() < 2:
        raise InputError(
            f"A comparison needs at least two groups and found {some(contrast.unique()) or 'none'}."
        )
    known = pd.DataFrame(index=contrast.index) if covariates is None else covariates.reindex(contrast.index)
    refuse_missing(known)
    control_first = contrast if is_numeric(contrast) else _reversed(contrast)
    tested = term_columns(control_first.to_frame(name))[name].to_numpy()[:, ::-1]
    terms = {term: block.to_numpy() for term, block in term_columns(known).items()}
    design = Design(contrast, known, tested, _with_constant(terms, len(contrast)))
    if _confounds(design.allowed_for, tested):
        raise InputError(_confounded(name, terms, tested))
    if design.df < 1:
        raise InputError(
            f"{len(contrast)} samples are too few for a model of {some([name, *terms], 10)}, which leaves nothing "
            "to estimate the noise from. Add samples, or allow for fewer columns."
        )
    return design


def refuse_missing(terms: pd.DataFrame) -> None:
    for name, absent in terms.isna().items():
        if absent.any():
            raise InputError(f"{some(terms.index[absent])} have no {name}. Fill it in.")


def _reversed(groups: pd.Series) -> pd.Series:
    return groups.cat.reorder_categories(groups.cat.categories[::-1])


def _with_constant(terms: Mapping[str, Floats], samples: int) -> Floats:
    return np.column_stack([np.ones(samples), *(block - block.mean(axis=0) for block in terms.values())])


def _confounds(allowed_for: Floats, tested: Floats) -> bool:
    left = remainder(basis_of(tested - tested.mean(axis=0)), basis_of(allowed_for))
    return bool(np.linalg.svd(left, compute_uv=False).min() < DEPENDENT**0.5)


def _confounded(name: str, terms: Mapping[str, Floats], tested: Floats) -> str:
    """Names a set of covariates that determines the contrast, and of which none can be spared."""
    needed = dict(terms)
    for term in terms:
        others = {other: block for other, block in needed.items() if other != term}
        if _confounds(_with_constant(others, len(tested)), tested):
            needed = others
    together = " together" * (len(needed) > 1)
    return (
        f"{' and '.join(needed)}{together} cannot be told from {name}: they are confounded, so no difference can be "
        f"put down to one and not the other. Leave out {' or '.join(needed)}, or add samples in which they vary apart."
    )
