from job import running

from pancanet.data.cohort import read_cohort
from pancanet.data.files import write_table
from pancanet.evaluate.leave_one_out import leave_one_out
from pancanet.networks.trannet_nodes import select_nodes

with running() as job:
    settings = job.params.settings
    nodes = select_nodes(*read_cohort(job.input.cohort).pairs(), **job.params.nodes)
    errors = leave_one_out(
        nodes.normal,
        nodes.tumor,
        percents=sorted({*settings["percents"], settings["percent"]}),
        shuffled_percents=[settings["percent"]],
        folds=slice(int(job.wildcards.part), None, settings["jobs"]),
        seed=job.params.seed,
        threads=job.threads,
    )
    write_table(errors.by_patient, job.output.by_patient)
    write_table(errors.by_gene, job.output.by_gene)
