import numpy as np
import pandas as pd
import pytest

from pancanet.evaluate.random_regulons import _draws, group_z, random_regulon_z, share_as_extreme
from pancanet.patients.activity import METHODS, activity, measured_regulons
from pancanet.stats.groups import anova, student_t


def shifted(regulators):
    """Most genes differ between the groups, and every regulon is random."""
    rng = np.random.default_rng(0)
    values = pd.DataFrame(rng.normal(size=(40, 300))).add_prefix("g")
    values[:15] += rng.normal(size=300)
    edges = [
        (f"R{i}", f"g{g}") for i in range(regulators) for g in rng.choice(330, 5 + i % 30, replace=False)
    ]
    network = pd.DataFrame(edges, columns=["regulator", "target"])
    network = network.assign(weight=rng.uniform(0.1, 0.5, len(edges)), sign=rng.choice([-1, 1], len(edges)))
    return values, pd.Series(["a"] * 15 + ["b"] * 25, dtype="category"), network


@pytest.mark.parametrize("method", METHODS)
def test_equals_the_activity_of_each_drawn_regulon(method):
    values, groups, network = shifted(6)
    null = random_regulon_z(values, groups, network, measured_regulons(network, values.columns), method, 7)
    genes, weights = next(_draws(network, values.columns, null.index[-1], 7, 0))
    for size, z in null.iterrows():
        drawn = {"target": values.columns[genes[:, :size].ravel()], "weight": weights[:, :size].ravel()}
        scores = activity(
            values, pd.DataFrame(drawn).assign(regulator=np.arange(7).repeat(size), sign=1), method
        )
        np.testing.assert_allclose(z, student_t(scores[:15], scores[15:]).z, atol=1e-7)


def test_three_groups_give_the_f_test():
    values, _, _ = shifted(1)
    groups = pd.Series(list("abc") * 13 + ["a"], dtype="category")
    np.testing.assert_allclose(group_z(values.to_numpy().T, groups), anova(values, groups).z)


def test_random_regulons_pass_the_t_test_but_not_this_one():
    values, groups, network = shifted(900)
    regulons = measured_regulons(network, values.columns)
    z = group_z(activity(values, network).to_numpy().T, groups)
    null = random_regulon_z(values, groups, network, regulons, draws=450)
    assert (np.abs(z) > 1.96).mean() > 0.4
    assert (share_as_extreme(z, null.loc[regulons.sizes].to_numpy()) <= 0.05).mean() == pytest.approx(
        0.05, abs=0.025
    )
