"""How a cohort's samples relate to each other, and which stand apart."""

import numpy as np
import pandas as pd
from scipy.linalg import eigh

VARIABLE_GENES = 2000
OUTLIER_DEVIATIONS = 4.0
_SD_PER_MAD = 1.4826


def principal_components(expression: pd.DataFrame, count: int = 2) -> tuple[pd.DataFrame, np.ndarray]:
    """The samples' scores on the most variable genes, and each component's share of their variance."""
    chosen = expression[expression.var().nlargest(VARIABLE_GENES).index]
    centred = (chosen - chosen.mean()).fillna(0).to_numpy()
    gram = centred @ centred.T
    variances, vectors = eigh(gram, subset_by_index=[len(gram) - count, len(gram) - 1])
    scores = (vectors * np.sqrt(variances.clip(0)))[:, ::-1]
    scores *= np.sign(scores[np.abs(scores).argmax(axis=0), range(count)])
    names = [f"PC{number}" for number in range(1, count + 1)]
    return pd.DataFrame(scores, expression.index, names), variances[::-1] / np.trace(gram)


def sample_correlation(expression: pd.DataFrame) -> pd.DataFrame:
    filled = expression.to_numpy()
    filled = np.where(np.isnan(filled), np.nanmean(filled, axis=0), filled)
    return pd.DataFrame(np.corrcoef(filled), expression.index, expression.index)


def outliers(correlation: pd.DataFrame, conditions: pd.Series) -> pd.DataFrame:
    """Each sample's median correlation with the others of its condition, and whether that is far too low."""
    same = conditions.to_numpy()[:, None] == conditions.to_numpy()
    np.fill_diagonal(same, False)
    typical = correlation.where(same).median(axis=1)
    deviation = typical - typical.groupby(conditions).transform("median")
    robust_z = deviation / (_SD_PER_MAD * deviation.abs().groupby(conditions).transform("median"))
    return pd.DataFrame(
        {"correlation": typical, "robust_z": robust_z, "outlier": robust_z < -OUTLIER_DEVIATIONS}
    )
