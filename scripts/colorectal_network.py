from job import running

from pancanet.analyses.colorectal.dataset import read_dataset
from pancanet.analyses.colorectal.network import merge_to_genes, probe_problem
from pancanet.data.io.files import read_result, write_table
from pancanet.networks.aracne.consensus import merge
from pancanet.networks.aracne.tally import read_tally
from pancanet.study.jobs.colorectal import Consensus

with running(Consensus) as job:
    training = read_dataset(job.training)
    problem = probe_problem(training, read_result(job.regulators)["gene"], job.settings, job.seed)
    consensus = merge(problem, map(read_tally, job.parts), job.threads)
    write_table(merge_to_genes(consensus.default, training.gene_of), job.default)
    write_table(merge_to_genes(consensus.published, training.gene_of), job.published)
