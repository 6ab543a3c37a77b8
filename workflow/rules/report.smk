"""The pages' figures, the report, and the targets that lead to it."""

from pancanet.study.jobs.report import Draw, FindFigure, WriteReport, paper_figures


# Waits for the jobs that decide what else is to run: downloads, the cohorts' checks, and inputs that may have changed.
checkpoint gate:
    input:
        RULES.behind_gate(),
    output:
        touch(RULES.gate),
    localrule: True


rule draw:
    input:
        RULES.inputs(Draw),
    output:
        report(
            RULES.outputs(Draw)[0],
            patterns=["{figure}.png"],
            caption="../report/figure.rst",
            category=lambda wildcards: Draw.section(wildcards.page)[0],
            subcategory=lambda wildcards: Draw.section(wildcards.page)[1],
            labels={"figure": "{figure}"},
        ),
    log:
        RULES.log(Draw),
    params:
        **RULES.params(Draw),
    resources:
        mem_mb=RULES.scaled(800, 10),
        runtime=RULES.scaled(5, 0.05),
    conda:
        RULES.environment
    script:
        "../../scripts/draw.py"


rule write_report:
    input:
        RULES.inputs(WriteReport),
    output:
        [
            report(path, "../report/scorecard.rst", "Scorecard") if path.endswith(".tsv") else path
            for path in RULES.outputs(WriteReport)
        ],
    log:
        RULES.log(WriteReport),
    params:
        **RULES.params(WriteReport),
    localrule: True
    resources:
        mem_mb=1000,
        runtime=10,
    conda:
        RULES.environment
    script:
        "../../scripts/write_report.py"


for name in RULES.run.targets:

    rule:
        name:
            name
        input:
            RULES.target(name),
        localrule: True


for figure in paper_figures():

    rule:
        name:
            figure
        input:
            RULES.inputs(FindFigure, target=figure),
        log:
            RULES.log(FindFigure, target=figure),
        params:
            **RULES.params(FindFigure, target=figure),
        localrule: True
        resources:
            mem_mb=400,
            runtime=1,
        conda:
            RULES.environment
        script:
            "../../scripts/find_figure.py"
