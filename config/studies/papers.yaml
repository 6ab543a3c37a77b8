version: 1
name: papers
description: The TranNet paper's five RNAseqDB cohorts, and the colorectal paper's two GEO series.
regulators: source:sjaracne_tfs
clinical: source:tcga_survival
gene_sets:
  kegg: source:kegg
  go_process: source:go_process
  go_function: source:go_function
  go_component: source:go_component
chip: {remap: "source:remap_chip"}
networks: {functional: "source:humannet"}
# RNAseqDB's values are linear and already scaled across samples, so they are declared as TPM: only the log is taken.
cohorts:
  BRCA_rnaseqdb:
    expression: ["source:rnaseqdb_brca_tumor", "source:rnaseqdb_brca_normal"]
    units: tpm
    cancer: BRCA
    methods: [trannet]
  LUAD_rnaseqdb:
    expression: ["source:rnaseqdb_luad_tumor", "source:rnaseqdb_luad_normal"]
    units: tpm
    cancer: LUAD
    methods: [trannet]
  LUSC_rnaseqdb:
    expression: ["source:rnaseqdb_lusc_tumor", "source:rnaseqdb_lusc_normal"]
    units: tpm
    cancer: LUSC
    methods: [trannet]
  PRAD_rnaseqdb:
    expression: ["source:rnaseqdb_prad_tumor", "source:rnaseqdb_prad_normal"]
    units: tpm
    cancer: PRAD
    methods: [trannet]
  LIHC_rnaseqdb:
    expression: ["source:rnaseqdb_lihc_tumor", "source:rnaseqdb_lihc_normal"]
    units: tpm
    cancer: LIHC
    methods: [trannet]
colorectal:
  claims: true
  signature: source:oh_signature
  training: {series: "source:gse17536", platform: "source:gpl570"}
  test: {series: "source:gse14333", platform: "source:gpl570"}
