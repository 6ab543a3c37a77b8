from job import running

from pancanet.data.files import write_table
from pancanet.data.genes import load_gene_map
from pancanet.data.references import read_reference

with running() as job:
    gene_map = load_gene_map(job.input.gene_map, job.params.organism)
    write_table(
        read_reference(job.wildcards.kind, job.input.file, gene_map, job.params.organism), job.output[0]
    )
