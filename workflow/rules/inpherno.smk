"""InPheRNo: each cancer and tissue against the rest, phenotypes within a cohort, and the paper's figures."""

from pancanet.study.jobs import inpherno

INPHERNO_MINUTES = 600 if RULES.settings.inpherno.engine == "pymc" else 30


rule inpherno_candidates:
    input:
        RULES.inputs(inpherno.Candidates),
    output:
        RULES.outputs(inpherno.Candidates),
    log:
        RULES.log(inpherno.Candidates),
    params:
        **RULES.params(inpherno.Candidates),
    threads: 2
    resources:
        mem_mb=RULES.scaled(1500, 2.5),
        runtime=RULES.scaled(30, 0.1),
    conda:
        RULES.environment
    script:
        "../../scripts/inpherno_candidates.py"


rule inpherno_tissue_network:
    input:
        RULES.inputs(inpherno.TissueNetwork),
    output:
        RULES.outputs(inpherno.TissueNetwork),
    log:
        RULES.log(inpherno.TissueNetwork),
    params:
        **RULES.params(inpherno.TissueNetwork),
    resources:
        mem_mb=RULES.scaled(1000, 7),
        runtime=RULES.scaled(INPHERNO_MINUTES, 0.01),
    conda:
        RULES.environment
    script:
        "../../scripts/inpherno_cohort.py"


rule inpherno_cancer_networks:
    input:
        RULES.inputs(inpherno.CancerNetworks),
    output:
        RULES.outputs(inpherno.CancerNetworks),
    log:
        RULES.log(inpherno.CancerNetworks),
    params:
        **RULES.params(inpherno.CancerNetworks),
    resources:
        mem_mb=RULES.scaled(1000, 7),
        runtime=RULES.scaled(INPHERNO_MINUTES, 0.01),
    conda:
        RULES.environment
    script:
        "../../scripts/inpherno_cohort.py"


rule inpherno_phenotype_network:
    input:
        RULES.inputs(inpherno.PhenotypeNetwork),
    output:
        RULES.outputs(inpherno.PhenotypeNetwork),
    log:
        RULES.log(inpherno.PhenotypeNetwork),
    params:
        **RULES.params(inpherno.PhenotypeNetwork),
    resources:
        mem_mb=RULES.scaled(1000, 18),
        runtime=RULES.scaled(INPHERNO_MINUTES, 0.05),
    conda:
        RULES.environment
    script:
        "../../scripts/inpherno_phenotype_network.py"


rule inpherno_figures:
    input:
        RULES.inputs(inpherno.PaperFigures),
    output:
        RULES.outputs(inpherno.PaperFigures),
    log:
        RULES.log(inpherno.PaperFigures),
    params:
        **RULES.params(inpherno.PaperFigures),
    resources:
        mem_mb=RULES.scaled(1500, 8),
        runtime=RULES.scaled(15, 0.2),
    conda:
        RULES.environment
    script:
        "../../scripts/inpherno_figures.py"
