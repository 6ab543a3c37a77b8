"""ARACNe's settings and input, checked before any long computation."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtri

from pancanet.errors import InputError
from pancanet.networks.network import check_expression, measured_regulators

if TYPE_CHECKING:
    from pancanet.networks.aracne.ranks import Ranker

MIN_SAMPLES, MAX_SAMPLES = 20, 30_000
MAX_BOOTSTRAPS = 65_535


@dataclass(frozen=True)
class Settings:
    """See `aracne`."""

    bootstraps: int = 100
    seed: int = 0
    p_value: float = 1e-7
    bonferroni: bool = False
    dpi_tolerance: float = 0.0
    consensus_p: float = 1e-5
    fdr: float = 0.05

    def __post_init__(self) -> None:
        for name, largest in (("bootstraps", MAX_BOOTSTRAPS), ("seed", 2**63)):
            value = getattr(self, name)
            if not (isinstance(value, Integral) and 0 <= int(value) <= largest):
                raise InputError(f"ARACNe's {name} is {value!r}. Give a whole number from 0 to {largest:,}.")
        for name in ("p_value", "consensus_p", "fdr", "dpi_tolerance"):
            value, zero_ok = getattr(self, name), name == "dpi_tolerance"
            if not (isinstance(value, Real) and (0 < float(value) <= 1 or (zero_ok and value == 0))):
                lowest = "from 0" if zero_ok else "above 0 and up"
                raise InputError(f"ARACNe's {name} is {value!r}. Give a number {lowest} to 1.")
        # An edge found by all B bootstraps stands at most sqrt(B (B - 1)) deviations above the mean.
        needed = int(0.5 + np.sqrt(0.25 + max(-ndtri(self.consensus_p), 0) ** 2)) + 1
        if 1 < self.bootstraps < needed:
            raise InputError(
                f"No edge can reach ARACNe's consensus_p of {self.consensus_p:g} with {self.bootstraps} "
                f"bootstraps. Raise bootstraps to at least {needed} (100 is usual), or raise consensus_p."
            )


class Problem:
    """The genes that vary, regulators first and each part sorted, so that the input's order cannot matter."""

    def __init__(
        self,
        expression: pd.DataFrame,
        regulators: Iterable[str],
        settings: Settings,
        gene_of: Mapping[str, str] | pd.Series | None = None,
    ) -> None:
        check_samples(expression, "ARACNe")
        measured = measured_regulators(expression, regulators)
        varying = expression.columns[np.ptp(expression.to_numpy(np.float64), axis=0) > 0]
        self.settings = settings
        self.regulators = varying.intersection(measured).sort_values()
        self.genes = self.regulators.append(varying.difference(self.regulators))
        self._given = expression
        self.groups = _groups(self.genes, gene_of)
        """Columns with the same number measure one gene, and are never tested against each other."""
        self.pairs = int(
            (len(self.genes) - np.bincount(self.groups)[self.groups[: len(self.regulators)]]).sum()
        )
        if not self.pairs:
            raise InputError(
                "ARACNe needs a regulator and another gene that both vary between samples, and found "
                f"{len(self.regulators)} such regulators among {len(self.genes)} genes. Check the values."
            )
        p_value = settings.p_value / (self.pairs if settings.bonferroni else 1)
        self.threshold = threshold(p_value, len(expression))
        if self.threshold > np.log(len(expression) / 2):
            raise InputError(
                f"No edge can pass ARACNe's p_value of {settings.p_value:g} with {len(expression)} samples: "
                f"it asks for {self.threshold:.2f} nats. Raise p_value (1e-7 is usual)."
            )

    @cached_property
    def expression(self) -> pd.DataFrame:
        return self._given[self.genes]

    @cached_property
    def ranker(self) -> "Ranker":
        from pancanet.networks.aracne.ranks import Ranker  # Checking the input should not load numba.

        return Ranker(self.expression)


def check_samples(expression: pd.DataFrame, method: str) -> None:
    """Refuse a matrix that the kernels cannot take."""
    check_expression(expression, MIN_SAMPLES, method)
    if len(expression) > MAX_SAMPLES:
        raise InputError(
            f"{method} takes at most {MAX_SAMPLES:,} samples and got {len(expression):,}. "
            "Expression has samples in rows and genes in columns. Pool cells or take a subset."
        )


def threshold(p_value: float, samples: int) -> float:
    """The least mutual information kept: SJARACNe's stored fit. A p-value of 1 keeps everything."""
    return 0.0 if p_value == 1 else float((1.062 - np.log(p_value)) / (48.7 + 0.634 * samples))


def _groups(columns: pd.Index, gene_of: Mapping[str, str] | pd.Series | None) -> NDArray[np.int32]:
    """A number for each column, shared by the columns of one gene."""
    own = np.arange(len(columns), dtype=np.int32)
    if gene_of is None:
        return own
    codes, _ = pd.factorize(columns.map(dict(gene_of.items())))
    return np.where(codes < 0, own, codes + len(columns)).astype(np.int32)
