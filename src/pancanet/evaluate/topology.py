"""A network's shape: size, centralities, regulon sizes and the fit to a power law."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from pancanet.stats.tails import Floats

DAMPING = 0.85


def centralities(network: pd.DataFrame) -> pd.DataFrame:
    """By gene, from unweighted edges: `targets`, `regulators`, `degree`, `component` and three centralities.

    `eigenvector` ignores direction. It and `hub` are scaled to a maximum of 1, and `pagerank` sums to 1.
    """
    codes, genes = pd.factorize(pd.concat([network["regulator"], network["target"]]), sort=True)
    size = len(genes)
    links = sparse.csr_array((np.ones(len(network)), tuple(codes.reshape(2, -1))), (size, size))
    outgoing, incoming = links.sum(axis=1), links.sum(axis=0)
    both = ((links + links.T) > 0).astype(float)
    eigenvector, hub, rank = np.ones(size), np.ones(size), np.full(size, 1 / size)
    for _ in range(1000):
        previous = np.concatenate([eigenvector, hub, rank])
        # Adding the vector itself keeps the iteration from swinging between regulators and targets.
        pull = both @ eigenvector
        eigenvector, hub = _to_one(_to_one(pull) + eigenvector), _to_one(links @ (links.T @ hub))
        passed = DAMPING * (links.T @ (rank / np.maximum(outgoing, 1)))
        rank = passed + (1 - passed.sum()) / size
        if np.abs(np.concatenate([eigenvector, hub, rank]) - previous).max() < 1e-9:
            break
    counts = {"targets": outgoing, "regulators": incoming, "degree": outgoing + incoming}
    table = pd.DataFrame(counts, pd.Index(genes, name="gene")).astype(int)
    components = connected_components(links, directed=False)[1]
    return table.assign(component=components, eigenvector=eigenvector, hub=hub, pagerank=rank)


def degree_distribution(degrees: pd.Series) -> pd.DataFrame:
    """NetBID2's scale-free check: every degree up to the largest, empty ones too, and the fitted line."""
    counts = np.bincount(degrees)[1:]
    x, y = np.log10(np.arange(1, len(counts) + 1)), np.log10((counts + 1) / len(degrees))
    fitted = np.polyval(np.polyfit(x, y, 1), x) if len(x) > 1 else y
    return pd.DataFrame({"genes": counts, "log10_degree": x, "log10_share": y, "fitted": fitted})


def scale_free_fit(degrees: pd.Series) -> float:
    """The adjusted R² of `degree_distribution`; 0 where there are too few degrees to fit a line."""
    points = degree_distribution(degrees)
    if len(points) < 3 or points["genes"].nunique() == 1:
        return 0.0
    residual = ((points["log10_share"] - points["fitted"]) ** 2).sum() / (len(points) - 2)
    return float(1 - residual / points["log10_share"].var())


def overview(nodes: pd.DataFrame) -> dict[str, float]:
    """A network in a few numbers, from its `centralities`."""
    sizes = nodes["targets"][nodes["targets"] > 0]
    return {
        "genes": len(nodes),
        "drivers": len(sizes),
        "edges": int(sizes.sum()),
        "components": nodes["component"].nunique(),
        "density": sizes.sum() / max(len(nodes) * (len(nodes) - 1), 1),
        "mean_degree": nodes["degree"].mean(),
        "mean_regulon": sizes.mean(),
        "median_regulon": sizes.median(),
        "largest_regulon": int(sizes.max()),
        "scale_free_r2": scale_free_fit(nodes["degree"]),
    }


def _to_one(values: Floats) -> Floats:
    return values / values.max()
