# Method settings. A study file overrides any of them under `settings:`.

study: demo  # demo, quickstart, or the path of a study file
mirror: null  # a folder that replaces the network
seed: 0

cohort:
  # A gene is kept if its TPM (or CPM) is above this in this share of the tumours, or of the normals.
  expressed_above: 0
  expressed_share: 0.8
  # Applied in order after the log: quantile, z_score, inverse_normal. Methods scale as their papers do anyway.
  transforms: []

evaluation:
  fdr: 0.05
  # The tumour-versus-normal signature: the most significant genes that change by at least this much.
  signature_genes: 1000
  signature_log2_change: 1
  top_regulators: 10  # whose targets are tested for gene sets
  min_targets: 5  # for a regulator's activity to be tested for survival
  endpoints: [OS, PFI]  # DFS too, if the clinical data have it
  covariates: [age, stage]  # any columns of the clinical data or sample sheet, such as purity
