from pathlib import Path

from job import running

from pancanet.data.simulate.geo import simulate_geo

with running() as job:
    simulate_geo(Path(job.output[0]).parent, seed=job.params.seed)
