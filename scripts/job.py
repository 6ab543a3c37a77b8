"""What every script runs inside: its threads, its log, its receipt, and one plain message for bad input."""

from pancanet.standby import hand_over, limit_threads

hand_over()  # Before any other import, all of which the standby has made already.

import atexit
import gc
import os
import signal
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from resource import RUSAGE_SELF, getrusage
from threading import Event
from typing import TypeVar

from pancanet.data.io.outdated import OutdatedWarning
from pancanet.errors import InputError
from pancanet.progress import NOTES, ProgressNote, showing_progress
from pancanet.study.job import Job
from pancanet.study.locks import job_in
from pancanet.study.receipts import receipted
from pancanet.system import ONE_BAR, system_fault

Kind = TypeVar("Kind", bound=Job)

# Imports make many lasting objects, and collecting among them is a good part of a short job.
gc.set_threshold(100_000)

limit_threads()

# A mark stays until the run ends, even on a file that was made again.
warnings.simplefilter("ignore", OutdatedWarning)

_SUCCEEDED = Event()


@atexit.register
def _leave() -> None:
    """The last handler to run. Tearing Python down takes time, and pyarrow's threads now and then abort it."""
    if _SUCCEEDED.is_set():
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)


# Said before the script's imports, which take much of a short job's time and memory.
if snakemake := getattr(sys.modules["__main__"], "snakemake", None):
    _job = snakemake.params.job()
    _job.folders.errors.mkdir(parents=True, exist_ok=True)
    RUNNING = _job.folders.running_note(_job.rule, str(_job.name))
    RUNNING.write_bytes(b"")
    if ONE_BAR in os.environ:
        NOTES.append(ProgressNote(RUNNING))
    # A KeyboardInterrupt can leave a lock taken, and the job's threads would then wait for ever.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def running(kind: type[Kind]) -> Iterator[Kind]:
    """The job's record, which is of this kind."""
    assert snakemake
    job = _job
    assert isinstance(job, kind)
    job.threads, message = snakemake.threads, RUNNING.with_suffix(".txt")
    message.unlink(missing_ok=True)  # An earlier attempt's.
    with (
        job_in(job.folders),
        Path(snakemake.log[0]).open("w", buffering=1, encoding="utf-8") as log,
        showing_progress(" ".join([job.rule, *job.name.wildcards]), log, NOTES[-1] if NOTES else sys.stderr),
        redirect_stdout(log),
        redirect_stderr(log),
    ):
        try:
            with receipted(job, snakemake.params.recipe):
                yield job
        except InputError as error:
            _fail(message.with_suffix(".input.txt"), str(error))
        except MemoryError:
            _fail(message, f"{job.rule} ran out of memory. Run fewer jobs at once, or give it more.")
        except Exception as error:
            traceback.print_exc()
            unexpected = f"{job.rule} failed unexpectedly ({error!r}). The details are in {log.name}."
            _fail(message, system_fault(error) or unexpected)
        finally:
            RUNNING.unlink(missing_ok=True)
        peak_mb = getrusage(RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"Finished in {time.process_time():.1f} CPU seconds and {peak_mb:.0f} MB.")
    _SUCCEEDED.set()


def _fail(file: Path, message: str) -> None:
    """Leave the message where the workflow shows it last, from whichever node ran the job."""
    print(f"Error: {message}")
    file.write_text(message, encoding="utf-8")
    sys.exit(1)
