import numpy as np
import pandas as pd
from sklearn.decomposition import PCA

from pancanet.evaluate.quality import outliers, principal_components, sample_correlation

RNG = np.random.default_rng(0)
EXPRESSION = pd.DataFrame(3 * RNG.normal(size=300) + RNG.normal(size=(40, 300)))


def test_components_match_scikit_learn():
    scores, shares = principal_components(EXPRESSION)
    slow = PCA(2, svd_solver="full")
    np.testing.assert_allclose(scores.abs(), np.abs(slow.fit_transform(EXPRESSION)), atol=1e-8)
    np.testing.assert_allclose(shares, slow.explained_variance_ratio_)


def test_a_spoilt_sample_is_the_only_outlier():
    spoilt = EXPRESSION.copy()
    spoilt.loc[7] += 2 * RNG.normal(size=300)
    found = outliers(sample_correlation(spoilt), pd.Series(["tumor", "normal"] * 20))
    assert found.index[found["outlier"]].tolist() == [7]
