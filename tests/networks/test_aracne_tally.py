import numpy as np
import pandas as pd
import pytest

from pancanet.networks.aracne import tally
from pancanet.networks.aracne.tally import Tally, added_up, read_tally, write_tally


def resample(number, size):
    random = np.random.default_rng(number)
    edges = np.sort(random.choice(500, size, replace=False)) * 2**25
    information = random.uniform(0.03, 2, size).astype(np.float32).astype(float)
    return Tally([number], [size], edges, np.ones(size, np.uint16), information)


@pytest.mark.parametrize("at_once", [1, 10**6])
def test_stored_parts_add_up_exactly_as_all_resamples_do(at_once, tmp_path, monkeypatch):
    monkeypatch.setattr(tally, "EDGES_AT_ONCE", at_once)
    sizes = [0, 0, 300, 20, 0, 450, 1, 200]
    found = [resample(number, size) for number, size in enumerate(sizes)]
    paths = [tmp_path / f"{job}.parquet" for job in range(3)]
    for path, share in zip(paths, (found[:2], found[2:7], found[7:]), strict=True):
        write_tally(share, path)
    total = added_up(map(read_tally, paths))
    by_edge = pd.concat(pd.Series(one.information, one.edges) for one in found[2:] if len(one.edges)).groupby(
        level=0
    )
    assert (total.resamples, total.sizes) == (list(range(8)), sizes)
    assert dict(zip(total.edges, total.support, strict=True)) == by_edge.size().to_dict()
    assert total.information.tolist() == by_edge.sum().tolist()
