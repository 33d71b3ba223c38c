"""Exercises of lesson 5: better optimizers."""

import numpy as np

import course_utils as cu

from .exercise import Case, Exercise
from .samples import LABELLED, examples


def minimize_cost(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    from scipy.optimize import minimize

    start = np.zeros(X.shape[1])
    result = minimize(cu.cost, start, args=(X, y), jac=cu.gradient, method="BFGS")
    return result.x


def newton_step(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    h = cu.hypothesis(theta, X)
    S = np.diag(h * (1 - h))  # (m, m)
    H = X.T @ S @ X / len(y)  # (n + 1, n + 1)
    return theta - np.linalg.solve(H, cu.gradient(theta, X, y))


def _to_minimize(seed: int, m: int, n: int, scale: float = 1, shift: float = 0) -> Case:
    _, X, y = examples(seed, m, n)
    X[:, 1:] = X[:, 1:] * scale + shift
    return Case(X, y, tolerance=1e-2)  # each of SciPy's methods stops at a slightly different θ


EXERCISES = [
    Exercise(
        minimize_cost,
        "the θ of lowest cost, one number for each column of `X`",
        (
            "`minimize` does the calling, so hand it the functions themselves, with no brackets "
            "after their names. It also needs a starting θ with one zero for each column of `X`.",
            "The cost and the start come first. `jac=` takes the gradient, and `args=(X, y)` is "
            "passed to both functions after θ. What comes back is a report, and θ is its `.x`.",
        ),
        [
            _to_minimize(1, 9, 1),
            _to_minimize(7, 30, 2, shift=4),  # a narrow valley: a run that stops early is far off
            _to_minimize(2, 14, 2, scale=0.1),  # large weights: even a slight penalty shows
        ],
    ),
    Exercise(
        newton_step,
        "the next θ, as a new array in the shape of `theta`",
        (
            "The move d solves H d = −gradient, and the next θ is θ + d. The "
            "Hessian H is XᵀSX / m, where S is diagonal and holds h(1 − h) for each example.",
            "`np.diag(h * (1 - h))` is S, so two `@` and a division by m give H. Then subtract "
            "`np.linalg.solve(H, cu.gradient(theta, X, y))` from `theta`.",
        ),
        [Case(*sample, tolerance=1e-5) for sample in LABELLED],
    ),
]
