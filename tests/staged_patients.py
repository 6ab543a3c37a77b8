"""Simulated calls in which TF0's edges follow stage, TF1's follow age, and stage follows age."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from pancanet.patients.calls import PatientNetworks


def staged_patients(count=200, seed=0, prefix="s"):
    random = np.random.default_rng(seed)
    samples = pd.Index([f"{prefix}{number}" for number in range(count)], name="sample")
    age = random.integers(20, 80, count)
    advanced = random.random(count) < np.where(age > 50, 0.8, 0.15)
    edges = pd.DataFrame({"regulator": [f"TF{edge // 10}" for edge in range(200)]})
    edges = edges.assign(target=[f"G{edge}" for edge in range(200)], sign=random.choice([-1, 1], 200))
    rates = np.full((count, 200), 0.1)
    rates[advanced, :10], rates[age > 50, 10:20] = 0.6, 0.6
    matrix = csr_array((random.random(rates.shape) < rates) * np.float32(-5))
    groups = pd.DataFrame({"advanced": advanced, "age": age}, samples)
    return PatientNetworks(matrix, edges, samples), groups
