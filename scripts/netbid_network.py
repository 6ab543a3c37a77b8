from job import running

from pancanet.analyses.netbid.networks import consensus, network_matrix
from pancanet.data.cohort import read_clinical, read_cohort
from pancanet.data.files import read_result, write_table
from pancanet.data.genes import load_gene_map
from pancanet.data.references import read_reference
from pancanet.networks.aracne_problem import Settings

with running() as job:
    if job.input.prebuilt:
        gene_map = load_gene_map(job.input.gene_map, job.params.organism)
        default = published = read_reference("networks", job.input.prebuilt, gene_map)
    else:
        drivers = read_result(job.input.regulators)["gene"]
        cohort, clinical = read_cohort(job.input.cohort), read_clinical(job.input.clinical)
        values = network_matrix(cohort, clinical, drivers, job.params.plan)
        built = consensus(values, drivers, Settings(**job.params.aracne), job.threads)
        default, published = built.default, built.published
    write_table(default, job.output.default)
    write_table(published, job.output.published)
