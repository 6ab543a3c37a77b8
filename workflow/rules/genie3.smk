"""GENIE3, split into jobs by target, and the templates of the per-patient methods."""

from pancanet.study.jobs import genie3


TREES_PER_JOB = RULES.settings.genie3.trees / RULES.settings.genie3.jobs


rule genie3_forests:
    input:
        RULES.inputs(genie3.Forests),
    output:
        RULES.outputs(genie3.Forests),
    log:
        RULES.log(genie3.Forests),
    params:
        **RULES.params(genie3.Forests),
    threads: RULES.settings.genie3.threads
    priority: 5  # Else single threads keep it waiting, and all that follows it runs last, beside idle cores.
    resources:
        mem_mb=RULES.scaled(1000 + 1200 // RULES.settings.genie3.jobs, 10),
        runtime=RULES.scaled(15 + TREES_PER_JOB / 50, TREES_PER_JOB / 500),
    conda:
        RULES.environment
    script:
        "../../scripts/genie3_forests.py"


rule genie3_network:
    input:
        RULES.inputs(genie3.Genie3Network),
    output:
        RULES.outputs(genie3.Genie3Network),
    log:
        RULES.log(genie3.Genie3Network),
    params:
        **RULES.params(genie3.Genie3Network),
    priority: 5
    resources:
        mem_mb=RULES.scaled(1000, 12),
        runtime=RULES.scaled(5, 0.02),
    conda:
        RULES.environment
    script:
        "../../scripts/genie3_network.py"


rule genie3_page:
    input:
        RULES.inputs(genie3.Genie3Page),
    output:
        RULES.outputs(genie3.Genie3Page),
    log:
        RULES.log(genie3.Genie3Page),
    params:
        **RULES.params(genie3.Genie3Page),
    resources:
        mem_mb=RULES.scaled(1000, 14),
        runtime=RULES.scaled(5, 0.02),
    conda:
        RULES.environment
    script:
        "../../scripts/genie3_page.py"


rule shared_template:
    input:
        RULES.inputs(genie3.SharedTemplate),
    output:
        RULES.outputs(genie3.SharedTemplate),
    log:
        RULES.log(genie3.SharedTemplate),
    params:
        **RULES.params(genie3.SharedTemplate),
    priority: 5
    resources:
        mem_mb=RULES.scaled(2500, 0.5),
        runtime=RULES.scaled(10, 0.01),
    conda:
        RULES.environment
    script:
        "../../scripts/shared_template.py"


rule cut_template:
    input:
        RULES.inputs(genie3.CutTemplate),
    output:
        RULES.outputs(genie3.CutTemplate),
    log:
        RULES.log(genie3.CutTemplate),
    params:
        **RULES.params(genie3.CutTemplate),
    resources:
        mem_mb=RULES.scaled(800, 40),
        runtime=RULES.scaled(5, 0.1),
    conda:
        RULES.environment
    script:
        "../../scripts/cut_template.py"
