import json
from pathlib import Path

from job import running

from pancanet.data.download import download
from pancanet.data.sources import Source

with running() as job:
    mirror = job.params.mirror and Path(job.params.mirror)
    record = download(Source(**job.params.source), Path(job.output.file), mirror)
    Path(job.output.record).write_text(json.dumps(record, indent=1))
