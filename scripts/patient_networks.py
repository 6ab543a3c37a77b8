from job import running

from pancanet.analyses.dysregnet.fits import fit_cohort, rank_regulators, save
from pancanet.data.cohort import read_clinical, read_cohort, write_matrix
from pancanet.data.io.files import read_result, write_table
from pancanet.errors import InputError
from pancanet.evaluate.purity import read_marks, with_purity
from pancanet.study.jobs.dysregnet import Fit, RankingFit

with running(Fit) as job:
    if not job.forms:
        raise InputError(f"The template '{job.template}' could not be downloaded. Try again, or use another.")
    cohort, clinical = read_cohort(job.cohort), read_clinical(job.clinical) if job.clinical else None
    for published, template in job.forms.items():
        patients, networks = fit_cohort(job.model, cohort, clinical, read_result(template), published)
        save(networks, job.files["published/" * published + "calls.parquet"])
        if isinstance(job, RankingFit) and not published:
            regulators, rewired_scores = rank_regulators(job.model, patients, networks, job.seed)
            write_table(with_purity(regulators, read_marks(job.purity)), job.regulators)
            write_matrix(rewired_scores, job.rewired_scores, few_values=True)
