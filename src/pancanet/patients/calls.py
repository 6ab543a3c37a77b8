"""What DysRegNet, SSN and LIONESS return: the edges called in each sample, and what was tested."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from pancanet.data.io.files import PathLike, atomic, read_json, read_result, write_json, write_table
from pancanet.data.io.outdated import warn_if_outdated
from pancanet.patients.error_rate import ErrorRate, error_rate, patient_table

SCENARIOS = ["suppressed activation", "amplified activation", "amplified repression", "suppressed repression"]
NO_EDGES = (
    "The template has no edge, so nothing was tested: no link between genes in these samples was stronger than "
    "chance. Add samples, or name a curated network as dysregnet.template."
)


@dataclass(frozen=True, eq=False, repr=False)
class PatientNetworks:
    """One network for each sample. An edge of `edges` that is not among a sample's calls was tested and not
    called, unless `missing` lists one of its genes for that sample."""

    matrix: csr_array
    """The score of each call, as `samples` × rows of `edges`."""
    edges: pd.DataFrame
    """The edges tested: `regulator`, `target`, `sign` (±1) and the method's fit."""
    samples: pd.Index
    """The samples tested."""
    missing: dict[str, list[str]] = field(default_factory=dict)
    """By sample, the genes without a value."""
    held_out: dict[str, int] = field(default_factory=dict)
    """By control, how many edges are called in it when it is left out of the fit and the choice of edges."""
    notes: list[str] = field(default_factory=list)
    """What was left out or filled in."""

    def __repr__(self) -> str:
        found = f"{self.matrix.nnz:,} calls on {len(self.edges):,} edges in {len(self.samples):,} samples"
        return f"<{found}. {self.error}>" if self.error else f"<{found}>"

    @cached_property
    def error(self) -> ErrorRate | None:
        """What held-out controls say of the false calls. None without controls."""
        return error_rate(self.held_out.values(), self.sizes())

    @cached_property
    def patients(self) -> pd.DataFrame:
        """By sample: `calls`, the `false_share` of them to expect, and `dysregulated`: whether they are more than
        normals have. The last is missing with too few controls."""
        return patient_table(self.sizes(), self.error)

    @cached_property
    def calls(self) -> pd.DataFrame:
        """`sample`, `regulator`, `target` (all categorical) and `score`, one row for each call."""
        return _call_table(self, self.matrix.tocoo(copy=False))

    def called(self) -> csr_array:
        """Samples × edges, 1 where called."""
        ones = np.ones(self.matrix.nnz, np.float32)
        return csr_array((ones, self.matrix.indices, self.matrix.indptr), self.matrix.shape)

    def sizes(self) -> pd.Series:
        """The number of calls in each sample."""
        return pd.Series(np.diff(self.matrix.indptr), self.samples, name="calls")

    def scenarios(self) -> pd.Categorical:
        """For each row of DysRegNet's `calls`, which of the four kinds of dysregulation it is."""
        represses = (self.edges["sign"].to_numpy() < 0).astype(np.int8)[self.matrix.indices]
        return pd.Categorical.from_codes(2 * represses + (self.matrix.data > 0), SCENARIOS)

    def untested(self, sample: str) -> NDArray[np.bool_]:
        """For each edge, whether `sample` lacks the value of one of its genes."""
        genes = self.missing.get(str(sample), [])
        return (self.edges["regulator"].isin(genes) | self.edges["target"].isin(genes)).to_numpy()

    def regulator_scores(self) -> pd.DataFrame:
        """Samples × regulators: the share of its tested edges that are called. NaN if none was tested."""
        return self._shares("regulator")

    def target_scores(self) -> pd.DataFrame:
        """Samples × targets: the share of its tested edges that are called. NaN if none was tested."""
        return self._shares("target")

    def edge_shares(self) -> NDArray[np.float64]:
        """For each edge, the share of the samples in which it is called, of those in which it was tested."""
        tested = len(self.samples) - sum(self.untested(sample) for sample in self.missing)
        return np.bincount(self.matrix.indices, minlength=len(self.edges)) / np.maximum(tested, 1)

    def network(self) -> pd.DataFrame:
        """The edges called at least once: most frequent first, then by their calls' mean absolute score.

        `weight` is an edge's share of the samples in which it was tested.
        """
        patients, strength = self.called().sum(axis=0).astype(np.int64), abs(self.matrix).sum(axis=0)
        table = self.edges[["regulator", "target"]].assign(
            weight=self.edge_shares(),
            sign=self.edges["sign"],
            patients=patients,
            strength=strength / np.maximum(patients, 1),
        )
        return table[patients > 0].sort_values(["weight", "strength"], ascending=False, ignore_index=True)

    def _shares(self, end: str) -> pd.DataFrame:
        codes, genes = pd.factorize(self.edges[end], sort=True)
        degrees = np.bincount(codes)
        shares = np.empty((len(self.samples), len(genes)))
        calls = np.split(self.matrix.indices, self.matrix.indptr[1:-1])
        for row, (sample, edges) in enumerate(zip(self.samples, calls, strict=True)):
            tested = degrees
            if str(sample) in self.missing:
                tested = np.bincount(codes[~self.untested(sample)], minlength=len(genes))
            shares[row] = np.bincount(codes[edges], minlength=len(genes)) / np.where(tested, tested, np.nan)
        return pd.DataFrame(shares, self.samples, genes.rename(end), copy=False)


