import os
import sys

from snakemake.utils import min_version

from pancanet.study.rules import Rules
from pancanet.system import PLAIN_ENDINGS

min_version("9.27")

# Each rule's files and settings are those of its class in pancanet.study.jobs.
RULES = Rules(
    config,
    sys.argv[1:],
    ancient,
    directory,
    lambda number: checkpoints.gate.get(number=number),
    str(workflow.basedir),
)
config["simulated"] = RULES.run.whole.study.simulated  # For the captions of `snakemake --report`.

if PLAIN_ENDINGS in os.environ:
    # Ctrl+C also ends the `cat`, and with it the traceback of a job whose Python was still starting.
    shell.prefix("set -euo pipefail; exec 2> >(cat >&2); ")


report: "workflow/report/workflow.rst"


include: "workflow/rules/sources.smk"
include: "workflow/rules/cohorts.smk"
include: "workflow/rules/drivers.smk"
include: "workflow/rules/atlas.smk"
include: "workflow/rules/networks.smk"
include: "workflow/rules/aracne.smk"
include: "workflow/rules/netbid.smk"
include: "workflow/rules/inpherno.smk"
include: "workflow/rules/genie3.smk"
include: "workflow/rules/dysregnet.smk"
include: "workflow/rules/stage.smk"
include: "workflow/rules/trannet.smk"
include: "workflow/rules/colorectal.smk"
include: "workflow/rules/leaderboard.smk"
include: "workflow/rules/report.smk"


RULES.refuse_prefix(rules.gate.output[0])


rule all:
    input:
        RULES.target("all"),
    default_target: True
    localrule: True


onstart:
    RULES.run.start_jobs(log)
