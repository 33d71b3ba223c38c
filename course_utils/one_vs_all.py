"""K classes from K two-class fits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array
from .model import scores
from .solver import fit


@dataclass(frozen=True)
class OneVsAll:
    classes: np.ndarray  # (K,), sorted
    thetas: Array  # (K, n + 1); row k tells classes[k] from the rest

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The label of the most confident classifier, shape (m,)."""
        return self.classes[np.argmax([scores(theta, X) for theta in self.thetas], axis=0)]


def fit_one_vs_all(X: ArrayLike, labels: ArrayLike, lam: float = 0.0) -> OneVsAll:
    labels = np.asarray(labels)
    classes = np.unique(labels)
    return OneVsAll(classes, np.array([fit(X, labels == k, lam).theta for k in classes]))
