from job import running

from pancanet.analyses.netbid.network_pages import network_page
from pancanet.data.files import read_result
from pancanet.report.page import Page

with running() as job:
    page = Page(
        job.output[0], f"Network quality in {job.wildcards.cohort}", simulated=job.config["simulated"]
    )
    network_page(page, dict(zip(job.params.sets, map(read_result, job.input), strict=True)))
    page.save()
