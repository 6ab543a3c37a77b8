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

genie3:
  regulators: lambert  # the study's regulator set of this name if it has one, else its default set
  trees: 1000
  edges: 100000  # the strongest are kept, in each cohort and in the shared template
  min_controls: 30  # with fewer, the network is learnt from the tumours
  jobs: 4  # for each cohort; neither this nor `threads` changes the result
  threads: 2
  shared_cohorts: []  # those behind the shared template; empty means the first of each cancer
  template_thresholds: {string: 0.9}  # a study's template of this name keeps the weights above this
