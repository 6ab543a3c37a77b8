from job import running

from pancanet.report.merge import merge_pages

with running() as job:
    merge_pages(job.input, job.output[0], "DysRegNet: the paper's figures")