def _call_table(networks: PatientNetworks, calls: coo_array) -> pd.DataFrame:
    edges = networks.edges
    codes, genes = pd.factorize(pd.concat([edges["regulator"], edges["target"]]))
    ends = pd.Categorical.from_codes(codes, genes, validate=False)
    columns = {
        "sample": pd.Categorical.from_codes(calls.row, networks.samples.rename(None), validate=False),
        "regulator": ends[: len(edges)][calls.col],
        "target": ends[len(edges) :][calls.col],
        "score": calls.data,
    }
    return pd.DataFrame(columns, copy=False)


def untested_networks(samples: pd.Index) -> PatientNetworks:
    """What a template without edges gives."""
    edges = pd.DataFrame(columns=["regulator", "target", "sign"]).astype(
        {"regulator": str, "target": str, "sign": np.int8}
    )
    return PatientNetworks(csr_array((len(samples), 0), dtype=np.float32), edges, samples, notes=[NO_EDGES])


def write_calls(networks: PatientNetworks, path: PathLike) -> None:
    """Write `path` (a `calls.parquet`), and beside it `edges.parquet` and `samples.json`."""
    folder = Path(path).parent
    fits = dict.fromkeys(networks.edges.select_dtypes(float), np.float32)
    write_table(networks.edges.astype(fits), folder / "edges.parquet")
    about = {
        "calls": dict(zip(map(str, networks.samples), networks.sizes().tolist(), strict=True)),
        "missing": networks.missing,
        "held_out": networks.held_out,
        "notes": networks.notes,
    }
    write_json(about, folder / "samples.json")
    # Edge by edge, the genes' names take next to no room.
    by_edge = networks.matrix.tocsc().tocoo(copy=False)
    table = pa.Table.from_pandas(
        _call_table(networks, by_edge).assign(edge=by_edge.col), preserve_index=False
    )
    with atomic(path) as temporary:
        pq.write_table(
            table,
            temporary,
            compression="zstd",
            use_dictionary=["sample", "regulator", "target"],
            column_encoding={"edge": "DELTA_BINARY_PACKED", "score": "BYTE_STREAM_SPLIT"},
            write_statistics=["edge"],
        )


def read_calls(path: PathLike, sample: str | None = None) -> PatientNetworks:
    """What `write_calls` wrote to this `calls.parquet`: every sample, or only one."""
    warn_if_outdated(path)
    folder = Path(path).parent
    about = read_json(folder / "samples.json")
    edges = read_result(folder / "edges.parquet")
    samples = pd.Index(list(about["calls"]) if sample is None else [sample], name="sample")
    matrix = stored_scores(path, samples, len(edges), None if sample is None else ("sample", "==", sample))
    missing = {name: genes for name, genes in about["missing"].items() if name in samples}
    return PatientNetworks(matrix, edges, samples, missing, about["held_out"], about["notes"])


def stored_scores(
    path: PathLike, samples: pd.Index, edges: int, condition: tuple[str, str, object] | None
) -> csr_array:
    """Samples × edges, of the calls in a `calls.parquet` that meet the condition."""
    filters = [condition] if condition else None
    stored = pq.read_table(path, columns=["sample", "edge", "score"], filters=filters, use_threads=False)
    names = pd.Categorical(stored["sample"].to_pandas())
    rows = samples.get_indexer(names.categories.astype(str)).astype(np.int32)[names.codes]
    return csr_array((stored["score"].to_numpy(), (rows, stored["edge"].to_numpy())), (len(samples), edges))


def call_matrix(scores: NDArray, edges: NDArray, sizes: NDArray | list[int], width: int) -> csr_array:
    """Samples × edges from calls that are in the samples' order, `sizes` to a sample."""
    # With 64-bit offsets scipy would widen the edge numbers too.
    starts = np.zeros(len(sizes) + 1, np.int32 if len(scores) < 2**31 else np.int64)
    np.cumsum(sizes, out=starts[1:])
    return csr_array((scores, edges, starts), (len(sizes), width))
