"""K classes from K two-class fits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_matrix, as_numbers, as_theta, require_finite, require_one_per_row
from .limits import MAX_CLASSES
from .model import scores
from .solver import NoMinimumError, as_problem, solve


@dataclass(frozen=True)
class OneVsAll:
    """K classifiers, each of which tells one class from all the others."""

    classes: np.ndarray  # (K,), sorted
    thetas: Array  # (K, n + 1); row k tells classes[k] from the rest

    def scores(self, X: ArrayLike) -> Array:
        """Every classifier's score for every example, shape (m, K)."""
        X = as_matrix(X)
        as_theta(self.thetas[0], X)
        with np.errstate(all="ignore"):
            z = X @ self.thetas.T
        for theta in self.thetas[~np.isfinite(z).all(axis=0)]:
            scores(theta, X)  # raises, and names the cause
        return z

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The label of the most confident classifier, shape (m,)."""
        # Scores rank as probabilities do, but do not round to a tie at 0 or 1.
        return self.classes[self.scores(X).argmax(axis=1)]


def fit_one_vs_all(
    X: ArrayLike, labels: ArrayLike, lam: float = 0.0, start: ArrayLike | None = None
) -> OneVsAll:
    """Fit each class against the rest. Labels may be numbers, text or anything else that sorts.

    `start`, shape (K, n + 1), is a guess at the thetas. It changes the time taken, not the answer.
    """
    X, lam = as_problem(X, lam)
    classes, class_of_row = _number_classes(labels, X)
    shape = len(classes), X.shape[1]
    guesses = [None] * len(classes) if start is None else list(_as_thetas(start, shape))
    thetas = []
    for k, label in enumerate(classes.tolist()):
        try:
            thetas.append(solve(X, class_of_row == k, lam, guesses[k]).theta)
        except NoMinimumError as error:
            raise NoMinimumError(f"Class {label!r} against the rest. {error}") from None
    return OneVsAll(classes, np.array(thetas))


def _number_classes(values: ArrayLike, X: Array) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, shape (K,), and each row's place among them, shape (m,)."""
    labels = np.asarray(values)
    require_one_per_row(labels, X, "labels")
    if labels.dtype.kind in "US" and not isinstance(values, np.ndarray):
        labels_as_given = np.asarray(values, dtype=object)  # numpy turns a NaN among text to "nan"
    else:
        labels_as_given = labels
    missing = _is_missing(labels_as_given) | np.ma.getmask(values)
    if missing.any():
        raise ValueError(f"labels[{missing.argmax()}] is missing. Drop the rows with no label.")
    try:
        classes = np.unique(labels_as_given).astype(labels.dtype)
    except TypeError as error:
        raise ValueError(
            f"labels cannot be sorted ({error}). Use all numbers or all text."
        ) from None
    if len(classes) == 1:
        raise ValueError(
            f"labels holds one class only, {classes.tolist()[0]!r}. Give examples of two or more."
        )
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"labels holds {len(classes):,} classes; the limit is {MAX_CLASSES}. "
            "Merge the rare ones. If the labels are measurements, this is a job for regression."
        )
    return classes, np.searchsorted(classes, labels)


def _is_missing(labels: np.ndarray) -> np.ndarray:
    if labels.dtype != object:
        return labels != labels  # only NaN and NaT differ from themselves
    # Compared with itself, pandas' NA gives NA: neither True nor False.
    return np.array(
        [x is None or not isinstance(same := x == x, bool | np.bool_) or not same for x in labels]
    )


def _as_thetas(values: ArrayLike, shape: tuple[int, int]) -> Array:
    thetas = as_numbers(values, "start")
    if thetas.shape != shape:
        raise ValueError(
            f"start has shape {thetas.shape}, but must be {shape}. "
            "Give a row for each class and a column for each column of X."
        )
    require_finite(thetas, "start")
    return thetas
