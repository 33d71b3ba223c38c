"""The course's logistic regression as a scikit-learn estimator."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .features import polynomial_features
from .inputs import Array, as_count
from .model import logistic
from .one_vs_all import fit_one_vs_all
from .solver import fit


def class_probabilities(z: Array) -> Array:
    """From scores of shape (m, K) to shape (m, K). Two classes have a single column of scores."""
    if z.shape[1] == 1:
        return logistic(np.hstack([-z, z]))
    # Far from the data every h may round to 0. Below -40, h is e^z to the last digit, so raising
    # all of such a row's scores alike keeps their ratios.
    h = logistic(z - np.minimum(z.max(axis=1, keepdims=True) + 40, 0))
    with np.errstate(under="ignore"):
        return h / h.sum(axis=1, keepdims=True)


class LogisticClassifier(ClassifierMixin, BaseEstimator):
    """Logistic regression for two classes, and one-vs-all for more. Labels may be of any kind.

    Parameters
    ----------
    lam : the strength λ of the penalty; scikit-learn calls it alpha.
    degree : the model's terms are all products of up to this many features.
    standardize : give every term mean 0 and standard deviation 1 on the training rows, so that
        the penalty treats them alike. Above degree 1 the features are also standardized before
        they are multiplied, so that predictions depend on neither their units nor their zero.

    Attributes
    ----------
    classes_ : the sorted labels, shape (K,).
    coef_ : one weight a term, in the order of `polynomial_features` without its ones. The shape
        is (K, terms), or (1, terms) for two classes, where it speaks for classes_[1]. A weight
        is the change in log-odds per **standard deviation** of its term, or per unit of it if
        `standardize` is False.
    intercept_ : the log-odds where every term is at its mean, or at zero if `standardize` is
        False; shape (K,) or (1,).
    mean_, scale_ : what is subtracted from each term, and what it is then divided by. At
        degree 1, coef_ / scale_ gives the weights in the features' own units.
    """

    coef_: Array

    def __init__(self, lam: float = 1.0, degree: int = 1, standardize: bool = True) -> None:
        self.lam = lam
        self.degree = degree
        self.standardize = standardize

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features X, shape (m, n) with no column of ones, and labels y, shape (m,)."""
        if as_count(self.degree, "degree") == 0:
            raise ValueError("degree is 0, which leaves no feature to learn from. Use 1 or more.")
        if hasattr(self, "coef_"):
            del self.coef_  # should this fit fail, old weights must not meet new scaling
        features, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        self._degree = self.degree  # set_params must not disturb a fitted model
        self._feature_scaling = self._learn_scaling(features) if self.degree > 1 else None
        design = self._expand(features)
        self.mean_, self.scale_ = self._learn_scaling(design[:, 1:])
        if self.standardize:
            design[:, 1:] -= self.mean_
            design[:, 1:] /= self.scale_

        classes = np.unique(labels)
        if len(classes) == 2:
            thetas = fit(design, labels == classes[1], self.lam).theta[None]
        else:
            thetas = fit_one_vs_all(design, labels, self.lam).thetas
        self.classes_, self.intercept_, self.coef_ = classes, thetas[:, 0], thetas[:, 1:]
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """The scores: shape (m,) in favour of classes_[1] for two classes, else (m, K)."""
        check_is_fitted(self, "coef_")
        features = validate_data(self, X, dtype=np.float64, reset=False)
        terms = features if self._degree == 1 else self._expand(features)[:, 1:]
        with np.errstate(all="ignore"):
            centred = terms - self.mean_ if self.mean_.any() else terms
            z = centred @ (self.coef_ / self.scale_).T + self.intercept_
        if not np.isfinite(z).all():
            raise ValueError("X is so far from the training rows that a score overflows.")
        return z[:, 0] if len(self.classes_) == 2 else z

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The most probable label, shape (m,)."""
        z = self.decision_function(X)
        return self.classes_[(z >= 0).astype(int) if z.ndim == 1 else z.argmax(axis=1)]

    def predict_proba(self, X: ArrayLike) -> Array:
        """Shape (m, K), each row summing to 1. One-vs-all outputs are divided by their sum."""
        z = self.decision_function(X)
        return class_probabilities(z.reshape(len(z), -1))

    def _learn_scaling(self, columns: Array) -> tuple[Array, Array]:
        if not self.standardize:
            return np.zeros(columns.shape[1]), np.ones(columns.shape[1])
        # Counting from the first row makes a constant column exactly 0, whatever its value.
        # Dividing by the furthest keeps the squares from overflowing.
        shifted = columns - columns[0]
        furthest = np.maximum(shifted.max(axis=0), -shifted.min(axis=0))
        shifted /= np.where(furthest > 0, furthest, 1.0)
        middle = shifted.mean(axis=0)
        shifted -= middle
        mean = columns[0] + furthest * middle
        spread = furthest * np.sqrt(np.einsum("ij,ij->j", shifted, shifted) / len(shifted))
        # A spread that is mere rounding must not be magnified into a feature.
        return mean, np.where(spread > 1e-14 * np.abs(mean), spread, 1.0)

    def _expand(self, features: Array) -> Array:
        if self._feature_scaling is not None:
            mean, scale = self._feature_scaling
            features = (features - mean) / scale
        return polynomial_features(features, self._degree)
