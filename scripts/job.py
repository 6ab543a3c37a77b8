"""What every script runs inside: its log, and one plain message for bad input."""

import gc
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from resource import RUSAGE_SELF, getrusage
from typing import Any

from pancanet.data.sources import short_hash
from pancanet.errors import InputError

# Imports make many lasting objects, and collecting among them is a good part of a short job.
gc.set_threshold(100_000)


@contextmanager
def running() -> Iterator[Any]:
    """Snakemake's description of this job: `input`, `output`, `params`, `wildcards`, `threads`, `config`."""
    job = sys.modules["__main__"].snakemake
    with (
        Path(job.log[0]).open("w", buffering=1, encoding="utf-8") as log,
        redirect_stdout(log),
        redirect_stderr(log),
    ):
        try:
            yield job
        except InputError as error:
            _fail(job, str(error))
        except Exception as error:
            traceback.print_exc()
            _fail(job, f"{job.rule} failed unexpectedly ({error!r}). The details are in {job.log[0]}.")
        peak_mb = getrusage(RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"Finished in {time.process_time():.1f} CPU seconds and {peak_mb:.0f} MB.")
    gc.freeze()  # Spares the collection at exit.


def _fail(job: Any, message: str) -> None:
    """Leave the message where the workflow shows it last, from whichever node ran the job."""
    print(f"Error: {message}")
    errors = Path(job.config["errors"])
    errors.mkdir(parents=True, exist_ok=True)
    (errors / f"{short_hash(message)}.txt").write_text(message, encoding="utf-8")
    sys.exit(1)
