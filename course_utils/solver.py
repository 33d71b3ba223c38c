"""Find the theta of lowest cost, by Newton's method."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .inputs import (
    Array,
    as_labels,
    as_lambda,
    as_matrix,
    as_theta,
    require_finite,
    require_intercept,
)
from .model import cost_from_scores, log_loss, logistic
from .separation import is_separable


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
    require_finite(X, "X")
    if y.min() == y.max():
        raise ValueError(f"y holds one class only: every label is {y[0]:g}. Give examples of both.")
    if start is not None:
        as_theta(start, X, "start")
    m, n = X.shape
    centre = np.append(0, X[0, 1:] + (X - X[0])[:, 1:].mean(axis=0))
    stacked = np.vstack([X - centre, np.sqrt(lam) * np.eye(n)[1:]])
    scale = np.abs(stacked).max(axis=0)
    scale[scale == 0] = 1
    U, sizes, directions = np.linalg.svd(stacked / scale, full_matrices=False)
    kept = sizes > 1e-12 * sizes[0]
    Z, ridge = U[:m, kept], U[m:, kept].T @ U[m:, kept]
    basis = directions[kept].T / sizes[kept] / scale[:, None]
    basis[0] -= centre @ basis
    sign, point = 2 * y - 1, np.zeros(kept.sum())

    def total(point: Array) -> float:
        return log_loss(Z @ point, y).sum() + point @ ridge @ point / 2

    for iteration in range(500):
        z = Z @ point
        if lam == 0 and (sign * z > 1e-6).all():
            break
        miss = logistic(-sign * z)
        slopes = ridge @ point - Z.T @ (sign * miss)
        values, vectors = np.linalg.eigh(Z.T * (miss * (1 - miss)) @ Z + ridge)
        step = vectors @ (slopes @ vectors / np.maximum(values, 1e-15 * values[-1]))
        now = total(point)
        if step @ slopes < 1e-12 * now:
            if lam == 0 and np.abs(Z @ step).max() > 0.1 and is_separable(Z * np.sqrt(m), y):
                break
            theta = basis @ (point - step)
            return Fit(theta, cost_from_scores(X @ theta, theta, y, lam), iteration + 1)
        while total(point - step) > now:
            step /= 2
        point = point - step
    raise NoMinimumError(
        "The classes are separable: some boundary has no example on its wrong side, so the cost "
        "keeps falling as the weights grow and has no minimum. Any λ > 0 cures this: try lam=1."
    )
