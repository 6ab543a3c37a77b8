"""Regulons from a curated prior and a reference of tumours. No label is used."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from pancanet.drivers.coexpression import Coexpression
from pancanet.drivers.damping import ROUNDING
from pancanet.drivers.regulons import (
    COEXPRESSION,
    FEWEST_TARGETS,
    PRIOR,
    REFINED,
    as_regulons,
    edge_matrix,
    rows_of,
    signed_edges,
)
from pancanet.errors import InputError, some
from pancanet.stats.tails import Floats

# A reference with fewer samples in all leaves the prior as it is. At HALF_WEIGHT samples its word counts half.
SMALLEST_REFERENCE, HALF_WEIGHT = 150, 300
# Beside the prior's own weight of 1: following the rest of the regulon, and following the regulator's mRNA.
ACTIVITY_WEIGHT, MRNA_WEIGHT = 1.0, 1.5
# A regulator's best partners, each this many standard errors from 0, and their length beside its regulon's.
PARTNERS, PARTNER_Z, PARTNER_WEIGHT = 100, 4.0, 0.15


def refine_regulons(
    prior: pd.DataFrame,
    reference: Iterable[pd.DataFrame] | None,
    regulators: Iterable[str] | None = None,
    chromosomes: pd.Series | None = None,
) -> pd.DataFrame:
    """The `prior` network, reweighted and extended by co-expression, with each edge's `evidence`.

    `reference` has a samples × genes frame for each cancer, and is read once, so a generator keeps one in memory.
    `regulators` get a regulon from co-expression even if the prior has none. With `chromosomes`, by gene, a
    regulator gains no target on its own chromosome, where copy number makes genes rise together. With too small a
    reference, the prior's edges come back unchanged.
    """
    edges = signed_edges(prior, "prior")
    rows, names = pd.factorize(edges["regulator"], sort=True)
    columns, targets = pd.factorize(edges["target"], sort=True)
    names = names.append(pd.Index([] if regulators is None else list(regulators), object).difference(names))
    if names.empty:
        raise InputError("`prior` has no edge between two genes. Give it some, or name the `regulators`.")
    given = edge_matrix(rows, columns, edges["weight"].to_numpy(), (len(names), len(targets)))
    unit = given.copy()
    unit.data /= _lengths(rows_of(given), given.data, len(names))[rows_of(given)]
    seen = Coexpression(unit, names, targets)
    for cohort in reference or ():
        seen.add(cohort)
    if seen.samples < SMALLEST_REFERENCE:
        return as_regulons(edges)
    if len(targets) and not seen.gene_samples[: len(targets)].any():
        raise InputError(
            f"None of the prior's targets ({some(targets, 3)}) is among the reference's genes "
            f"({some(seen.genes[len(targets) :], 3)}). Use the same kind of gene id, and organism, in both."
        )
    return as_regulons(_refined(seen, chromosomes))


def _refined(seen: Coexpression, chromosomes: pd.Series | None) -> pd.DataFrame:
    prior, count = seen.prior, len(seen.regulators)
    rows, columns = rows_of(prior), prior.indices
    samples = seen.gene_samples[columns]
    with_mrna, shared = seen.with_mrna[rows, columns], np.minimum(samples, seen.regulator_samples[rows])
    # Chance alone gives each sum a variance of its samples. An mRNA that does no better has no say.
    beyond_chance = 1 - np.bincount(rows, shared, count) / _lengths(rows, with_mrna, count) ** 2
    weights = (
        prior.data
        + ACTIVITY_WEIGHT * _weighed(seen, _following(seen), samples)
        + MRNA_WEIGHT * _weighed(seen, with_mrna, shared) * np.sqrt(np.maximum(beyond_chance, 0))[rows]
    )
    # A few curated targets are no regulon, so there the partners count for more.
    shares = np.diff(prior.indptr) / FEWEST_TARGETS
    lengths = np.where(shares >= 1, 1, PARTNER_WEIGHT * np.sqrt(shares))
    weights *= (lengths / _lengths(rows, weights, count))[rows]
    shape = count, len(seen.genes)
    matrix = (csr_array((weights, (rows, columns)), shape) + _partners(seen, chromosomes)).tocoo()
    of_prior = np.isin(
        np.ravel_multi_index(matrix.coords, shape), np.ravel_multi_index((rows, columns), shape)
    )
    edges = pd.DataFrame(
        {
            "regulator": seen.regulators[matrix.row],
            "target": seen.genes[matrix.col],
            "weight": matrix.data,
            "evidence": np.select(
                [~of_prior, seen.gene_samples[matrix.col] > 0], [COEXPRESSION, REFINED], PRIOR
            ),
        }
    )
    return edges.assign(weight=edges["weight"] / edges["weight"].abs().groupby(matrix.row).transform("max"))


def _following(seen: Coexpression) -> Floats:
    """How closely each target follows its regulon in the prior's direction, less if it follows another more closely.

    Otherwise the genes of a broad programme, such as growth, would take over every regulon that lists some of them.
    """
    prior, signs = seen.prior, np.sign(seen.prior.data)
    spreads = np.sqrt(np.maximum(seen.activity_squares, 1e-30))[rows_of(prior)]
    along = signs * seen.with_activity
    # A lone target has no others to follow, and its rounding error would be scaled up to a whole vote.
    follows = np.where(along > ROUNDING * seen.gene_samples[prior.indices], along, 0) / spreads
    closest = np.full(prior.shape[1], 1e-30)
    np.maximum.at(closest, prior.indices, follows)
    return signs * follows**2 / closest[prior.indices]


def _weighed(seen: Coexpression, sums: Floats, samples: Floats) -> Floats:
    """The reference's word on each edge, as long as the part of the regulon that it measured if `samples` are many."""
    rows, count = rows_of(seen.prior), len(seen.regulators)
    most = np.zeros(count)
    np.maximum.at(most, rows, samples)
    measured = _lengths(rows, seen.prior.data * (samples > 0), count)
    return sums * (_reliability(most) * measured / _lengths(rows, sums, count))[rows]


