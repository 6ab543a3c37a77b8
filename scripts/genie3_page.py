from job import running

from pancanet.analyses.genie3.page import describe
from pancanet.data.cohort import read_cohort
from pancanet.networks.network import read_network
from pancanet.report.page import Page

with running() as job:
    cohort = read_cohort(job.input.cohort)
    page = Page(job.output[0], f"GENIE3 network of {cohort.id}", simulated=job.config["simulated"])
    describe(page, cohort, read_network(job.input.network), job.params.min_controls)
    page.save()
