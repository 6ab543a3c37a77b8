"""What every page of a phenotype-relevant network starts with."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from pancanet.analyses.inpherno.methods import ALPHA
from pancanet.errors import some
from pancanet.evaluate.drivers import by_targets
from pancanet.report.page import Page
from pancanet.stats.multiple import benjamini_hochberg


def describe_network(
    page: Page, network: pd.DataFrame, log_p: pd.Series, phenotype: str, more: str = ""
) -> None:
    regulators = by_targets(network)
    leaders = f"; {some(regulators.index[:5])} have the most targets" if len(network) else ""
    page.finding(f"{len(network):,} edges bear on {phenotype}{leaders}.{more}")
    associated = int((benjamini_hochberg(np.exp(log_p)) < ALPHA).sum())
    if not associated:
        page.finding(
            f"No gene is associated with {phenotype} at q < {ALPHA}, so this network is no evidence: "
            "weights are relative to the best edge, and some always pass the cut."
        )
    page.text(f"{associated:,} of {len(log_p):,} genes are associated with the phenotype at q < {ALPHA}.")
    page.table("regulators", regulators, "Regulators by their number of targets.")
    page.link("../network.tsv.gz", "The network")


def describe_lost_genes(page: Page, expressed: Iterable[str], used: Iterable[str]) -> None:
    if lost := sorted(set(expressed).difference(used)):
        page.text(
            f"{len(lost):,} expressed genes are left out, as a compared sample has no value for them: "
            f"{some(lost, 20)}."
        )