def _partners(seen: Coexpression, chromosomes: pd.Series | None) -> csr_array:
    """The genes that follow each regulator's mRNA most closely."""
    sums, samples = seen.with_mrna, seen.regulator_samples
    count = min(PARTNERS, sums.shape[1])
    # A gene whose chromosome is unknown is alone on one of its own.
    known = {} if chromosomes is None else pd.Series(chromosomes).dropna().to_dict()
    names = seen.regulators.append(seen.genes)
    places = pd.factorize(pd.Series([("on", known[name]) if name in known else name for name in names]))[0]
    homes, places = np.split(places, [len(sums)])
    columns = np.concatenate(
        [
            np.argpartition(-np.abs(row) * (places != home), count - 1)[:count]
            for row, home in zip(sums, homes, strict=True)
        ]
    )
    rows = np.repeat(np.arange(len(sums)), count)
    values, shared = sums[rows, columns], np.minimum(samples[rows], seen.gene_samples[columns])
    kept = (places[columns] != homes[rows]) & (np.abs(values) > PARTNER_Z * np.sqrt(shared))
    rows, columns, values = rows[kept], columns[kept], values[kept]
    scales = PARTNER_WEIGHT * _reliability(samples) / _lengths(rows, values, len(sums))
    return csr_array((values * scales[rows], (rows, columns)), sums.shape)


def _reliability(samples: Floats) -> Floats:
    return samples / (samples + HALF_WEIGHT)


def _lengths(rows: np.ndarray, values: Floats, count: int) -> Floats:
    """Never 0, so that they can divide."""
    return np.maximum(np.sqrt(np.bincount(rows, np.square(values, dtype=np.float64), count)), 1e-100)
