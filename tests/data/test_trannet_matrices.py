import numpy as np
import pandas as pd
import pytest
from scipy.stats import zscore

from pancanet.data.genes import load_gene_map
from pancanet.data.providers.trannet import read_matrices
from pancanet.errors import InputError

PATIENTS = [f"TCGA-DD-A1E{letter}" for letter in "GABCDE"]
NORMAL, TUMOR = (
    pd.DataFrame(zscore(values), PATIENTS, ["TP53", "AARS", "PC3"])
    for values in np.random.default_rng(0).normal(size=(2, 6, 3))
)


def read(tmp_path, table):
    table.to_csv(path := tmp_path / "LIHC-DEG-DATA.csv.zip")
    return read_matrices(path, load_gene_map())


@pytest.mark.parametrize("labelled", [True, False])
def test_the_first_half_is_normal_and_the_second_its_tumours(tmp_path, labelled):
    normal, tumor = read(tmp_path, pd.concat([NORMAL, TUMOR], ignore_index=not labelled))
    assert list(normal) == list(tumor) == ["AARS1", "TP53", "component:3"]
    np.testing.assert_allclose([normal["TP53"], tumor["component:3"]], [NORMAL["TP53"], TUMOR["PC3"]])
    assert normal.index.equals(tumor.index)


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        (pd.concat([NORMAL, TUMOR]).T, "are not z-scores"),
        (pd.concat([NORMAL, TUMOR]).iloc[1:], "are not z-scores"),
        (pd.concat([NORMAL, TUMOR + 1]), "are not z-scores"),
        (pd.concat([NORMAL, TUMOR.iloc[::-1]]), "same patients in one order"),
        (pd.concat([NORMAL, TUMOR]).assign(kind="text"), "TCGA-DD-A1EG has 'text' under 'kind'"),
        (pd.concat([NORMAL, TUMOR]).assign(TP53=np.inf), "'inf' under 'TP53'"),
    ],
)
def test_another_layout_is_refused(tmp_path, table, problem):
    with pytest.raises(InputError, match=problem):
        read(tmp_path, table)


def test_a_separator_at_the_end_of_each_line_adds_no_node(tmp_path):
    normal, _ = read(tmp_path, pd.concat([NORMAL, TUMOR]).assign(**{"": ""}).rename(columns={"PC3": "pc3"}))
    assert list(normal) == ["AARS1", "TP53", "component:3"]
