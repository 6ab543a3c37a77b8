from job import running

from pancanet.analyses.methods.aracne import cohort_problem
from pancanet.data.cohort import read_cohort
from pancanet.data.io.files import read_result, write_table
from pancanet.errors import InputError
from pancanet.networks.aracne.consensus import merge
from pancanet.networks.aracne.screen import read_screen
from pancanet.networks.aracne.tally import read_tally
from pancanet.study.jobs.aracne import Consensus

with running(Consensus) as job:
    cohort = read_cohort(job.cohort)
    problem = cohort_problem(cohort, read_result(job.regulators)["gene"], job.settings, job.seed)
    screen = read_screen(job.screen) if job.screen else None
    consensus = merge(problem, map(read_tally, job.parts), job.threads, screen)
    if consensus.default.empty:
        raise InputError(f"Cohort {cohort.id}, '{job.set}': {consensus.why_empty}")
    write_table(consensus.default, job.default)
    write_table(consensus.published[["regulator", "target", "weight", "sign", "support"]], job.untested)
    write_table(consensus.edges_by_support.to_frame(), job.support)
