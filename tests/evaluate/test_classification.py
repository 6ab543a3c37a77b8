import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from pancanet.errors import InputError
from pancanet.evaluate.classification import (
    GRID,
    Machine,
    auc,
    fold_aucs,
    nested_cross_validation,
    svm_scores,
)

FEATURES = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 12)))
LABELS = FEATURES[0] + FEATURES[1] > 0


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_scores_equal_scikit_learn(kernel):
    values, labels = FEATURES.to_numpy(), LABELS.to_numpy()
    model = make_pipeline(StandardScaler(), SVC(kernel=kernel, C=2)).fit(values[:60], labels[:60])
    ours = svm_scores(values[:60], labels[:60], values[60:], [Machine(kernel, 2)], scale=True)[0]
    np.testing.assert_allclose(ours, model.decision_function(values[60:]), atol=1e-2)
    assert auc(labels[60:], ours) == pytest.approx(roc_auc_score(labels[60:], ours))


def test_finds_signal_and_none_in_noise():
    assert fold_aucs(nested_cross_validation(FEATURES, LABELS, GRID[::4])).mean() > 0.8
    noise = pd.DataFrame(np.random.default_rng(1).normal(size=(80, 300)))
    assert fold_aucs(nested_cross_validation(noise, LABELS, GRID[::4])).mean() < 0.7


def test_filter_sees_training_samples_only():
    seen = []
    nested_cross_validation(FEATURES, LABELS, GRID[:2], keep=lambda x: seen.append(len(x)) or x.std(0) > 0)
    assert max(seen) == 64


def test_small_class_is_refused():
    with pytest.raises(InputError, match="smaller has 3"):
        nested_cross_validation(FEATURES, pd.Series(FEATURES.index < 3))


def test_a_cubic_machine_on_one_skewed_feature_stops(monkeypatch):
    random, steps, fit = np.random.default_rng(0), [], SVC.fit
    feature, labels = random.standard_t(2, (200, 1)), random.random(200) < 0.3
    monkeypatch.setattr(SVC, "fit", lambda svc, *data: steps.append(fit(svc, *data).n_iter_[0]) or svc)
    assert np.isfinite(svm_scores(feature, labels, feature, [Machine("poly", 10)], scale=True)).all()
    assert steps == [300 * 200]
