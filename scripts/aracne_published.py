from job import running

from pancanet.analyses.methods.aracne import cohort_problem
from pancanet.data.cohort import read_cohort
from pancanet.data.io.files import read_result, write_table
from pancanet.networks.aracne.consensus import merge
from pancanet.networks.aracne.tally import read_tally
from pancanet.study.jobs.aracne import Published

with running(Published) as job:
    problem = cohort_problem(
        read_cohort(job.cohort), read_result(job.regulators)["gene"], job.settings, job.seed
    )
    write_table(merge(problem, map(read_tally, job.parts), job.threads).published, job.network)
