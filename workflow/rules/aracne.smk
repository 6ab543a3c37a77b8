"""ARACNe for any set of regulators, split into jobs by bootstrap."""

from pancanet.study.jobs import aracne


rule aracne_screen:
    input:
        RULES.inputs(aracne.Screen),
    output:
        RULES.outputs(aracne.Screen),
    log:
        RULES.log(aracne.Screen),
    params:
        **RULES.params(aracne.Screen),
    threads: RULES.settings.aracne.threads
    resources:
        mem_mb=RULES.scaled(1500, 10),
        runtime=RULES.scaled(10, 0.05),
    conda:
        RULES.environment
    script:
        "../../scripts/aracne_screen.py"


rule aracne_bootstraps:
    input:
        RULES.inputs(aracne.Bootstraps),
    output:
        RULES.outputs(aracne.Bootstraps),
    log:
        RULES.log(aracne.Bootstraps),
    params:
        **RULES.params(aracne.Bootstraps),
    threads: RULES.settings.aracne.threads
    resources:
        mem_mb=RULES.scaled(1500, 10),
        runtime=RULES.scaled(10 + RULES.settings.aracne.bootstraps_per_job / 2, RULES.settings.aracne.bootstraps_per_job / 30),
    conda:
        RULES.environment
    script:
        "../../scripts/aracne_bootstraps.py"


rule aracne_consensus:
    input:
        RULES.inputs(aracne.Consensus),
    output:
        RULES.outputs(aracne.Consensus),
    log:
        RULES.log(aracne.Consensus),
    params:
        **RULES.params(aracne.Consensus),
    resources:
        mem_mb=RULES.scaled(2500, 5),
        runtime=RULES.scaled(10, 0.05),
    conda:
        RULES.environment
    script:
        "../../scripts/aracne_consensus.py"


rule aracne_published_bootstraps:
    input:
        RULES.inputs(aracne.PublishedBootstraps),
    output:
        RULES.outputs(aracne.PublishedBootstraps),
    log:
        RULES.log(aracne.PublishedBootstraps),
    params:
        **RULES.params(aracne.PublishedBootstraps),
    threads: RULES.settings.aracne.threads
    resources:
        mem_mb=RULES.scaled(1500, 10),
        runtime=RULES.scaled(10 + RULES.settings.aracne.bootstraps_per_job / 2, RULES.settings.aracne.bootstraps_per_job / 30),
    conda:
        RULES.environment
    script:
        "../../scripts/aracne_published_bootstraps.py"


rule aracne_published:
    input:
        RULES.inputs(aracne.Published),
    output:
        RULES.outputs(aracne.Published),
    log:
        RULES.log(aracne.Published),
    params:
        **RULES.params(aracne.Published),
    resources:
        mem_mb=RULES.scaled(2500, 5),
        runtime=RULES.scaled(10, 0.05),
    conda:
        RULES.environment
    script:
        "../../scripts/aracne_published.py"


rule aracne_default_network:
    input:
        RULES.inputs(aracne.DefaultNetwork),
    output:
        RULES.outputs(aracne.DefaultNetwork),
    log:
        RULES.log(aracne.DefaultNetwork),
    params:
        **RULES.params(aracne.DefaultNetwork),
    localrule: True
    resources:
        mem_mb=400,
        runtime=5,
    conda:
        RULES.environment
    script:
        "../../scripts/aracne_default_network.py"


rule aracne_page:
    input:
        RULES.inputs(aracne.AracnePage),
    output:
        RULES.outputs(aracne.AracnePage),
    log:
        RULES.log(aracne.AracnePage),
    params:
        **RULES.params(aracne.AracnePage),
    resources:
        mem_mb=RULES.scaled(800, 18),
        runtime=RULES.scaled(5, 0.02),
    conda:
        RULES.environment
    script:
        "../../scripts/aracne_page.py"
