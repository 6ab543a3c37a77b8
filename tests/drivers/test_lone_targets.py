import numpy as np
import pandas as pd
import pytest

from pancanet.drivers.refine import refine_regulons


def test_rounding_does_not_decide_the_weight_of_a_lone_target():
    """It has no rest of a regulon to follow. The samples' order changes only the rounding."""
    values = np.random.default_rng(0).normal(size=(1500, 400))
    values[:, 40:120] -= 2 * np.tile(values[:, :40], 2)
    tumors = pd.DataFrame(values).add_prefix("g")
    prior = pd.DataFrame({"regulator": tumors.columns[:40], "target": tumors.columns[40:80]})
    first, second = (
        prior.merge(refine_regulons(prior.assign(weight=1.0, sign=1), [reference]))["weight"].to_numpy()
        for reference in (tumors, tumors[::-1])
    )
    assert len(first) == 40 and first == pytest.approx(second, abs=1e-3)
