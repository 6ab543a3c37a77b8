"""The `netbid` settings."""

from collections.abc import Sequence
from dataclasses import dataclass

from pancanet.errors import InputError, some

TESTS = {"limma": "limma's moderated test", "bid": "Bayesian BID", "mle": "maximum-likelihood BID"}


@dataclass(frozen=True)
class Settings:
    """config/config.yaml explains each."""

    activity: str = "weightedmean"
    test: str = "limma"
    combine: str = "stouffer"
    pooling: str | None = None
    fdr: float = 0.05
    random_regulons: int = 1000
    random_p: float = 0.05
    min_targets: int = 10
    max_log2_change: float = 0.5
    gene_sets: Sequence[str] = ()
    seed: int = 0

    def __post_init__(self) -> None:
        if self.test not in TESTS:
            raise InputError(f"netbid.test is '{self.test}'. Choose one of {some(TESTS)}.")
        if self.random_p * (self.random_regulons + 1) < 1:
            raise InputError(
                f"No driver can reach netbid.random_p = {self.random_p:g} among {self.random_regulons} "
                "random regulons. Raise netbid.random_regulons."
            )

    @property
    def criteria(self) -> dict[str, str]:
        """What the two verdicts mean, in words."""
        return {
            "Active": f"Activity ({self.activity}) differs by {TESTS[self.test]} at q ≤ {self.fdr:g}, "
            f"and by more than in {1 - self.random_p:.0%} of {self.random_regulons:,} random regulons of the "
            f"same size, with at least {self.min_targets} measured targets.",
            "Hidden": f"Active, while the driver's own expression changes by less than "
            f"{self.max_log2_change:g} on the log2 scale, without the 1 of log2(x + 1). "
            "With several layers this holds for their mean, and for each layer in the direction of the activity.",
        }
