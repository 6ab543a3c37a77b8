from pathlib import Path

from job import running

from pancanet.analyses.inpherno.figures import describe_recovery, paper_figures
from pancanet.analyses.inpherno.results import Result, Results
from pancanet.data.cohort import read_clinical
from pancanet.data.files import read_result
from pancanet.report.page import Page

with running() as job:
    page = Page(job.output[0], "InPheRNo: phenotype-relevant networks", simulated=job.config["simulated"])
    cancers, tissues = (
        {
            name: Result(
                Path(about["folder"]), about["cancer"], read_clinical(about["clinical"]), about["tissue"]
            )
            for name, about in cohorts.items()
        }
        for cohorts in (job.params.cancers, job.params.tissues)
    )
    results = Results(cancers, tissues, page)
    paper_figures(results, job.params.references, job.params.settings, job.params.seed)
    if job.input.truth:
        describe_recovery(
            results, read_result(job.params.truth["network"]), read_result(job.params.truth["roles"])
        )
    page.save()
