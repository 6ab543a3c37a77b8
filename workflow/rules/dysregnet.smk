"""A network for each patient by DysRegNet, SSN and LIONESS, and the paper that compares them."""

from pancanet.study.jobs import dysregnet


rule dysregnet_fit:
    input:
        RULES.inputs(dysregnet.DysregnetFit),
    output:
        RULES.outputs(dysregnet.DysregnetFit),
    log:
        RULES.log(dysregnet.DysregnetFit),
    params:
        **RULES.params(dysregnet.DysregnetFit),
    resources:
        mem_mb=RULES.scaled(1200, 16),
        runtime=RULES.scaled(5, 0.05),
    conda:
        RULES.environment
    script:
        "../../scripts/patient_networks.py"


rule dysregnet_template:
    input:
        RULES.inputs(dysregnet.DysregnetTemplate),
    output:
        RULES.outputs(dysregnet.DysregnetTemplate),
    log:
        RULES.log(dysregnet.DysregnetTemplate),
    params:
        **RULES.params(dysregnet.DysregnetTemplate),
    resources:
        mem_mb=RULES.scaled(1200, 16),
        runtime=RULES.scaled(5, 0.05),
    conda:
        RULES.environment
    script:
        "../../scripts/patient_networks.py"


rule correlation_networks:
    input:
        RULES.inputs(dysregnet.CorrelationFit),
    output:
        RULES.outputs(dysregnet.CorrelationFit),
    log:
        RULES.log(dysregnet.CorrelationFit),
    params:
        **RULES.params(dysregnet.CorrelationFit),
    resources:
        mem_mb=RULES.scaled(1200, 20),
        runtime=RULES.scaled(5, 0.05),
    conda:
        RULES.environment
    script:
        "../../scripts/patient_networks.py"


rule correlation_template:
    input:
        RULES.inputs(dysregnet.CorrelationTemplate),
    output:
        RULES.outputs(dysregnet.CorrelationTemplate),
    log:
        RULES.log(dysregnet.CorrelationTemplate),
    params:
        **RULES.params(dysregnet.CorrelationTemplate),
    resources:
        mem_mb=RULES.scaled(1200, 20),
        runtime=RULES.scaled(5, 0.05),
    conda:
        RULES.environment
    script:
        "../../scripts/patient_networks.py"


rule dysregnet_page:
    input:
        RULES.inputs(dysregnet.DysregnetPage),
    output:
        RULES.outputs(dysregnet.DysregnetPage),
    log:
        RULES.log(dysregnet.DysregnetPage),
    params:
        **RULES.params(dysregnet.DysregnetPage),
    resources:
        mem_mb=RULES.scaled(1200, 8),
        runtime=RULES.scaled(5, 0.03),
    conda:
        RULES.environment
    script:
        "../../scripts/dysregnet_page.py"


rule correlation_networks_page:
    input:
        RULES.inputs(dysregnet.CorrelationPage),
    output:
        RULES.outputs(dysregnet.CorrelationPage),
    log:
        RULES.log(dysregnet.CorrelationPage),
    params:
        **RULES.params(dysregnet.CorrelationPage),
    resources:
        mem_mb=RULES.scaled(1200, 8),
        runtime=RULES.scaled(5, 0.03),
    conda:
        RULES.environment
    script:
        "../../scripts/correlation_networks_page.py"


rule dysregnet_patient:
    input:
        RULES.inputs(dysregnet.PatientPage),
    output:
        RULES.outputs(dysregnet.PatientPage),
    log:
        RULES.log(dysregnet.PatientPage),
    params:
        **RULES.params(dysregnet.PatientPage),
    resources:
        mem_mb=RULES.scaled(700, 14),
        runtime=RULES.scaled(10, 0.01),
    conda:
        RULES.environment
    script:
        "../../scripts/dysregnet_patient.py"


# Without an output it runs every time, so the page is named even when it is up to date.
rule patient:
    input:
        RULES.inputs(dysregnet.FindPatient),
    log:
        RULES.log(dysregnet.FindPatient),
    params:
        **RULES.params(dysregnet.FindPatient),
    localrule: True
    resources:
        mem_mb=400,
        runtime=1,
    conda:
        RULES.environment
    script:
        "../../scripts/patient.py"


rule dysregnet_comparison:
    input:
        RULES.inputs(dysregnet.CompareMethods),
    output:
        RULES.outputs(dysregnet.CompareMethods),
    log:
        RULES.log(dysregnet.CompareMethods),
    params:
        **RULES.params(dysregnet.CompareMethods),
    priority: 5
    resources:
        mem_mb=RULES.scaled(3000, 2.5, 8),
        runtime=RULES.scaled(30, 0.1),
    conda:
        RULES.environment
    script:
        "../../scripts/dysregnet_comparison.py"


rule dysregnet_figures:
    input:
        RULES.inputs(dysregnet.PaperFigures),
    output:
        RULES.outputs(dysregnet.PaperFigures),
    log:
        RULES.log(dysregnet.PaperFigures),
    params:
        **RULES.params(dysregnet.PaperFigures),
    localrule: True
    resources:
        mem_mb=400,
        runtime=5,
    conda:
        RULES.environment
    script:
        "../../scripts/dysregnet_figures.py"
