import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from pancanet.evaluate import prognostic
from pancanet.evaluate.hazards import adjust
from pancanet.patients.activity import measured_regulons


@pytest.mark.parametrize(("patients", "edges_at_once"), [(40, 1), (128, 900), (300, 10**7)])
def test_rewired_scores_equal_a_plain_product_however_the_work_is_cut(patients, edges_at_once, monkeypatch):
    monkeypatch.setattr(prognostic, "_EDGES_AT_ONCE", edges_at_once)
    random = np.random.default_rng(0)
    tumors = pd.DataFrame(random.normal(size=(patients, 60))).add_prefix("g")
    ends = {"regulator": random.choice(list("ABCDE"), 200), "target": random.choice(tumors.columns, 200)}
    network = pd.DataFrame(ends).assign(weight=random.random(200), sign=random.choice([-1, 1], 200))
    outcome = pd.DataFrame(
        {"time": random.exponential(size=patients), "event": random.integers(2, size=patients)}
    )
    regulons, adjustment = measured_regulons(network, tumors.columns), adjust(outcome, pd.DataFrame(), [])
    found = prognostic.rewired_scores(tumors, regulons, adjustment, seed=5)

    values = tumors.T.sub(tumors.T.mean()).div(tumors.T.std())
    parts = values.sub(values.mean(axis=1), axis=0).to_numpy() @ prognostic.score_parts(adjustment)
    weights, dealer = regulons.weights, np.random.default_rng(5)
    assert len(found) == 1 + prognostic.REWIRINGS
    for row, scores in enumerate(found):
        targets = dealer.permutation(weights.indices) if row else weights.indices
        sums = csr_array((weights.data, targets, weights.indptr), weights.shape) @ parts
        assert scores == pytest.approx(sums[:, 0] / np.linalg.norm(sums[:, 1:], axis=1), abs=1e-4)
