"""Two-class support vector machines. Filters, scaling and tuning see the training samples only."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple
from warnings import catch_warnings

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC

from pancanet.errors import InputError
from pancanet.progress import with_progress

Filter = Callable[[np.ndarray], np.ndarray]
"""From the training samples × features to a mask of the features to keep."""


class Machine(NamedTuple):
    kernel: str = "linear"
    cost: float = 1.0
    gamma: float = 1.0
    """As a multiple of scikit-learn's "scale": 1 / (features × their variance)."""


FOLDS = 5
CUBIC_STEPS = 300
"""For each sample. On one skewed feature a cubic machine can take minutes, and held-out samples judge it anyway."""
LINEAR = Machine()
GRID = tuple(
    Machine(kernel, cost, gamma)
    for kernel, cost, gamma in product(("linear", "poly", "rbf", "sigmoid"), (0.1, 1.0, 10.0), (0.1, 1.0))
    if kernel != "linear" or gamma == 1
)


def svm_scores(
    train: np.ndarray,
    labels: np.ndarray,
    test: np.ndarray,
    machines: Sequence[Machine] = (LINEAR,),
    keep: Filter | None = None,
    scale: bool = False,
) -> np.ndarray:
    """Machines × test samples of decision values, above 0 for the class True."""
    if keep is not None:
        kept = keep(train)
        train, test = train[:, kept], test[:, kept]
    both = np.vstack([train, test]).astype(np.float64, copy=False)
    count = len(train)
    if scale:
        spread = both[:count].std(axis=0)
        both = (both - both[:count].mean(axis=0)) / np.where(spread > 1e-12, spread, np.inf)
    # Every kernel follows from the inner products, so wide data are multiplied only once.
    products, lengths = both @ both[:count].T, np.einsum("ij,ij->i", both, both)
    unit = 1 / ((both.shape[1] and both.shape[1] * both[:count].var()) or 1)
    scores = []
    with (
        config_context(assume_finite=True, skip_parameter_validation=True),
        catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        for machine in machines:
            similar = _kernel(machine.kernel, machine.gamma * unit, products, lengths)
            steps = CUBIC_STEPS * count if machine.kernel == "poly" else -1
            fit = SVC(kernel="precomputed", C=machine.cost, max_iter=steps).fit(similar[:count], labels)
            scores.append(similar[count:, fit.support_] @ fit.dual_coef_[0] + fit.intercept_[0])
    return np.array(scores)


def nested_cross_validation(
    features: pd.DataFrame,
    labels: pd.Series,
    machines: Sequence[Machine] = GRID,
    *,
    keep: Filter | None = None,
    scale: bool = True,
    folds: int = FOLDS,
    seed: int = 0,
) -> pd.DataFrame:
    """Each sample's held-out `score`, with its `label`, `fold` and the machine that the inner folds chose."""
    values, truth = features.to_numpy(), labels[features.index].to_numpy(bool)
    smaller = min(truth.sum(), (~truth).sum())
    if smaller < folds + 2:
        raise InputError(
            f"{folds}-fold nested cross-validation needs {folds + 2} samples in each class, and the smaller "
            f"has {smaller}. Use fewer folds or more samples."
        )
    if not np.isfinite(values).all():
        raise InputError("The classifier's features hold missing values. Drop or impute them.")

    def scores(train: np.ndarray, test: np.ndarray, tried: Sequence[Machine]) -> np.ndarray:
        return svm_scores(values[train], truth[train], values[test], tried, keep, scale)

    parts = []
    outer = _splits(np.arange(len(truth)), truth, folds, seed)
    for fold, (train, test) in enumerate(with_progress(outer, folds, "this classifier's folds")):
        inner = _splits(train, truth, folds, seed) if len(machines) > 1 else ()
        merit = sum(auc(truth[held], scores(used, held, machines)) for used, held in inner)
        best = machines[int(np.argmax(merit))]
        columns = {
            "label": truth[test],
            "score": scores(train, test, [best])[0],
            "fold": fold,
            **best._asdict(),
        }
        parts.append(pd.DataFrame(columns, features.index[test]))
    return pd.concat(parts).loc[features.index]


def auc(labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The area under the ROC curve, along the last axis of `scores`."""
    positives, negatives = labels.sum(), (~labels).sum()
    return (rankdata(scores, axis=-1)[..., labels].mean(axis=-1) - (positives + 1) / 2) / negatives


def fold_aucs(predictions: pd.DataFrame) -> pd.Series:
    """The AUC of each fold of `nested_cross_validation`."""
    folds = predictions.groupby("fold")
    areas = {fold: float(auc(part["label"].to_numpy(), part["score"].to_numpy())) for fold, part in folds}
    return pd.Series(areas, name="auc").rename_axis("fold")


def _splits(
    rows: np.ndarray, truth: np.ndarray, folds: int, seed: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for train, test in StratifiedKFold(folds, shuffle=True, random_state=seed).split(rows, truth[rows]):
        yield rows[train], rows[test]


def _kernel(name: str, gamma: float, products: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    if name == "rbf":
        return np.exp(-gamma * (lengths[:, None] + lengths[: products.shape[1]] - 2 * products))
    if name == "poly":
        return (gamma * products) ** 3
    return {"linear": lambda: products, "sigmoid": lambda: np.tanh(gamma * products)}[name]()
