"""Add up a finished run by rule, and compare each job with the memory and time that it declared."""

import argparse
import re
from pathlib import Path

import pandas as pd
from bench import print_header, print_row

from pancanet.analyses.costs import finished_jobs

OTHERS = "The other rules"
JOB = re.compile(r"^ +log: results/\S+?/logs/(\S+)\.log\n(?: +.*\n)*? +resources: (.*)", re.MULTILINE)


def declared(logs):
    """By job, its resources in the last of Snakemake's logs that ran it."""
    jobs = {
        name: dict(re.findall(r"(\w+)=(\d+)", asked))
        for log in logs
        for name, asked in JOB.findall(log.read_text())
    }
    return pd.DataFrame.from_dict(jobs, orient="index")[["mem_mb", "runtime"]].astype(float)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("results", type=Path)
parser.add_argument("logs", type=Path, nargs="+", help=".snakemake/log/*")
arguments = parser.parse_args()

jobs = finished_jobs(arguments.results).join(declared(arguments.logs), on="name")
long = jobs.groupby("rule")["seconds"].transform("sum") >= 120
rules = jobs.groupby(("`" + jobs["rule"] + "`").where(long, OTHERS))
print_header("Rule", "Jobs", "CPU minutes", "Longest job, s", "Peak GB")
for rule, own in [
    *sorted(rules, key=lambda rule: (rule[0] == OTHERS, -rule[1]["seconds"].sum())),
    ("**All**", jobs),
]:
    minutes, longest = own["seconds"].sum() / 60, own["seconds"].max()
    print_row(rule, len(own), f"{minutes:.1f}", f"{longest:.0f}", f"{own['mb'].max() / 1024:.1f}")

shares = jobs.assign(memory=jobs["mb"] / jobs["mem_mb"], time=jobs["seconds"] / 60 / jobs["runtime"])
print("\nThe largest share of its declared resources that a job used:")
print(shares.groupby("rule")[["memory", "time", "mem_mb"]].max().sort_values("memory").round(2).to_string())
