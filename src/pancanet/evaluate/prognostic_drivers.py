"""Drivers whose activity goes with survival more than it does with other genes for targets."""

import numpy as np
import pandas as pd

from pancanet.drivers.find import ActivityModel
from pancanet.evaluate.hazards import Adjustment
from pancanet.evaluate.prognostic import REWIRINGS, beyond_rewired, null_model
from pancanet.stats.cox import cox_residuals

# A gene changes places among this many that are in about as many regulons.
ALIKE = 50


def prognostic_drivers(fitted: ActivityModel, adjustment: Adjustment, seed: int = 0) -> pd.DataFrame:
    """As `prognostic_regulators`, for the drivers' activities.

    A rewiring gives each gene's place in all regulons to another gene. The regulons then overlap as before, so the
    same joint fit serves, and a well-studied gene is still in many. What is compared is the covariance with
    survival: any set of genes correlates with a prognostic programme, but only its own targets carry much of it.
    """
    data, model = fitted.data, fitted.regulons
    followed = fitted.damping[fitted.samples.get_indexer(adjustment.outcome.index)]
    residuals = cox_residuals(*null_model(adjustment)).astype(np.float32)
    by_gene = (residuals - residuals.mean()) @ followed @ data.values
    random, count = np.random.default_rng(seed), len(data.genes)
    by_degree = np.lexsort((random.random(count), np.bincount(model.weights.indices, minlength=count)))
    signatures = np.tile(by_gene, (1 + REWIRINGS, 1))
    for rewired in signatures[1:]:
        rewired[by_degree] = by_gene[by_degree[np.argsort(np.arange(count) // ALIKE + random.random(count))]]
    scores = model.fit(signatures / max(np.linalg.norm(by_gene), 1e-30)).T
    return beyond_rewired(fitted.standardised, scores, adjustment)
