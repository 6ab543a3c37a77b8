"""CPU time of the Cox screen beside lifelines, on random data: python tests/benchmarks/bench_cox.py"""

from time import process_time

import numpy as np
import pandas as pd
from lifelines import CoxPHFitter

from pancanet.evaluate.hazards import adjust, hazard_ratios

SAMPLED = 10

random = np.random.default_rng(0)
for patients, regulators in ((90, 2000), (500, 2000), (1100, 8000)):
    activities = pd.DataFrame(random.normal(size=(patients, regulators)))
    clinical = pd.DataFrame(
        {"age": random.normal(60, 10, patients), "stage": random.integers(1, 5, patients)}
    )
    outcome = pd.DataFrame(
        {"time": random.integers(1, 3000, patients), "event": random.random(patients) < 0.35}
    )
    start = process_time()
    hazard_ratios(activities, adjust(outcome, clinical, ["age", "stage"]))
    middle = process_time()
    for regulator in range(SAMPLED):
        CoxPHFitter().fit(outcome.join(clinical).assign(x=activities[regulator]), "time", "event")
    ours, theirs = middle - start, (process_time() - middle) / SAMPLED * regulators
    print(
        f"{patients} x {regulators}: {ours:.2f} s; lifelines {theirs:.0f} s, from {SAMPLED}; {theirs / ours:.0f}x"
    )
