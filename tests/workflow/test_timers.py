import subprocess
import sys

SNAKEFILE = """
import threading, time
from pancanet.study.timers import thin_out_timers

onstart:
    if config["thin"]:
        thin_out_timers()

rule all:
    input: "counted", "waiting"

rule waiting:
    output: touch("waiting")

rule count:
    input: expand("{number}.made", number=range(12))
    output: touch("counted")
    priority: 1
    run:
        time.sleep(3)
        print(sum(isinstance(thread, threading.Timer) for thread in threading.enumerate()))

rule make:
    output: touch("{number}.made")
    priority: 1
"""


def timers_after_twelve_jobs(folder, thin):
    folder.mkdir()
    (folder / "Snakefile").write_text(SNAKEFILE)
    command = [sys.executable, "-m", "snakemake", "-c1", "--force-use-threads", "--scheduler=greedy"]
    command += ["--config", f"thin={thin}"]
    return int(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)


def test_the_scheduler_s_timers_do_not_multiply(tmp_path):
    assert timers_after_twelve_jobs(tmp_path / "thinned", 1) <= 2
    assert timers_after_twelve_jobs(tmp_path / "left", 0) > 6, "Snakemake may no longer need study/timers.py"
