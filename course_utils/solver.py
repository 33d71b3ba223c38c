"""Find the theta of lowest cost, by Newton's method."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_labels, as_lambda, as_matrix, as_theta, require_intercept
from .model import cost_from_scores, gradient_from_scores, logistic


class NoMinimumError(ValueError):
    """The cost keeps falling as the weights grow, so no theta is best."""


@dataclass(frozen=True)
class Fit:
    theta: Array
    cost: float
    iterations: int


def fit(X: ArrayLike, y: ArrayLike, lam: float = 0.0, start: ArrayLike | None = None) -> Fit:
    """The minimum of the cost."""
    X = as_matrix(X)
    y, lam = as_labels(y, X), as_lambda(lam, X)
    require_intercept(X)
    if y.min() == y.max():
        raise ValueError("y holds one class only. Give examples of both.")
    theta = np.zeros(X.shape[1]) if start is None else as_theta(start, X, "start")
    ridge = np.diag([0.0] + [lam] * (len(theta) - 1))
    for iteration in range(100):
        z = X @ theta
        if lam == 0 and ((2 * y - 1) * z > 0).all():
            break
        h, cost = logistic(z), cost_from_scores(z, theta, y, lam)
        slopes = gradient_from_scores(z, theta, X, y, lam)
        step = np.linalg.lstsq((X.T * (h * (1 - h)) @ X + ridge) / len(y), slopes)[0]
        if step @ slopes < 1e-14:
            return Fit(theta, cost, iteration)
        while cost_from_scores(X @ (theta - step), theta - step, y, lam) > cost:
            step /= 2
        theta = theta - step
    raise NoMinimumError("The classes are separable, so the cost has no minimum. Use λ > 0.")
