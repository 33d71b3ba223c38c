"""The formulas of logistic regression.

    X      (m, n + 1)   the design matrix: one example a row, ones in the first column
    theta  (n + 1,)     the parameters; theta[0] is the intercept
    y      (m,)         the labels, 0 or 1
    z      (m,)         the scores, X @ theta

Logs are natural. The penalty is lam / (2m) times the sum of theta[1:] squared.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .inputs import Array, as_labels, as_lambda, as_matrix, as_numbers, as_theta, require_finite


def logistic(z: Array) -> Array:
    """g(z) = 1 / (1 + e^-z)."""
    # Far below zero e^-z overflows to infinity, and 1 / infinity is 0: the right answer.
    with np.errstate(over="ignore", under="ignore"):
        return 1 / (1 + np.exp(-z))


def softplus(t: Array) -> Array:
    """log(1 + e^t), with no huge power formed on the way."""
    return np.maximum(t, 0) + np.log1p(np.exp(-np.abs(t)))


def log_loss(z: Array, y: Array) -> Array:
    """Each example's loss: log(1 + e^-z) where y is 1, and log(1 + e^z) where y is 0."""
    with np.errstate(under="ignore"):
        return softplus((1 - 2 * y) * z)


def loss_gradient(z: Array, X: Array, y: Array) -> Array:
    """The slope of the mean loss along each parameter."""
    return X.T @ (logistic(z) - y) / len(y)


def cost_from_scores(z: Array, theta: Array, y: Array, lam: float) -> float:
    m = len(y)
    penalty = lam / (2 * m) * (theta[1:] @ theta[1:]) if lam else 0.0
    return float(log_loss(z, y).sum() / m + penalty)


def gradient_from_scores(z: Array, theta: Array, X: Array, y: Array, lam: float) -> Array:
    slopes = loss_gradient(z, X, y)
    if lam:
        slopes[1:] += lam / len(y) * theta[1:]
    return slopes


def hessian(theta: Array, X: Array) -> Array:
    """The second derivatives of the cost, shape (n + 1, n + 1)."""
    h = logistic(X @ theta)
    return (X.T * (h * (1 - h))) @ X / len(X)


# The functions above trust their arguments. Those below check them first.


def sigmoid(z: ArrayLike) -> Array:
    """g(z), element by element: any score becomes a number from 0 to 1."""
    z = as_numbers(z, "z")
    if np.isnan(z).any():
        raise ValueError("z holds NaN. Look for a missing value in the data or in theta.")
    return logistic(z)


def scores(theta: ArrayLike, X: ArrayLike) -> Array:
    """z = X @ theta, shape (m,)."""
    X = as_matrix(X)
    with np.errstate(all="ignore"):
        z = X @ as_theta(theta, X)
    # A NaN in X shows up in z, which is far quicker to search.
    if np.count_nonzero(np.isfinite(z)) < len(z):
        require_finite(X, "X")
        raise ValueError("X @ theta is too large for a float. Scale the features or theta down.")
    return z


def hypothesis(theta: ArrayLike, X: ArrayLike) -> Array:
    """h = g(X @ theta), shape (m,): the model's probability that y is 1."""
    return logistic(scores(theta, X))


def predict(theta: ArrayLike, X: ArrayLike, threshold: float = 0.5) -> NDArray[np.int_]:
    """1 where h >= threshold and 0 elsewhere, shape (m,)."""
    cut = as_numbers(threshold, "threshold")
    if cut.ndim or not 0 <= cut <= 1:
        raise ValueError(f"threshold is {threshold!r}. Use one probability, from 0 to 1.")
    z = scores(theta, X)
    # h rounds to exactly 0.5 for a tiny negative score, so the usual cut is made on z.
    return (z >= 0 if cut == 0.5 else logistic(z) >= cut).astype(int)


def cost(theta: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> float:
    """J: the mean log loss plus the penalty."""
    X = as_matrix(X)
    z = scores(theta, X)
    return cost_from_scores(z, np.asarray(theta, float), as_labels(y, X), as_lambda(lam, X))


def gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> Array:
    """The slope of J along each parameter, shape (n + 1,)."""
    X = as_matrix(X)
    z = scores(theta, X)
    return gradient_from_scores(z, np.asarray(theta, float), X, as_labels(y, X), as_lambda(lam, X))
