from job import running

from pancanet.data.clinical import join_clinical
from pancanet.data.cohort import read_cohort
from pancanet.data.files import write_table
from pancanet.data.genes import load_gene_map
from pancanet.data.mutations import join_mutations

with running() as job:
    samples = read_cohort(job.input.cohort).samples
    clinical = join_clinical(samples, [*job.input.samples, *job.input.clinical])
    mutations, sequenced = join_mutations(
        samples,
        next(iter(job.input.mutations), None),
        load_gene_map(job.input.gene_map, job.params.organism),
        job.input.gene_positions,
    )
    write_table(clinical.assign(sequenced=sequenced), job.output.clinical)
    write_table(mutations, job.output.mutations)
