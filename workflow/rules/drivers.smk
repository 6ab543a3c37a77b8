"""The ranked regulators of every comparison."""

from pancanet.study.jobs import drivers


rule read_regulons:
    input:
        RULES.inputs(drivers.ReadPrior),
    output:
        RULES.outputs(drivers.ReadPrior),
    log:
        RULES.log(drivers.ReadPrior),
    params:
        **RULES.params(drivers.ReadPrior),
    resources:
        mem_mb=RULES.scaled(1000, 100, at_most=4000),
        runtime=RULES.scaled(10, 0.5),
    conda:
        RULES.environment
    script:
        "../../scripts/read_regulons.py"


rule drivers_regulons:
    input:
        RULES.inputs(drivers.Refine),
    output:
        RULES.outputs(drivers.Refine),
    log:
        RULES.log(drivers.Refine),
    params:
        **RULES.params(drivers.Refine),
    localrule: bool(RULES.run.whole.origins.reference)  # A compute node may not see the user's cache.
    resources:
        mem_mb=RULES.scaled(1500, per_largest_mb=20),
        runtime=RULES.scaled(10, 0.02),
    conda:
        RULES.environment
    script:
        "../../scripts/drivers_regulons.py"


rule drivers_regulons_without:
    input:
        RULES.inputs(drivers.RefineWithout),
    output:
        RULES.outputs(drivers.RefineWithout),
    log:
        RULES.log(drivers.RefineWithout),
    params:
        **RULES.params(drivers.RefineWithout),
    localrule: bool(RULES.run.whole.origins.reference)
    resources:
        mem_mb=RULES.scaled(1500, per_largest_mb=20),
        runtime=RULES.scaled(10, 0.02),
    conda:
        RULES.environment
    script:
        "../../scripts/drivers_regulons.py"


rule drivers_cohort:
    input:
        RULES.inputs(drivers.RankCohort),
    output:
        RULES.outputs(drivers.RankCohort),
    log:
        RULES.log(drivers.RankCohort),
    params:
        **RULES.params(drivers.RankCohort),
    resources:
        mem_mb=RULES.scaled(1000, 20),
        runtime=RULES.scaled(10, 0.1),
    conda:
        RULES.environment
    script:
        "../../scripts/drivers_cohort.py"


rule drivers_table:
    input:
        RULES.inputs(drivers.ListDrivers),
    output:
        RULES.outputs(drivers.ListDrivers),
    log:
        RULES.log(drivers.ListDrivers),
    params:
        **RULES.params(drivers.ListDrivers),
    localrule: True
    resources:
        mem_mb=600,
        runtime=5,
    conda:
        RULES.environment
    script:
        "../../scripts/drivers_table.py"


rule drivers_gene_table:
    input:
        RULES.inputs(drivers.RankGeneTable),
    output:
        RULES.outputs(drivers.RankGeneTable),
    log:
        RULES.log(drivers.RankGeneTable),
    params:
        **RULES.params(drivers.RankGeneTable),
    resources:
        mem_mb=800,
        runtime=5,
    conda:
        RULES.environment
    script:
        "../../scripts/drivers_gene_table.py"
