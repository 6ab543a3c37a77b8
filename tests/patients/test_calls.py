import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from pancanet.patients.calls import PatientNetworks, read_calls, write_calls


@pytest.fixture
def networks():
    edges = pd.DataFrame({"regulator": ["A", "A", "NA"], "target": ["X", "Y", "X"], "sign": [1, -1, 1]})
    scores = csr_array(np.array([[-5, 0, -6], [0, 0, 0], [-4, 0, 0]], np.float32))
    samples = pd.Index(["p1", "p2", "007"], name="sample")
    return PatientNetworks(scores, edges, samples, {"007": ["Y"]}, {"n1": 2}, ["a note"])


def test_calls_name_their_sample_and_edge(networks):
    assert networks.calls.to_numpy().tolist() == [
        ["p1", "A", "X", -5],
        ["p1", "NA", "X", -6],
        ["007", "A", "X", -4],
    ]


def test_scores_count_only_tested_edges(networks):
    assert networks.regulator_scores().to_dict("list") == {"A": [0.5, 0, 1], "NA": [1, 0, 0]}
    np.testing.assert_array_equal(networks.target_scores(), [[1, 0], [0, 0], [0.5, np.nan]])


def test_network_weighs_edges_by_their_share_of_patients(networks):
    assert networks.network().to_numpy().tolist() == [
        ["A", "X", 2 / 3, 1, 2, 4.5],
        ["NA", "X", 1 / 3, 1, 1, 6],
    ]


def test_files_keep_samples_without_calls(networks, tmp_path):
    write_calls(networks, tmp_path / "calls.parquet")
    back = read_calls(tmp_path / "calls.parquet")
    pd.testing.assert_frame_equal(back.calls, networks.calls)
    assert back.sizes().to_dict() == {"p1": 2, "p2": 0, "007": 1}
    assert (back.missing, back.held_out, back.notes) == ({"007": ["Y"]}, {"n1": 2}, ["a note"])
    assert pd.read_parquet(tmp_path / "calls.parquet")["target"].tolist() == ["X", "X", "X"]


@pytest.mark.parametrize(("sample", "scores"), [("007", [-4, 0, 0]), ("p2", [0, 0, 0])])
def test_one_sample_is_read_alone(networks, tmp_path, sample, scores):
    write_calls(networks, tmp_path / "calls.parquet")
    assert read_calls(tmp_path / "calls.parquet", sample).matrix.toarray().tolist() == [scores]


def test_calls_that_were_stored_sample_by_sample_are_read_alike(networks, tmp_path):
    write_calls(networks, tmp_path / "calls.parquet")
    networks.calls.assign(edge=networks.matrix.indices).to_parquet(
        tmp_path / "calls.parquet", row_group_size=1
    )
    pd.testing.assert_frame_equal(read_calls(tmp_path / "calls.parquet").calls, networks.calls)
