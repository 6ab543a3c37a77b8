from dataclasses import replace

import pytest

from pancanet.analyses.estimate import Size, cpu_seconds, memory_mb, rerun_seconds
from pancanet.study.settings import Settings

SETTINGS = Settings()
LUAD = Size(16_636, 513, 59, 57, {"tf": 1758, "signalling": 8095}, 59)
PANEL = Size(3686, 50, 50, 50, {"tf": 370}, 50)


@pytest.mark.parametrize(
    ("method", "size", "logged"),
    [
        # Logged by release 0.2.0, over the gain measured beside it.
        ("aracne", LUAD, 1550 / 3),
        ("aracne", replace(LUAD, in_paper=True), 1550),
        ("genie3", LUAD, 117 / 1.25),
        ("trannet", LUAD, 205 / 2),
        ("genie3", PANEL, 21 / 1.25),
        ("trannet", PANEL, 40 / 2),
    ],
)
def test_the_long_methods_are_near_what_real_jobs_logged(method, size, logged):
    assert 0.5 < cpu_seconds(method, size, SETTINGS) / logged < 2


def test_reruns_cost_twice_the_default_networks_that_run():
    without_signalling = replace(LUAD, regulators={"tf": 1758})
    assert rerun_seconds(["aracne", "ssn"], LUAD, SETTINGS) == 2 * cpu_seconds(
        "aracne", without_signalling, SETTINGS
    )


def test_memory_follows_the_cohort_or_all_that_inpherno_pools():
    assert (
        memory_mb(PANEL, 0)
        < memory_mb(LUAD, 0)
        == memory_mb(LUAD, LUAD.values)
        < memory_mb(PANEL, 18 * LUAD.values)
    )
