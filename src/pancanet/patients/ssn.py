"""SSN (Liu et al. 2016): how far one case moves each edge's correlation in the controls."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtri

from pancanet.errors import InputError
from pancanet.patients.calls import PatientNetworks
from pancanet.patients.moments import shifted_correlations, template_moments
from pancanet.patients.template import Row, check_share, lay_template


def ssn(
    controls: pd.DataFrame, cases: pd.DataFrame, network: pd.DataFrame, alpha: float = 0.005
) -> PatientNetworks:
    """Call the edges of `network` whose z = Δr (n - 1) / (1 - r²) is significant, with n the controls.

    The test is two-sided, at `alpha` with Bonferroni's correction over edges. A call's score is z.
    """
    check_share("SSN's alpha", alpha)
    if controls is None:
        raise InputError("SSN needs controls. Without them use LIONESS, or DysRegNet's one-against-all form.")
    template = lay_template(network, controls, cases, "SSN")
    sums = template_moments(template)
    r = sums.correlation()
    critical = -ndtri(alpha / len(r) / 2)

    def calls(z: NDArray) -> Row:
        edges = np.flatnonzero(np.abs(z) > critical).astype(np.int32)
        return edges, z[edges].astype(np.float32)

    def held_out(control: NDArray) -> Row:
        without = shifted_correlations(template, sums, control, -1)
        with np.errstate(divide="ignore", invalid="ignore"):
            return calls((r - without) * (sums.n - 2) / (1 - without**2))

    scale = (sums.n - 1) / (1 - r**2)
    rows = [calls((shifted_correlations(template, sums, case, 1) - r) * scale) for case in template.cases]
    fit = {
        "sign": np.where(r < 0, -1, 1).astype(np.int8),
        "correlation": r,
        "controls": sums.n.astype(np.int32),
    }
    return template.result(rows, fit, [held_out(control) for control in template.reference])
