"""Ranks whose tests hold for any gene, however skewed it is and however many zeros it has."""

import numpy as np
import pandas as pd

from pancanet.data.normalise import ranked
from pancanet.stats.correlation import unit_rows
from pancanet.stats.tails import Floats, f_log_p


def centred_ranks(values: pd.DataFrame, groups: pd.Series | None = None) -> tuple[Floats, int]:
    """Samples × genes, such that the dot product of two genes is Spearman's correlation; and its degrees of freedom.

    Tied values share their mean rank and the gene is not scaled up again, so ties can only weaken a
    correlation. With `groups`, it is the mean of the correlations within them. Samples without a group form one.
    """
    codes = np.zeros(len(values), int) if groups is None else pd.factorize(groups)[0]
    ranks, freedom = np.zeros(values.shape), 0
    for code in np.unique(codes):
        members = codes == code
        size = int(members.sum())
        ranks[members] = (ranked(values[members]) - (size + 1) / 2) / np.sqrt(size * (size + 1) / 12)
        freedom += size - 1
    ranks /= np.sqrt(freedom)
    return ranks, freedom


def rank_association_log_p(values: pd.DataFrame, phenotype: pd.Series) -> Floats:
    """ln p of the F test of each gene's `centred_ranks` on a score's ranks, or on categories."""
    ranks, freedom = centred_ranks(values)
    if phenotype.dtype == "category":
        members = pd.get_dummies(phenotype.cat.remove_unused_categories()).to_numpy(np.float64)
        basis, terms = members / np.sqrt(members.sum(axis=0)), members.shape[1] - 1
    else:
        basis, terms = unit_rows(phenotype.rank().to_frame()).T, 1
    explained = np.square(basis.T @ ranks).sum(axis=0)
    residual = np.maximum(1 - explained, 1e-15) / (freedom - terms)
    return f_log_p(explained / terms / residual, terms, freedom - terms)
