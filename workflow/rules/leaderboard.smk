"""Every network of a cohort scored in one way, and each cancer's consensus regulators."""

from pancanet.study.jobs import leaderboard


rule leaderboard_rerun:
    input:
        RULES.inputs(leaderboard.Rerun),
    output:
        RULES.outputs(leaderboard.Rerun),
    log:
        RULES.log(leaderboard.Rerun),
    params:
        **RULES.params(leaderboard.Rerun),
    threads: RULES.settings.leaderboard.threads
    resources:
        mem_mb=RULES.scaled(2000, 6),
        runtime=RULES.scaled(60, 2),
    conda:
        RULES.environment
    script:
        "../../scripts/leaderboard_rerun.py"


rule leaderboard_cohort:
    input:
        RULES.inputs(leaderboard.ScoreCohort),
    output:
        RULES.outputs(leaderboard.ScoreCohort),
    log:
        RULES.log(leaderboard.ScoreCohort),
    params:
        **RULES.params(leaderboard.ScoreCohort),
    resources:
        mem_mb=RULES.scaled(1500, 18),
        runtime=RULES.scaled(15),
    conda:
        RULES.environment
    script:
        "../../scripts/leaderboard_cohort.py"


rule leaderboard_votes:
    input:
        RULES.inputs(leaderboard.Votes),
    output:
        RULES.outputs(leaderboard.Votes),
    log:
        RULES.log(leaderboard.Votes),
    params:
        **RULES.params(leaderboard.Votes),
    resources:
        mem_mb=RULES.scaled(1500, 15),
        runtime=RULES.scaled(10),
    conda:
        RULES.environment
    script:
        "../../scripts/leaderboard_votes.py"


rule leaderboard_summary:
    input:
        RULES.inputs(leaderboard.Summary),
    output:
        RULES.outputs(leaderboard.Summary),
    log:
        RULES.log(leaderboard.Summary),
    params:
        **RULES.params(leaderboard.Summary),
    localrule: True
    resources:
        mem_mb=800,
        runtime=10,
    conda:
        RULES.environment
    script:
        "../../scripts/leaderboard_summary.py"
