$schema: https://json-schema.org/draft/2020-12/schema
description: The keys of config/config.yaml, and of a study's `settings`.
$defs:
  count: {type: integer, minimum: 1}
  probability: {type: number, exclusiveMinimum: 0, maximum: 1}
  share: {type: number, minimum: 0, maximum: 1}
type: object
additionalProperties: false
properties:
  study: {type: string}
  mirror: {type: [string, "null"]}
  seed: {type: integer, minimum: 0}
  cohort:
    type: object
    additionalProperties: false
    properties:
      expressed_above: {type: number, minimum: 0}
      expressed_share: {$ref: "#/$defs/share"}
      transforms: {type: array, items: {enum: [quantile, z_score, inverse_normal]}}
  evaluation:
    type: object
    additionalProperties: false
    properties:
      fdr: {$ref: "#/$defs/probability"}
      signature_genes: {$ref: "#/$defs/count"}
      signature_log2_change: {type: number, minimum: 0}
      top_regulators: {$ref: "#/$defs/count"}
      min_targets: {$ref: "#/$defs/count"}
      endpoints: {type: array, uniqueItems: true, items: {enum: [OS, PFI, DFS]}}
      covariates: {type: array, items: {type: string}}
  genie3:
    type: object
    additionalProperties: false
    properties:
      regulators: {type: string}
      trees: {$ref: "#/$defs/count"}
      edges: {$ref: "#/$defs/count"}
      min_controls: {type: integer, minimum: 10}
      jobs: {$ref: "#/$defs/count"}
      threads: {$ref: "#/$defs/count"}
      shared_cohorts: {type: array, uniqueItems: true, items: {type: string}}
      template_thresholds: {type: object, additionalProperties: {type: number}}
