"""Downloads and simulations."""

from pancanet.study.jobs import sources


rule download_file:
    input:
        RULES.inputs(sources.Download),
    output:
        RULES.outputs(sources.Download),
    log:
        RULES.log(sources.Download),
    params:
        **RULES.params(sources.Download),
    localrule: True
    resources:
        mem_mb=400,
        runtime=240,
    conda:
        RULES.environment
    script:
        "../../scripts/download_file.py"


rule build_reference:
    input:
        RULES.inputs(sources.BuildReference),
    output:
        RULES.outputs(sources.BuildReference),
    log:
        RULES.log(sources.BuildReference),
    params:
        **RULES.params(sources.BuildReference),
    localrule: True
    resources:
        mem_mb=1500,
        runtime=120,
    conda:
        RULES.environment
    script:
        "../../scripts/build_reference.py"


rule fetch_encode:
    input:
        RULES.inputs(sources.FetchPeaks),
    output:
        RULES.outputs(sources.FetchPeaks),
    log:
        RULES.log(sources.FetchPeaks),
    params:
        **RULES.params(sources.FetchPeaks),
    localrule: True
    resources:
        mem_mb=RULES.scaled(400, 15),
        runtime=RULES.scaled(30, 10),
    conda:
        RULES.environment
    script:
        "../../scripts/fetch_encode.py"


rule download:
    input:
        RULES.inputs(sources.DownloadAll),
    localrule: True


rule check_sources:
    input:
        RULES.inputs(sources.CheckSources),
    log:
        RULES.log(sources.CheckSources),
    params:
        **RULES.params(sources.CheckSources),
    localrule: True
    resources:
        mem_mb=1000,
        runtime=10,
    conda:
        RULES.environment
    script:
        "../../scripts/check_sources.py"


for kind in sources.simulations(RULES.run.whole):

    rule:
        name:
            kind.rule
        input:
            RULES.inputs(kind),
        output:
            RULES.outputs(kind),
        log:
            RULES.log(kind),
        params:
            **RULES.params(kind),
        resources:
            mem_mb=RULES.scaled(800),
            runtime=5,
        conda:
            RULES.environment
        script:
            "../../scripts/{params.job.record.script}.py"
