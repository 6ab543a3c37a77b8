import numpy as np
import pandas as pd
import pytest
from scipy import stats

from pancanet.evaluate.associations import (
    logistic_mutation_fit,
    methylation_association,
    mutation_association,
    mutation_links,
    shuffled_methylation,
)

SAMPLES, TARGETS = [f"s{i}" for i in range(60)], [f"g{i:02}" for i in range(40)]
ALIKE = pd.Series(1, SAMPLES)


def scores_and_methylation(seed=0):
    rng = np.random.default_rng(seed)
    scores = pd.DataFrame(rng.binomial(4, 0.3, (60, 40)) / 4, SAMPLES, TARGETS)
    return scores, pd.DataFrame(rng.normal(0.4, 0.05, (60, 40)), SAMPLES, TARGETS)


def test_methylation_finds_planted_targets_as_scipy_does():
    scores, methylation = scores_and_methylation()
    methylation[["g03", "g07"]] += 0.3 * scores[["g03", "g07"]]
    methylation.loc[:"s9", "g03"], scores["g09"] = np.nan, 0.0
    found = methylation_association(scores, methylation.iloc[::-1, :30], ALIKE, as_published=True)
    assert set(found.local.index[:2]) == {"g03", "g07"} and (len(found.local), found.tested) == (29, 30)
    expected = stats.linregress(scores["g03"][10:], methylation["g03"][10:])
    assert found.local.loc["g03", ["slope", "p"]].tolist() == pytest.approx(
        [expected.slope, expected.pvalue], rel=1e-9, abs=0
    )
    assert found.overall.z > 3 and found.overall.rows == 60 * 30 - 10
    default = methylation_association(scores, methylation, ALIKE)
    rho = stats.spearmanr(scores["g03"][10:], methylation["g03"][10:]).statistic
    assert default.local.loc["g03", "slope"] == pytest.approx(expected.slope) and default.overall_p < 0.01
    assert default.local.loc["g03", "p"] == pytest.approx(2 * stats.norm.sf(rho * 49**0.5), rel=0.05)


def test_what_only_follows_a_tumours_total_calls_or_mutations_is_no_link():
    rng = np.random.default_rng(0)
    load = rng.beta(1, 3, (300, 1))
    scores, methylation = (pd.DataFrame(rng.binomial(8, load, (300, 200)) / 8) for _ in range(2))
    sample, gene = np.nonzero(rng.random((300, 200)) < load)
    mutations, edges = pd.DataFrame({"sample": sample, "gene": gene}), pd.DataFrame({"regulator": range(200)})
    edges["target"] = edges["regulator"]
    for test, other in (
        (methylation_association, [methylation, scores.sum(axis=1)]),
        (mutation_association, [edges, mutations]),
    ):
        published, default = test(scores, *other, as_published=True), test(scores, *other)
        assert published.summary()["share"] > 0.9 and published.overall.z > 10
        assert default.summary()["significant"] == 0 and default.overall_p > 0.01


def test_scores_of_few_patients_go_with_nothing_by_chance():
    rng = np.random.default_rng(0)
    samples, targets = pd.Index([f"s{i}" for i in range(400)]), [f"g{i}" for i in range(2000)]
    scores = pd.DataFrame(rng.binomial(3, 0.002, (400, 2000)) / 3, samples, targets)
    methylation = pd.DataFrame(rng.beta(0.3, 6, scores.shape), samples, targets)
    edges = pd.DataFrame({"regulator": "A", "target": targets})
    mutations = pd.DataFrame({"sample": samples[:8], "gene": "A"})
    for test, other in (
        (methylation_association, [methylation, pd.Series(1, samples)]),
        (mutation_association, [edges, mutations]),
    ):
        assert test(scores, *other, as_published=True).summary()["significant"] > 10
        assert test(scores, *other).summary()["significant"] == 0


def test_shuffling_patients_keeps_what_their_targets_share():
    scores, methylation = scores_and_methylation()
    first, second = np.random.default_rng(1).normal(size=(2, 60, 1))
    spread = shuffled_methylation(scores + first, methylation + second, 40).groupby("shuffled")["z"].std()
    assert 0.6 < spread["each target"] < 1.4 and spread["whole patients"] > 4


def test_mutation_compares_patients_with_any_mutated_regulator():
    scores, _ = scores_and_methylation()
    edges = pd.DataFrame({"regulator": ["A"] * 10 + ["rare"] * 30 + ["B"], "target": [*TARGETS, "g00"]})
    hits = [(s, "A") for s in [*SAMPLES[:10], "s0", "other"]] + [(s, "B") for s in SAMPLES[8:15]]
    mutations = pd.DataFrame(hits + [(s, "rare") for s in SAMPLES[:6]], columns=["sample", "gene"])
    scores.iloc[:15, :10] += 0.5
    found = mutation_association(scores, edges, mutations, as_published=True)
    assert mutation_association(scores, edges, mutations).local["q"].max() < 0.01
    assert sorted(found.local.index) == TARGETS[:10]
    assert found.local.loc["g00", ["most_mutated_regulator", "mutated"]].tolist() == ["A", 15]
    assert found.local.loc["g00", "p"] == pytest.approx(
        stats.mannwhitneyu(scores["g00"][:15], scores["g00"][15:]).pvalue
    )
    assert found.overall.z > 4 and logistic_mutation_fit(scores, edges, mutations).z > 4
    assert mutation_association(scores, edges, mutations[:0]) is None


def test_no_shared_patient_is_no_result():
    scores, methylation = scores_and_methylation()
    assert methylation_association(scores, methylation.add_prefix("x", axis=0), ALIKE) is None


def test_the_shuffles_of_the_mutation_test_count_what_whole_reruns_would():
    scores, _ = scores_and_methylation()
    scores.iloc[:15, :10] += 0.5
    scores.iloc[::7, 3], scores["g05"] = np.nan, 0.0
    edges = pd.DataFrame({"regulator": ["A"] * 20 + ["B"] * 20, "target": TARGETS})
    mutations = pd.DataFrame({"sample": [*SAMPLES[:15], *SAMPLES[20:30]], "gene": ["A"] * 15 + ["B"] * 10})
    orders = [np.roll(np.arange(len(scores)), shift) for shift in (0, 3, 20, -20)]
    reruns = (
        mutation_association(scores.iloc[order].set_axis(scores.index), edges, mutations, as_published=True)
        for order in orders
    )
    counts = list(mutation_links(scores, edges, mutations, orders))
    assert counts == [found.summary()["significant"] for found in reruns] and len(set(counts)) > 1
