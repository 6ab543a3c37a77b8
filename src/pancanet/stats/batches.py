"""Finding and removing batch effects, without touching what the compared groups explain."""

import numpy as np
import pandas as pd

from pancanet.errors import InputError, some
from pancanet.stats.multiple import benjamini_hochberg
from pancanet.stats.tails import Floats, f_log_p


def batch_effects(
    expression: pd.DataFrame, batches: pd.Series, groups: pd.Series | None = None
) -> pd.DataFrame:
    """For each gene, the `share` of its variance within groups that batches explain, with `p` and `q`."""
    kept, batch = _designs(expression.index, batches, groups)
    values = expression.to_numpy(np.float64)
    before, after = (
        ((values - design @ (np.linalg.pinv(design) @ values)) ** 2).sum(axis=0)
        for design in (kept, np.hstack([kept, batch]))
    )
    varies = before > 1e-20 * (values**2).sum(axis=0)
    share = np.clip(1 - after / np.where(varies, before, 1), 0, 1 - 1e-15) * varies
    between, within = max(batch.shape[1], 1), len(values) - kept.shape[1] - batch.shape[1]
    p = np.exp(f_log_p(share / (1 - share) * within / between, between, within))
    return pd.DataFrame({"share": share, "p": p, "q": benjamini_hochberg(p)}, expression.columns)


def remove_batches(
    expression: pd.DataFrame, batches: pd.Series, groups: pd.Series | None = None
) -> pd.DataFrame:
    """Subtract each batch's offset, fitted together with the groups, as limma's removeBatchEffect does."""
    kept, batch = _designs(expression.index, batches, groups)
    offsets = np.linalg.pinv(np.hstack([kept, batch]))[kept.shape[1] :] @ expression.to_numpy(np.float64)
    return expression - batch @ offsets


def _designs(samples: pd.Index, batches: pd.Series, groups: pd.Series | None) -> tuple[Floats, Floats]:
    """The groups' indicators, and the batches' contrasts, which sum to zero."""
    labels = batches.reindex(samples)
    if labels.isna().any():
        raise InputError(f"{some(samples[labels.isna()])} have no {batches.name or 'batch'}. Fill it in.")
    named = np.zeros(len(samples)) if groups is None else pd.factorize(groups.reindex(samples))[0]
    kept, indicators = (pd.get_dummies(column).to_numpy(np.float64) for column in (named, labels.astype(str)))
    batch = indicators[:, :-1] - indicators[:, -1:]
    columns = kept.shape[1] + batch.shape[1]
    if np.linalg.matrix_rank(np.hstack([kept, batch])) < columns or columns >= len(samples):
        raise InputError(
            f"The batches ({some(labels.unique())}) cannot be told from the compared groups, so removing "
            "them would remove the difference too. Use batches that hold samples of more than one group."
        )
    return kept, batch
