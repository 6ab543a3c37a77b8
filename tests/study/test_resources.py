import numpy as np
import pandas as pd

from pancanet.data.cohort import write_matrix
from pancanet.study.resources import growing


class Inputs(list):
    size_mb = 0


def test_memory_follows_a_table_s_values_and_not_how_well_they_compress(tmp_path):
    values = np.random.default_rng(0).normal(size=(63, 2**14))
    (tmp_path / "folder").mkdir()
    for name, matrix in (("noise", values), ("folder/zeros", 0 * values)):
        write_matrix(pd.DataFrame(matrix).add_prefix("s", axis=0), tmp_path / f"{name}.parquet")
    for path in ("noise.parquet", "folder"):
        assert growing(100, 10)(Inputs([tmp_path / path]), 1) == 140
    assert growing(100, 10, 5)(Inputs([tmp_path / "noise.parquet", tmp_path / "folder"]), 2) == 2 * 200


def test_a_broken_table_is_left_for_its_job_to_report(tmp_path):
    (tmp_path / "broken.parquet").write_bytes(bytes(2**20))
    assert growing(100, 10)(Inputs([tmp_path / "broken.parquet"]), 1) == 110
