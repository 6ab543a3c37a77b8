from job import running

from pancanet.data.simulate.transcripts import write_transcripts

with running() as job:
    write_transcripts(job.output[0], job.params.seed)
