"""The one cohort format that every later step reads."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from pancanet.data.io.files import PathLike, read_result, write_table
from pancanet.data.normalise import composition_scaled

TUMOR, NORMAL = "tumor", "normal"


@dataclass(frozen=True)
class Cohort:
    """Normalised expression. `tumors`, `normals` and `pairs` count each patient once."""

    id: str
    cancer: str
    unfiltered: pd.DataFrame
    """Samples × all genes, both sorted by name. Missing values are NaN."""
    expressed: pd.Index
    """The genes that pass the expression filter."""
    samples: pd.DataFrame
    """`patient` and `condition`, indexed by sample."""
    per_million: bool = False
    """Whether the values are log2(x + 1) of shares of each sample's total: TPM or CPM."""
    repeats: tuple[str, ...] = ()
    """The samples beyond a patient's first tumour and first normal. They are there for comparisons."""
    every_sample: bool = False
    """Whether the study asked that `tumors` and `normals` hold the repeats too."""

    @cached_property
    def comparable(self) -> "Cohort":
        """The cohort on which to compare groups, as a few very high genes lower all other shares of a total."""
        if not self.per_million:
            return self
        scaled = composition_scaled(self.unfiltered, self.expressed)
        return replace(self, unfiltered=scaled, per_million=False)

    @cached_property
    def expression(self) -> pd.DataFrame:
        return self.unfiltered[self.expressed]

    @property
    def counted(self) -> np.ndarray:
        """For each sample, whether it is among `tumors` or `normals`."""
        return ~self.samples.index.isin(() if self.every_sample else self.repeats)

    @cached_property
    def tumors(self) -> pd.DataFrame:
        return self.expression[self.counted & (self.samples["condition"] != NORMAL)]

    @cached_property
    def normals(self) -> pd.DataFrame:
        return self.expression[self.counted & (self.samples["condition"] == NORMAL)]

    def with_at_least(self, count: int) -> "Cohort":
        """The cohort with its repeats counted, if it would else have under `count` tumours (if healthy, normals)."""
        few = (len(self.tumors) or len(self.normals)) < count
        return replace(self, every_sample=True) if self.repeats and few else self

    def pairs(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The normal and the tumour expression of the patients who have both, indexed alike by patient."""
        first = self.samples[~self.samples.index.isin(self.repeats)]
        is_normal = first["condition"] == NORMAL
        normals, tumors = (
            pd.Series(part.index, part["patient"]) for part in (first[is_normal], first[~is_normal])
        )
        both = normals.index.intersection(tumors.index).sort_values()

        def of(samples: pd.Series) -> pd.DataFrame:
            return self.unfiltered.loc[samples.loc[both]][self.expressed].set_axis(samples.loc[both].index)

        return of(normals), of(tumors)


class _UncopiedList(list[object]):
    def __deepcopy__(self, _: object) -> Self:
        return self


def _uncopied(value: object) -> object:
    """pandas copies `attrs` deeply for each column that it writes, which takes longer than the writing."""
    if isinstance(value, dict):
        return {key: _uncopied(part) for key, part in value.items()}
    return _UncopiedList(value) if isinstance(value, list) else value


def write_matrix(
    matrix: pd.DataFrame, path: PathLike, few_values: bool = False, **attributes: object
) -> None:
    """Store a samples × genes matrix. Genes become rows, as Parquet is slow with many columns."""
    stored = matrix.T.astype(np.float32).rename_axis(index="gene", columns=None)
    stored.attrs = {key: _uncopied(value) for key, value in attributes.items()}
    write_table(stored, path, few_values)


def read_matrix(path: PathLike) -> pd.DataFrame:
    """A samples × genes matrix from `write_matrix`, with its attributes in `attrs`."""
    stored = read_result(path)
    attributes, stored.attrs = stored.attrs, {}
    genes = pd.Index(stored.pop("gene"), name="gene")
    matrix = pd.DataFrame(stored.to_numpy(np.float64).T, stored.columns.rename("sample"), genes, copy=False)
    matrix.attrs = attributes
    return matrix


def write_cohort(cohort: Cohort, path: PathLike) -> None:
    write_matrix(
        cohort.unfiltered,
        path,
        id=cohort.id,
        cancer=cohort.cancer,
        filtered_out=cohort.unfiltered.columns.difference(cohort.expressed).tolist(),
        samples=cohort.samples[["patient", "condition"]].to_dict("list"),
        per_million=cohort.per_million,
        repeats=list(cohort.repeats),
        every_sample=cohort.every_sample,
    )


def read_cohort(path: PathLike) -> Cohort:
    """A cohort from its `expression.parquet`."""
    matrix = read_matrix(path)
    # pandas copies `attrs` deeply in every operation.
    about, matrix.attrs = matrix.attrs, {}
    expressed = matrix.columns[~matrix.columns.isin(about["filtered_out"])]
    samples = pd.DataFrame(about["samples"], matrix.index)
    rest = about.get("per_million", False), tuple(about.get("repeats", ())), about.get("every_sample", False)
    return Cohort(about["id"], about["cancer"], matrix, expressed, samples, *rest)


def read_genes(path: PathLike) -> pd.Index:
    """The genes of a stored matrix, without its values."""
    return pd.Index(pd.read_parquet(path, columns=["gene"])["gene"].to_numpy())


def read_clinical(path: PathLike) -> pd.DataFrame:
    """A cohort's `clinical.tsv`, indexed by sample."""
    return read_result(path).set_index("sample")
