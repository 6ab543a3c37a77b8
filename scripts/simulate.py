from job import running

from pancanet.data.simulate.files import write_simulation

with running() as job:
    write_simulation(job.output, job.params.seed)
