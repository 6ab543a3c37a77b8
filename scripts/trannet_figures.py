from job import running

from pancanet.analyses.trannet.claims import measure_claims, read_potentials
from pancanet.analyses.trannet.paper import paper_page, read_cohort_page
from pancanet.data.genes import load_gene_map
from pancanet.report.page import Page

with running() as job:
    cohorts = dict(zip(job.params.cancers, map(read_cohort_page, job.input.pages), strict=True))
    page = Page(job.output[0], "TranNet: the paper's figures and tables", simulated=job.config["simulated"])
    paper_page(page, cohorts, job.params.percent)
    if not page.simulated:
        gene_map = load_gene_map(job.input.gene_map, job.params.organism)
        theirs = read_potentials(job.input.potentials, gene_map) if job.input.potentials else None
        for cohort, cancer in job.params.cancers.items():
            measure_claims(page, cohort, cancer, cohorts[cohort], gene_map, theirs)
    page.save()
