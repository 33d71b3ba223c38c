"""The rows, the model and the small sums that lesson 8 shares with its explorers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import train_test_split

from .classifier import LogisticClassifier
from .datasets import wisconsin
from .inputs import Array

TWO_FEATURES = ("mean radius", "mean texture")


class Rows(NamedTuple):
    features: Array  # (m, n), with no column of ones
    y: np.ndarray  # (m,): 1 for malignant


def split_masses(names: Sequence[str] = TWO_FEATURES) -> tuple[Rows, Rows, Rows]:
    """The named Wisconsin columns as training, validation and test rows; always the same rows."""
    data = wisconsin()
    features, y = data.features[:, [data.feature_names.index(name) for name in names]], data.y
    train, rest = train_test_split(np.arange(len(y)), train_size=200, stratify=y, random_state=0)
    val, test = train_test_split(rest, train_size=200, stratify=y[rest], random_state=0)
    return (
        Rows(features[train], y[train]),
        Rows(features[val], y[val]),
        Rows(features[test], y[test]),
    )


def validation_scores(names: Sequence[str] = TWO_FEATURES) -> tuple[Array, np.ndarray]:
    """z and y on the validation rows, from a model trained on the named columns with λ = 1."""
    train, val, _ = split_masses(names)
    return LogisticClassifier().fit(*train).decision_function(val.features), val.y


def count_outcomes(y: np.ndarray, flagged: np.ndarray) -> np.ndarray:
    """TN, FP, FN and TP. Unlike scikit-learn's confusion_matrix, it keeps up with a slider."""
    return np.bincount(2 * y + flagged, minlength=4)


def rate_interval(hits: ArrayLike, total: ArrayLike) -> tuple[Array, Array]:
    """The ends of Wilson's 95% confidence interval for the rate behind `hits` out of `total`."""
    hits, total = np.asarray(hits), np.asarray(total)
    if not np.all((total > 0) & (hits >= 0) & (hits <= total)):
        raise ValueError(
            f"{hits} out of {total} is not a rate. Use 0 ≤ hits ≤ total and total > 0."
        )
    reach = 1.959964  # 95% of a normal distribution lies within this many standard deviations
    centre = (hits + reach**2 / 2) / (total + reach**2)
    margin = reach * np.sqrt(hits * (total - hits) / total + reach**2 / 4) / (total + reach**2)
    return (centre - margin).clip(0, 1), (centre + margin).clip(0, 1)
