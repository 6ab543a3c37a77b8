"""From a cohort's expression files to the cohort format, with an account of all that was dropped."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pancanet.data.cohort import NORMAL, Cohort
from pancanet.data.files import PathLike
from pancanet.data.genes import GeneMap
from pancanet.data.matrices import by_symbol, read_feature_matrix
from pancanet.data.normalise import (
    inverse_normal,
    is_expressed,
    log_scale,
    per_million,
    quantile_normalise,
    undo_log,
    z_scores,
)
from pancanet.data.samples import PRIMARY_TYPES, choose_samples
from pancanet.data.tables import as_numbers, need_column, read_table
from pancanet.errors import InputError

MIN_SAMPLES = 3
# No linear RNA-seq matrix of real size stays below this, and no log2 one reaches it.
_LOG_CEILING = 30
# Far above any log ratio or z-score, and below the top of any linear matrix of real size.
_SURELY_LINEAR = 1000
_NOT_A_GENE = re.compile(
    r"(?i:(grand )?total|sum)|__.*|N_(unmapped|multimapping|noFeature|ambiguous)|ENSGR.*|.*_PAR_Y"
)
_TRANSFORMS = {"quantile": quantile_normalise, "z_score": z_scores, "inverse_normal": inverse_normal}


def build_cohort(
    name: str,
    files: Sequence[PathLike],
    about: Mapping[str, Any],
    settings: Mapping[str, Any],
    gene_map: GeneMap,
    sheet: PathLike | None = None,
    gene_lengths: PathLike | None = None,
) -> tuple[Cohort, pd.DataFrame]:
    """The cohort that a study describes in `about`, and the `kind`, `id` and `reason` of everything dropped."""
    origin = " and ".join(map(str, files))
    units = about["units"]
    dropped: list[pd.DataFrame] = []

    def drop(kind: str, ids: Any, reason: Any) -> None:
        dropped.append(pd.DataFrame({"kind": kind, "id": list(ids), "reason": reason}))

    parts = []
    for path in files:
        matrix = _in_units(read_feature_matrix(path, gene_map), path, units, about.get("log2_offset"))
        other = np.array([bool(_NOT_A_GENE.fullmatch(gene)) for gene in matrix.index])
        drop("gene", matrix.index[other], "a summary row, or the Y copy of an X gene")
        matrix, merged = by_symbol(matrix[~other], gene_map, additive=units != "normalised")
        drop("gene", merged.index, merged.to_numpy())
        parts.append(matrix)
    values = pd.concat(parts, axis=1, join="inner").T
    drop(
        "gene",
        sorted(set().union(*(part.index for part in parts)) - set(values)),
        "absent from one of the files",
    )
    if values.empty:
        raise InputError(f"{origin} have no gene in common. Use files with the same kind of gene id.")

    detected = (values.notna() if units == "normalised" else values > 0).sum(axis=1)
    condition = NORMAL if about.get("healthy") else about.get("condition")
    columns = choose_samples(detected, origin, sheet, condition, about.get("tumor_types", PRIMARY_TYPES))
    kept = (columns["dropped"] == "").to_numpy()
    drop("sample", columns["column"][~kept], columns["dropped"][~kept].to_numpy())
    if kept.sum() < MIN_SAMPLES:
        raise InputError(
            f"{origin}: too few samples. {kept.sum()} of {len(kept)} columns are usable, and networks need 20 or "
            "more. Check that samples are in columns, or add samples."
        )
    samples = columns[kept].set_index("sample")[["patient", "condition"]]
    values = values[kept].set_axis(samples.index).sort_index()
    samples = samples.sort_index()

    if units == "counts" and gene_lengths:
        lengths = _read_lengths(gene_lengths, gene_map, values.columns)
        drop("gene", values.columns.difference(lengths.index), "no gene length")
        values = per_million(values[lengths.index], lengths)
    elif units in ("counts", "fpkm"):
        values = per_million(values)
    expression = values if units == "normalised" else log_scale(values)

    # Zero means nothing on a scale that we did not choose, so there only missing values count against a gene.
    above = -np.inf if units == "normalised" else np.log2(settings["expressed_above"] + 1)
    share = settings["expressed_share"]
    groups = [group for _, group in expression.groupby(samples["condition"])]
    # A handful of samples would let almost any gene through.
    groups = [group for group in groups if len(group) >= min(10, max(map(len, groups)))]
    frequent = np.any([is_expressed(group, above, share) for group in groups], axis=0)
    varies = (expression.max() > expression.min()).to_numpy()
    drop("gene", expression.columns[~frequent], f"expressed in under {share:.0%} of tumours and of normals")
    drop("gene", expression.columns[frequent & ~varies], "the same value in every sample")
    if (frequent & varies).sum() < 2:
        raise InputError(
            f"{origin}: fewer than two genes pass the expression filter. Check the cohort's `units`, "
            "or lower `expressed_above` or `expressed_share` under the `cohort` settings."
        )
    for transform in settings["transforms"]:
        expression = _TRANSFORMS[transform](expression)
    cohort = Cohort(
        name, about.get("cancer", name), expression, expression.columns[frequent & varies], samples
    )
    return cohort, pd.concat(dropped, ignore_index=True)


def _in_units(matrix: pd.DataFrame, path: PathLike, units: str, log2_offset: float | None) -> pd.DataFrame:
    """Linear values for counts, TPM and FPKM, after checking that they can be such values."""
    highest = matrix.max(axis=None)
    if units == "normalised":
        if highest > _SURELY_LINEAR and not (matrix < 0).any(axis=None):
            raise InputError(
                f"{path} reaches {highest:,.0f}, which is not a log scale, as `units: normalised` needs. "
                "For linear values that are already scaled by library size use `units: tpm`, which takes "
                "log2(x + 1)."
            )
        return matrix
    if log2_offset is not None:
        if highest > 2 * _LOG_CEILING:
            raise InputError(
                f"{path} reaches {highest:,.0f}, so it is not log2. Remove the cohort's `log2_offset`."
            )
        return undo_log(matrix, log2_offset)
    fix = "If the file holds log2(x + c), add `log2_offset: c` to the cohort. If it is ready, use `units: normalised`."
    negative = np.argwhere(matrix.to_numpy() < 0)
    if len(negative):
        row, column = negative[0]
        raise InputError(
            f"{path}, gene {matrix.index[row]}, sample {matrix.columns[column]}: "
            f"{matrix.iat[row, column]:g} is negative, which {units} cannot be. {fix}"
        )
    if highest < _LOG_CEILING and (matrix % 1 > 0).any(axis=None):
        raise InputError(
            f"{path}: no value exceeds {highest:.1f}, which looks like a log scale, not {units}. {fix}"
        )
    if units == "tpm" and matrix.sum().max() > 2e6 and not (matrix % 1 > 0).any(axis=None):
        raise InputError(
            f"{path} holds whole numbers that sum to {matrix.sum().max():,.0f} in one sample, where TPM sum "
            "to a million. Use `units: counts`."
        )
    return matrix


def _read_lengths(path: PathLike, gene_map: GeneMap, genes: pd.Index) -> pd.Series:
    table = read_table(path)
    lengths = as_numbers(need_column(table, "length", "length_bp", "gene_length"), path)
    lengths = lengths[lengths > 0].groupby(gene_map.symbols(table.iloc[:, 0])).max().reindex(genes).dropna()
    if len(lengths) < len(genes) / 4:
        raise InputError(
            f"{path} has lengths for only {len(lengths):,} of {len(genes):,} genes. Put the matrix's gene ids in "
            "its first column, or remove `gene_lengths` to scale by library size alone."
        )
    return lengths
