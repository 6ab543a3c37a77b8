"""Small simulated inputs for the tests of the per-patient methods."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter


def samples(prefix, count, seed, noise=1.0, missing=0.0, genes=12):
    """Gaussian genes g0, g1 ..., each following the one before it."""
    rng = np.random.default_rng(seed)
    values = 8 + lfilter([1], [1, -0.6], rng.normal(0, noise, (count, genes)))
    values[:, ::3] *= -1
    values[rng.random(values.shape) < missing] = np.nan
    return pd.DataFrame(values, [f"{prefix}{i}" for i in range(count)], [f"g{i}" for i in range(genes)])


def chain(genes=12):
    names = [f"g{i}" for i in range(genes)]
    return pd.DataFrame({"regulator": names[:-1], "target": names[1:]})


def dense(result):
    """Samples × (regulator, target), 0 where not called."""
    edges = pd.MultiIndex.from_frame(result.edges[["regulator", "target"]])
    return pd.DataFrame(result.matrix.toarray(), result.samples, edges)
