"""Gene sets at the top of a ranked list: the minimum hypergeometric test of GOrilla (Eden et al. 2007)."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd

from pancanet.kernels import kernel
from pancanet.stats.multiple import benjamini_hochberg
from pancanet.stats.overlap import log_overlap_p

COLUMNS = ["term", "size", "top", "overlap", "fold", "log10_statistic", "p", "q", "genes"]


def minimum_hypergeometric(
    ranked: Sequence[str], sets: Mapping[str, Collection[str]], most: int | None = None
) -> pd.DataFrame:
    """For each set, the `top` of the list that it is most enriched in, and the exact p-value of that minimum.

    Only tops of up to `most` genes are tried: pass the number of genes that come before a tied tail.
    """
    total, most = len(ranked), len(ranked) if most is None else most
    place = {gene: rank for rank, gene in enumerate(ranked, 1)}
    ranks = [sorted(place[gene] for gene in genes if gene in place) for genes in sets.values()]
    sizes = np.array([len(found) for found in ranks], np.int64)
    ends = sizes.cumsum()
    # One entry for each member of each set: a set is most enriched in a top that ends on a member.
    tops = np.array([rank for found in ranks for rank in found], np.int64)
    size = sizes.repeat(sizes)
    hits = np.arange(len(tops)) - (ends - sizes).repeat(sizes) + 1
    log_tails = np.where(tops <= most, log_overlap_p(hits, size, tops, total), 0.0)
    rows = []
    for term, found, end in zip(sets, ranks, ends, strict=True):
        own = log_tails[end - len(found) : end]
        best = own.min(initial=0.0)
        overlap = int(own.argmin()) + 1 if best < 0 else 0
        top = found[overlap - 1] if overlap else 0
        p = _exact_p(total, len(found), most, np.exp(best)) if overlap else 1.0
        fold = overlap * total / (top * len(found)) if overlap else 0.0
        genes = ";".join(ranked[rank - 1] for rank in found[:overlap])
        rows.append((term, len(found), top, overlap, fold, best / np.log(10), p, np.nan, genes))
    table = pd.DataFrame(rows, columns=COLUMNS).astype({"p": float})
    table["q"] = benjamini_hochberg(table["p"])
    return table.sort_values(["p", "log10_statistic", "term"], ignore_index=True)


@kernel(fastmath={"reassoc", "contract"})
def _exact_p(total: int, size: int, most: int, statistic: float) -> float:
    """The share of all orders in which some top is at least as enriched.

    `alive` is the distribution of hits among orders that have not been so enriched yet. `edge` is the fewest
    hits that would be; `tail` is the hypergeometric tail there, and `point` the chance of one hit fewer.
    """
    alive, moved = np.zeros(size + 1), np.zeros(size + 1)
    alive[0] = 1.0
    edge, tail, point, p = 1, 0.0, 1.0, 0.0
    bound = max(statistic * (1 + 1e-9), 1e-290)
    for drawn in range(most):
        share = 1 / (total - drawn)
        for hits in range(edge):
            moved[hits + 1] = alive[hits] * (size - hits) * share
        for hits in range(edge):
            alive[hits] += moved[hits] - moved[hits + 1]
        rising = point * (size - edge + 1) * share
        if tail + rising <= bound:
            p += moved[edge]
            tail += rising
            point *= (1 - (size - edge + 1) * share) * (drawn + 1) / (drawn + 2 - edge)
        elif edge == size:
            break
        else:
            alive[edge] = moved[edge]
            point = rising * (drawn + 1) / edge
            tail -= rising * (drawn + 1 - edge) / edge
            edge += 1
    return min(max(p, bound / (1 + 1e-9)), 1.0)
