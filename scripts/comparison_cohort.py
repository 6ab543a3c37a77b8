import pandas as pd
from job import running

from pancanet.analyses.comparisons.as_cohort import IN_NEITHER, compared_cohort
from pancanet.data.cohort import read_clinical, read_cohort, write_cohort
from pancanet.data.io.account import recording
from pancanet.data.io.files import read_result, write_table
from pancanet.study.jobs.cohorts import ComparisonCohort

with running(ComparisonCohort) as job, recording(job.account):
    whole = read_cohort(job.whole)
    cohort = compared_cohort(job.id, job.spec, whole, read_clinical(job.clinical), read_result(job.mutations))
    write_cohort(cohort, job.cohort)
    others = whole.samples.index.difference(cohort.samples.index)
    write_table(pd.DataFrame({"kind": "sample", "id": others, "reason": IN_NEITHER}), job.dropped)
