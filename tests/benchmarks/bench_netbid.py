"""Activity and differential activity, beside decoupler, on simulated data and one thread.

    python tests/benchmarks/bench_netbid.py [--peer-python PATH/bin/python] [--drivers 8000 --samples 1200]

Each tool runs in its own process, after a small call that compiles its kernels.
"""

import argparse
import os
import resource
import subprocess
import sys
import time

import numpy as np
import pandas as pd


def simulate(drivers, samples, genes, targets):
    rng = np.random.default_rng(0)
    names = np.array([f"G{gene}" for gene in range(genes)], object)
    sizes = rng.lognormal(np.log(targets) - 0.18, 0.6, drivers).astype(int).clip(5, genes // 2)
    edges = {
        "regulator": names[np.repeat(np.arange(drivers), sizes)],
        "target": names[np.concatenate([rng.choice(genes, size, replace=False) for size in sizes])],
        "weight": rng.uniform(0.05, 0.6, sizes.sum()),
        "sign": rng.choice([-1, 1], sizes.sum()),
    }
    expression = pd.DataFrame(rng.normal(6, 2, (samples, genes)), columns=names).add_prefix("S", axis=0)
    return expression, pd.DataFrame(edges)


def ours():
    from pancanet.patients.activity import activity
    from pancanet.stats.moderated_t import moderated_t

    def run(expression, network):
        scores = activity(expression, network)
        return moderated_t(scores[: len(scores) // 2], scores[len(scores) // 2 :])

    return run


def peer(method):
    """decoupler's activity alone: it is not charged for a differential test."""
    import decoupler

    options = {"waggr": {"fun": "wmean", "times": 0}}.get(method, {})
    return lambda expression, network: getattr(decoupler.mt, method)(expression, network, tmin=1, **options)


def measure(tool, shape):
    run = ours() if tool == "pancanet" else peer(tool)
    for size in ((20, 10, 200, 20), shape):
        expression, network = simulate(*size)
        if tool != "pancanet":
            network["weight"] *= network.pop("sign")
            network = network.rename(columns={"regulator": "source"})
        cpu, wall = time.process_time(), time.perf_counter()
        run(expression, network)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{tool:9} {len(network):,} edges  {cpu:7.3f} CPU s  {wall:7.3f} s  {peak:.2f} GB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-python", help="the Python of an environment with decoupler")
    parser.add_argument("--methods", nargs="+", default=["ulm", "zscore", "waggr"])
    parser.add_argument("--tool", help=argparse.SUPPRESS)
    defaults = {"drivers": 8000, "samples": 1200, "genes": 18000, "targets": 250}
    for name, default in defaults.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    given = parser.parse_args()
    if given.tool:
        measure(given.tool, [getattr(given, name) for name in defaults])
    else:
        one_thread = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"], "1")
        peers = [(given.peer_python, method) for method in given.methods if given.peer_python]
        for python, tool in [(sys.executable, "pancanet"), *peers]:
            command = [python, __file__, *sys.argv[1:], "--tool", tool]
            subprocess.run(command, check=True, env=os.environ | one_thread)
