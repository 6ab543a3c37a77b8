from job import running

from pancanet.analyses.colorectal.dataset import read_dataset
from pancanet.analyses.colorectal.network import probe_problem
from pancanet.data.io.files import read_result
from pancanet.networks.aracne.resamples import resamples
from pancanet.networks.aracne.tally import write_tally
from pancanet.study.job import part_numbers
from pancanet.study.jobs.colorectal import Bootstraps

with running(Bootstraps) as job:
    regulators = read_result(job.regulators)["gene"]
    problem = probe_problem(read_dataset(job.training), regulators, job.settings, job.seed)
    write_tally(resamples(problem, *part_numbers(job.part), job.threads), job.edges)
