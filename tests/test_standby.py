"""A job that is handed over behaves as if it had run by itself."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from pancanet.standby import FOLDER, Standby

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a standby"),
]

START = "import os, sys, time\nfrom pancanet.standby import hand_over\nhand_over()\n"


@pytest.fixture(scope="module")
def standby():
    standby = Standby()
    standby.start()
    folder = Path(os.environ.pop(FOLDER))
    wait_until(lambda: any(folder.iterdir()))
    yield folder
    standby.stop()
    assert not folder.exists()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def job(standby, folder, code, threads="1"):
    (folder / "job.py").write_text(START + code)
    environment = os.environ | {FOLDER: str(standby), "OMP_NUM_THREADS": threads, "WORD": "own"}
    streams = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([sys.executable, "job.py"], cwd=folder, env=environment, text=True, **streams)


def test_a_job_finds_the_libraries_loaded_and_its_own_surroundings(standby, tmp_path):
    code = "print('pandas' in sys.modules, os.getcwd(), os.environ['WORD']); sys.modules['pandas'] = None"
    process = job(standby, tmp_path, code)
    assert process.communicate() == (f"True {tmp_path} own\n", "") and process.returncode == 0
    assert job(standby, tmp_path, "import pandas").wait() == 0  # No job's changes reach the next.


@pytest.mark.parametrize("code", ["sys.exit(1)", "1 / 0", "os.kill(os.getpid(), 9)"])
def test_a_failure_reaches_the_workflow(standby, tmp_path, code):
    process = job(standby, tmp_path, code)
    assert ("ZeroDivisionError" in process.communicate()[1]) == (code == "1 / 0") and process.returncode == 1


def test_killing_the_job_ends_its_work(standby, tmp_path):
    process = job(standby, tmp_path, "print(os.getpid(), flush=True); time.sleep(600)")
    worker = int(process.stdout.readline())
    assert worker != process.pid
    process.kill()
    wait_until(lambda: not psutil.pid_exists(worker))


def test_a_job_does_its_own_work_while_no_standby_listens(tmp_path):
    assert job(tmp_path, tmp_path, "print('pandas' in sys.modules)").communicate()[0] == "False\n"


def test_libraries_follow_the_job_s_threads(standby, tmp_path):
    code = "import pyarrow; print(pyarrow.cpu_count())"
    assert [job(standby, tmp_path, code, threads).communicate()[0] for threads in "13"] == ["1\n", "3\n"]


def test_other_users_cannot_reach_it(standby):
    assert standby.stat().st_mode & 0o077 == 0


def test_a_cluster_s_job_is_not_handed_over(monkeypatch):
    monkeypatch.setenv(FOLDER, "that of the run that submitted it")
    Standby()
    assert FOLDER not in os.environ
