from job import running

from pancanet.analyses.inpherno.panel import all_candidates, normalised, pooled
from pancanet.data.cohort import write_matrix
from pancanet.data.io.files import read_result, write_table
from pancanet.study.jobs.inpherno import Candidates

with running(Candidates) as job:
    panel = normalised(pooled(job.cohorts, job.healthy), job.threads)
    write_matrix(panel, job.pooled, few_values=True)
    regulators = read_result(job.regulators)["gene"]
    write_table(all_candidates(panel, regulators, job.limits, job.threads), job.candidates)
