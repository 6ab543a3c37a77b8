from job import running

from pancanet.analyses.stage.claims import PAPER_CANCER, compare_methods, measure_claims
from pancanet.analyses.stage.progression import PAPER_NAMES, describe
from pancanet.analyses.stage.reading import read_progression
from pancanet.patients.calls import read_calls
from pancanet.report.page import Page

with running() as job:
    study = read_progression(job.input, job.params.settings, job.params.seed)
    page = Page(job.output[0], f"Stage in {study.cohort}, as published", simulated=job.config["simulated"])
    page.heading(f"Early and advanced stages in {study.cohort}")
    describe(page, study, "calls as published", PAPER_NAMES)
    found = compare_methods(page, study, {name: read_calls(path) for name, path in job.params.rivals.items()})
    if job.params.cancer == PAPER_CANCER:
        measure_claims(page, study, found)
    page.save()
