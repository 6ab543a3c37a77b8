from job import running

from pancanet.analyses.dysregnet.fits import fit_cohort
from pancanet.analyses.dysregnet.patients import read_patients
from pancanet.data.files import write_table

with running() as job:
    settings = job.params.settings
    patients = read_patients(job.input.cohort, job.input.clinical, settings)
    write_table(fit_cohort("dysregnet", patients, job.params.runs, settings), job.output.runs)
