"""TranNet: from adjacent normal tissue to the tumour."""

from pancanet.study.jobs import trannet


rule trannet_network:
    input:
        RULES.inputs(trannet.Fit),
    output:
        RULES.outputs(trannet.Fit),
    log:
        RULES.log(trannet.Fit),
    params:
        **RULES.params(trannet.Fit),
    threads: RULES.settings.trannet.threads
    resources:
        mem_mb=RULES.scaled(1200, 22),
        runtime=RULES.scaled(10, 0.05),
    conda:
        RULES.environment
    script:
        "../../scripts/trannet_network.py"


rule trannet_control:
    input:
        RULES.inputs(trannet.Control),
    output:
        RULES.outputs(trannet.Control),
    log:
        RULES.log(trannet.Control),
    params:
        **RULES.params(trannet.Control),
    threads: RULES.settings.trannet.threads
    resources:
        mem_mb=RULES.scaled(1200, 15),
        runtime=RULES.scaled(15, 0.2),
    conda:
        RULES.environment
    script:
        "../../scripts/trannet_control.py"


rule trannet_folds:
    input:
        RULES.inputs(trannet.Folds),
    output:
        RULES.outputs(trannet.Folds),
    log:
        RULES.log(trannet.Folds),
    params:
        **RULES.params(trannet.Folds),
    resources:
        mem_mb=RULES.scaled(1200, 40, at_most=8000),
        runtime=RULES.scaled(15, 2 / RULES.settings.trannet.leave_one_out.jobs),
    conda:
        RULES.environment
    script:
        "../../scripts/trannet_folds.py"


rule trannet_page:
    input:
        RULES.inputs(trannet.TrannetPage),
    output:
        RULES.outputs(trannet.TrannetPage),
    log:
        RULES.log(trannet.TrannetPage),
    params:
        **RULES.params(trannet.TrannetPage),
    resources:
        mem_mb=RULES.scaled(1500, 20),
        runtime=RULES.scaled(5, 0.2),
    conda:
        RULES.environment
    script:
        "../../scripts/trannet_page.py"


rule trannet_null:
    input:
        RULES.inputs(trannet.Null),
    output:
        RULES.outputs(trannet.Null),
    log:
        RULES.log(trannet.Null),
    params:
        **RULES.params(trannet.Null),
    threads: RULES.settings.trannet.threads
    resources:
        mem_mb=RULES.scaled(1500, 20),
        runtime=RULES.scaled(15, 0.2),
    conda:
        RULES.environment
    script:
        "../../scripts/trannet_null.py"


rule trannet_figures:
    input:
        RULES.inputs(trannet.Figures),
    output:
        RULES.outputs(trannet.Figures),
    log:
        RULES.log(trannet.Figures),
    params:
        **RULES.params(trannet.Figures),
    resources:
        mem_mb=RULES.scaled(1200, 0, 10),
        runtime=RULES.scaled(10, 0.02),
    conda:
        RULES.environment
    script:
        "../../scripts/trannet_figures.py"
