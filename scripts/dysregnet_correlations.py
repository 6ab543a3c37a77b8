from job import running

from pancanet.analyses.dysregnet.fits import fit_cohort
from pancanet.analyses.dysregnet.patients import TITLES, Patients
from pancanet.analyses.dysregnet.summary import summarise
from pancanet.data.cohort import read_cohort
from pancanet.patients.calls import read_calls
from pancanet.report.page import Page

with running() as job:
    method, cohort = job.wildcards.method, read_cohort(job.input.cohort)
    patients = Patients(cohort.id, cohort.cancer, cohort.normals, cohort.tumors, covariates=None)
    runs = fit_cohort(method, patients, job.params.runs, job.params.settings)
    page = Page(job.output.page, f"{TITLES[method]} on {cohort.id}", simulated=job.config["simulated"])
    summarise(page, TITLES[method], read_calls(job.output.files[0]), runs)
    page.save()
