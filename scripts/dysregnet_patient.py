from job import running

from pancanet.analyses.dysregnet.barcodes import require_tumor
from pancanet.analyses.dysregnet.patient_page import patient_page
from pancanet.data.cohort import read_cohort
from pancanet.networks.network import read_network
from pancanet.patients.calls import read_calls
from pancanet.report.page import Page

with running() as job:
    cohort = read_cohort(job.input.cohort)
    sample = require_tumor(job.wildcards.barcode, cohort.samples, cohort.id)
    page = Page(job.output[0], f"DysRegNet on {sample}", simulated=job.config["simulated"])
    patient_page(page, read_calls(job.input.calls, sample), cohort, read_network(job.input.network))
    page.save()
