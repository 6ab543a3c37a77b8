"""The default tests of regulators, on simulated modules of co-expressed genes."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_ind
from statsmodels.duration.hazard_regression import PHReg

from pancanet.evaluate.chip import chip_overlap, specific_overlap
from pancanet.evaluate.enrichment import GeneSets
from pancanet.evaluate.hazards import adjust
from pancanet.evaluate.master_regulators import master_regulators
from pancanet.evaluate.master_tests import Contrast, RandomSplits, contrast_masters, normal_scores
from pancanet.evaluate.prognostic import prognostic_regulators
from pancanet.evaluate.tested_sets import regulon_sets, signature_sets
from pancanet.patients.activity import measured_regulons
from pancanet.stats.cox import cox_residuals, score_test
from pancanet.stats.multiple import benjamini_hochberg

GENES = pd.Index([f"G{i:04}" for i in range(1200)])
SIGNS = np.resize([1, 1, -1], 1200)
NETWORK = pd.DataFrame(
    {"regulator": np.repeat([f"R{i}" for i in range(60)], 20), "target": GENES, "weight": 1.0, "sign": SIGNS}
)
LIBRARY = NETWORK.query("sign > 0").rename(columns={"regulator": "term", "target": "gene"})
SETS = {"modules": GeneSets(LIBRARY, GENES)}
IS_CASE = np.arange(120) < 40


def expression(activities, seed=0):
    noise = np.random.default_rng([seed, 1]).normal(size=(len(activities), len(GENES)))
    return pd.DataFrame(activities.repeat(20, axis=1) * SIGNS + noise, columns=GENES)


def contrast(seed, shifts=()):
    activities = np.random.default_rng(seed).normal(size=(120, 60))
    activities[IS_CASE, : len(shifts)] += shifts
    values = expression(activities, seed)
    t = pd.Series(ttest_ind(values[IS_CASE], values[~IS_CASE]).statistic, GENES)
    return Contrast(normal_scores(values), IS_CASE, t[t.abs().nlargest(60).index].to_frame("difference"))


def passed(table, column=None):
    rows = table[table["q"] < 0.05]
    return dict(zip(rows.index if column is None else rows[column], rows["direction"], strict=True))


@pytest.mark.slow
def test_random_splits_fool_fishers_test_alone():
    splits = [contrast(seed) for seed in range(20)]
    assert (
        sum(master_regulators(NETWORK, one.signature.index, GENES)["q"].min() < 0.05 for one in splits) > 15
    )
    assert sum(bool(passed(contrast_masters(NETWORK, one))) for one in splits) <= 2
    assert sum(bool(passed(signature_sets(one, SETS))) for one in splits) <= 2
    null = RandomSplits(NETWORK, splits[0].scores, 60)
    assert sum(bool(passed(null.masters(one.signature["difference"]))) for one in splits) <= 2


def test_planted_regulators_pass_with_their_directions():
    planted = contrast(0, [2, -2])
    table = contrast_masters(NETWORK, planted)
    assert passed(table) == passed(signature_sets(planted, SETS)[:2], "term") == {"R0": "up", "R1": "down"}
    assert table["score"]["R1"] < 0 < table["score"]["R0"]


def test_a_regulons_shift_is_students_t_of_its_mean():
    planted = contrast(0, [1])
    mean = planted.scores[GENES[:20]] @ SIGNS[:20]
    t = planted.shifts(measured_regulons(NETWORK[:20], GENES), GENES)["statistic"]["R0"]
    assert t == pytest.approx(ttest_ind(mean[IS_CASE], mean[~IS_CASE]).statistic)


def test_a_signature_of_one_regulon_beats_random_splits():
    signature = pd.Series(-SIGNS[:20], GENES[:20])
    assert passed(RandomSplits(NETWORK, contrast(0).scores, 20).masters(signature)) == {"R0": "down"}


def test_no_target_in_the_signature_gives_an_empty_table():
    planted = contrast(0, [3, 3, 3])
    assert contrast_masters(NETWORK[~NETWORK["target"].isin(planted.signature.index)], planted).empty


def test_a_set_that_every_regulator_targets_is_particular_to_none():
    common = pd.concat(NETWORK[:20].assign(regulator=name) for name in NETWORK["regulator"].unique())
    network = pd.concat([common, NETWORK[20:]], ignore_index=True)
    table = regulon_sets(network, ["R1"], SETS).set_index("term")
    assert table["fisher_p"]["R0"] < 1e-9
    assert list(table.index[table["q"] < 0.05]) == ["R1"]


def test_bound_genes_must_single_out_their_own_regulator():
    """Every second regulon is of a kind of gene that any factor binds."""
    open_genes = GENES[np.arange(1200) // 20 % 2 == 0]
    bound = {"R0": open_genes, "R2": open_genes, "R1": GENES[20:40]}
    chip = pd.concat(
        pd.DataFrame({"experiment": "e", "regulator": name, "target": bound[name]}) for name in bound
    )
    assert (chip_overlap(NETWORK, chip, GENES)["q"] < 0.05).all()
    assert list(specific_overlap(NETWORK, chip).query("q < 0.05")["regulator"]) == ["R1"]


def test_the_score_test_equals_statsmodels_with_covariates_and_ties():
    random = np.random.default_rng(0)
    covariates, event = random.normal(size=(80, 2)), random.random(80) < 0.7
    feature = covariates[:, 0] + random.normal(size=80)
    time = random.exponential(np.exp(-feature / 2)).round(1) + 0.1
    at = np.r_[0, PHReg(time, covariates, event, ties="efron").fit().params]
    model = PHReg(time, np.column_stack([feature, covariates]), event, ties="efron")
    expected = model.score(at)[0] * np.sqrt(np.linalg.inv(-model.hessian(at))[0, 0])
    residuals, root = score_test(covariates, time, event.astype(int))
    assert feature @ residuals / np.linalg.norm(feature @ root) == pytest.approx(expected, rel=1e-5)
    assert cox_residuals(covariates, time, event.astype(int)) == pytest.approx(residuals)


def screen(values, risk):
    time = np.random.default_rng(1).exponential(np.exp(-risk))
    adjustment = adjust(pd.DataFrame({"time": time, "event": 1}), pd.DataFrame(), [])
    return prognostic_regulators(NETWORK, values, adjustment, 5)


def test_planted_prognostic_regulators_pass():
    activities = np.random.default_rng(0).normal(size=(200, 60))
    table = screen(expression(activities), activities[:, 0] - activities[:, 1])
    assert passed(table) == {"R0": "higher risk", "R1": "lower risk"}


def test_a_prognostic_programme_of_all_genes_belongs_to_no_regulator():
    random = np.random.default_rng(0)
    programme = random.normal(size=200)
    values = expression(np.zeros((200, 60))) + np.outer(programme, random.normal(size=1200))
    table = screen(values, programme)
    assert (benjamini_hochberg(table["cox_p"]) < 0.05).sum() > 30
    assert not passed(table)
