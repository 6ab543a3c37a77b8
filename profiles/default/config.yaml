# Snakemake reads this unasked. It makes the same command go on after a crash.
nolock: true  # pancanet has a lock of its own, which ends with its process
rerun-incomplete: true
rerun-triggers: [mtime, software-env]  # pancanet compares settings, code and inputs by content
scheduler: greedy  # the default starts a solver for every job
