from job import running

from pancanet.analyses.methods.aracne import cohort_problem
from pancanet.data.cohort import read_cohort
from pancanet.data.io.files import read_result
from pancanet.networks.aracne.resamples import resamples
from pancanet.networks.aracne.screen import read_screen
from pancanet.networks.aracne.tally import write_tally
from pancanet.study.job import part_numbers
from pancanet.study.jobs.aracne import Bootstraps

with running(Bootstraps) as job:
    problem = cohort_problem(
        read_cohort(job.cohort), read_result(job.regulators)["gene"], job.settings, job.seed
    )
    screen = read_screen(job.screen) if job.screen else None
    write_tally(resamples(problem, *part_numbers(job.part), job.threads, screen), job.edges)
