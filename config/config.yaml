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
