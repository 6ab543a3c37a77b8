import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, ttest_rel
from sklearn.decomposition import PCA

from pancanet.errors import InputError
from pancanet.networks.trannet_nodes import select_nodes


def pairs(strong=2.0, faint=0.25, genes=400):
    """Twenty genes rise clearly, and all others a little: together those make a differential component."""
    rng = np.random.default_rng(0)
    names = [f"g{i:03}" for i in range(genes)]
    normal, tumor = (pd.DataFrame(rng.normal(8, 1, (30, genes)), columns=names) for _ in range(2))
    return normal, tumor + np.where(np.arange(genes) < 20, strong, faint)


def differential(normal, tumor):
    return false_discovery_control(ttest_rel(tumor, normal).pvalue) < 0.01


def test_nodes_equal_those_from_scipy_and_scikit_learn():
    normal, tumor = pairs()
    nodes = select_nodes(normal, tumor.iloc[::-1])
    genes = differential(normal, tumor)
    assert nodes.named("gene").to_list() == normal.columns[genes].to_list()
    scores = PCA(0.99).fit_transform(pd.concat([normal, tumor]).loc[:, ~genes])
    assert (nodes.tests["kind"] == "component").sum() == scores.shape[1]
    kept = np.flatnonzero(differential(scores[:30], scores[30:]))
    assert nodes.named("component").to_list() == [f"component:{i + 1}" for i in kept] != []
    assert abs(np.corrcoef(nodes.tumor["component:1"], scores[30:, 0])[0, 1]) == pytest.approx(1)
    assert (nodes.tests["difference"][nodes.named("component")] > 0).all()
    for tissue in (nodes.normal, nodes.tumor):
        np.testing.assert_allclose([tissue.mean() + 1, tissue.std(ddof=0)], 1)


def test_a_gene_must_be_complete_and_expressed_in_either_tissue():
    normal, tumor = pairs()
    normal["g000"] = normal["g001"] = tumor["g001"] = 0.0
    tumor.loc[3, "g002"] = np.nan
    nodes = select_nodes(normal, tumor)
    assert nodes.named("gene")[:2].to_list() == ["g000", "g003"]
    assert not nodes.tests.index.isin(["g001", "g002"]).any()
    assert (nodes.normal["g000"] == 0).all()


def test_centred_values_are_not_filtered_and_all_genes_may_be_differential():
    normal, tumor = pairs(genes=20)
    assert select_nodes(normal - 20, tumor - 20).normal.shape == (30, 20)


def test_messages_give_the_counts():
    with pytest.raises(InputError, match=r"0 of 400 expressed genes reach q < 0\.01 in 30 pairs"):
        select_nodes(*pairs(0, 0))
    with pytest.raises(InputError, match="None of the 400 genes"):
        select_nodes(*pairs(), expressed_above=1e6)
