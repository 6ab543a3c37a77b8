import numpy as np
import pandas as pd
import pytest

import pancanet as pn
from pancanet.networks.aracne.consensus import merge
from pancanet.networks.aracne.problem import Problem, Settings, threshold
from pancanet.networks.aracne.resamples import resamples
from pancanet.networks.aracne.tally import read_tally, write_tally


def edge_set(table):
    return set(zip(table.iloc[:, 0], table.iloc[:, 1], strict=True))


@pytest.fixture(scope="module")
def planted():
    """Simulated, with ties: R0 raises G0, R1 lowers G1, G2 is R2 squared; the rest is noise."""
    random = np.random.default_rng(1)
    names = [f"R{i}" for i in range(8)] + [f"G{i}" for i in range(150)]
    data = pd.DataFrame(random.normal(size=(120, len(names))), columns=names)
    data = data.assign(G0=data.R0 + data.G0 / 2, G1=data.G1 / 2 - data.R1, G2=data.R2**2 + data.G2 / 5)
    return data.round(1), names[:8]


def test_default_form_drops_shuffled_edges_and_keeps_real_ones(shared):
    folder = shared / "oracles/sjaracne"
    expression = pd.read_csv(folder / "consensus.expression.tsv.gz", sep="\t", index_col=0).T
    regulators = (folder / "consensus.regulators.txt").read_text().split()
    problem = Problem(expression, regulators, Settings())
    real = merge(problem, resamples(problem))
    shuffled = pd.DataFrame(np.random.default_rng(0).permuted(expression, axis=0), columns=expression.columns)
    published = pn.aracne(shuffled, regulators, as_published=True)
    assert len(published) > 3000
    assert (published["q"] <= 0.05).sum() <= 20
    assert len(real.default) >= len(real.published) / 2


def test_finds_planted_edges_with_signs_and_without_monotony(planted):
    network = pn.aracne(*planted, bootstraps=30).set_index(["regulator", "target"])
    assert set(network.index[:3]) == {("R0", "G0"), ("R1", "G1"), ("R2", "G2")}
    assert len(network) <= 5
    assert (network["sign"]["R0", "G0"], network["sign"]["R1", "G1"]) == (1, -1)
    assert abs(network["spearman"]["R2", "G2"]) < 0.25
    assert (network["support"][:3] == 30).all()


def test_same_network_whatever_the_order_threads_or_jobs(planted, tmp_path):
    expression, regulators = planted
    whole = pn.aracne(expression, regulators, 20, True, seed=3)
    problem = Problem(expression.sample(frac=1, axis=1, random_state=0), regulators[::-1], Settings(20, 3))
    paths = [tmp_path / f"{job}.parquet" for job in range(3)]
    for job, path in enumerate(paths):
        write_tally(resamples(problem, job, 3, threads=2), path)
    split = merge(problem, map(read_tally, paths), threads=2)
    pd.testing.assert_frame_equal(split.published, whole, check_exact=True)
    assert split.edges_by_support[split.least_support - 1 :].sum() == len(whole)
    assert not pn.aracne(expression, regulators, 20, True, seed=4).equals(whole)
    with pytest.raises(pn.InputError, match="once each"):
        merge(problem, map(read_tally, paths[1:]))


def test_probes_of_one_gene_are_neither_joined_nor_intermediates(planted):
    expression, regulators = planted
    probes = expression.assign(twin=expression.R0 + expression.G9 / 4)
    apart = edge_set(pn.aracne(probes, [*regulators, "twin"], 0))
    together = edge_set(pn.aracne(probes, [*regulators, "twin"], 0, gene_of={"R0": "X", "twin": "X"}))
    assert apart - together == {("R0", "twin"), ("twin", "R0")}
    assert {("R0", "G0"), ("twin", "G0")} <= together
    assert not {("R0", "G0"), ("twin", "G0")} <= apart


def test_thresholds(planted):
    assert threshold(1e-7, 87) == pytest.approx(0.165419, abs=1e-6)
    problem = Problem(*planted, Settings(p_value=0.05, bonferroni=True))
    assert problem.threshold == threshold(0.05 / (8 * 157), 120)


@pytest.mark.parametrize("samples", [20, 200])
def test_shared_zeros_and_constants_make_no_edge(samples):
    random = np.random.default_rng(0)
    sparse = pd.DataFrame(random.poisson(0.05, (samples, 200))).add_prefix("g").assign(flat=1.0)
    with pytest.warns(UserWarning, match="no edge"):
        assert pn.aracne(sparse, ["flat", *sparse.columns[:20]], 30).empty
    assert not pn.mutual_information(sparse, ["flat"]).any(axis=None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bootstraps": 3}, "at least 5"),
        ({"bootstraps": 2.5}, "whole number"),
        ({"seed": -1}, "whole number"),
        ({"p_value": 0}, "above 0"),
        ({"p_value": 1e-300}, "No edge can pass"),
        ({"dpi_tolerance": 2}, "from 0 to 1"),
        ({"fdr": "low"}, "fdr is 'low'"),
        ({"bootstraps": 5}, "too few here"),
    ],
)
def test_bad_settings(planted, options, message):
    with pytest.raises(pn.InputError, match=message):
        pn.aracne(*planted, **options)


def test_bad_input(planted):
    expression, regulators = planted
    for data, message in [
        (expression[:10], "at least 20 samples"),
        (expression.assign(G5=np.nan), "G5"),
        (expression.drop(columns=regulators), "None of the 8 regulators"),
        (expression * 0, "vary between samples"),
    ]:
        with pytest.raises(pn.InputError, match=message):
            pn.aracne(data, regulators)
