"""Exercises of lesson 6: regularization."""

import numpy as np

import course_utils as cu

from .exercise import Case, Exercise
from .lesson3 import ROOM_FOR_EPSILON
from .samples import GENTLE, LABELLED


def regularized_cost(theta: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float) -> float:
    penalty = lam / (2 * len(y)) * np.sum(theta[1:] ** 2)  # theta[0] is spared
    return cu.cost(theta, X, y) + penalty


def regularized_gradient(theta: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    slopes = cu.gradient(theta, X, y)
    slopes[1:] += lam / len(y) * theta[1:]  # theta[0] is spared
    return slopes


def choose_lambda(
    lams: list[float],
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_val: np.ndarray,
    y_val: np.ndarray,
) -> float:
    losses = []
    for lam in lams:
        theta = cu.fit(X_train, y_train, lam).theta
        losses.append(cu.cost(theta, X_val, y_val))  # no penalty: only the predictions are judged
    return lams[np.argmin(losses)]


PENALIZED = [
    *((*sample, lam) for sample, lam in zip(LABELLED, [3.0, 0.7, 25.0, 8.0, 0.4], strict=True)),
    (*GENTLE, 0.0),
]


def _split(seed: int, lams: list[float]) -> Case:
    """14 noisy rows to train on and 11 to validate on."""
    rng = np.random.default_rng(seed)
    X = np.column_stack([np.ones(25), rng.uniform(-2, 2, (25, 3)).round(1)])
    y = (X[:, 1] + rng.logistic(size=25) * 0.7 > 0).astype(int)
    return Case(lams, X[:14], y[:14], X[14:], y[14:])


EXERCISES = [
    Exercise(
        regularized_cost,
        "one number, the mean loss plus the penalty",
        (
            "Add a penalty to the cost that you already have, `cu.cost(theta, X, y)`. The penalty "
            "depends on the weights, λ and m, and leaves out the intercept θ₀.",
            "`theta[1:]` is every parameter but the first. Square them, add the squares, and "
            "multiply by λ / (2m). In Python the 2m needs its brackets.",
        ),
        [Case(*arguments, tolerance=ROOM_FOR_EPSILON) for arguments in PENALIZED],
    ),
    Exercise(
        regularized_gradient,
        "one slope for each parameter, in the shape of `theta`",
        (
            "The slope of a sum is the sum of the slopes. Start from `cu.gradient(theta, X, y)` "
            "and work out the slope of λ/(2m)·θⱼ² along θⱼ.",
            "The 2 from the square cancels the 2 below, leaving (λ/m)·θⱼ. Add that to every slope "
            "but the first, using the slice `[1:]` on both sides, and do not write to `theta`.",
        ),
        [Case(*arguments) for arguments in PENALIZED],
    ),
    Exercise(
        choose_lambda,
        "one of the numbers in `lams`",
        (
            "Each λ gives a model, fitted on the training rows. Each model gets a mark, from the "
            "validation rows. λ belongs in the fitting and has no place in the marking.",
            "`cu.fit(X_train, y_train, lam).theta` is the model, and `cu.cost` with no `lam` is "
            "its mark. `np.argmin` gives the position of the lowest mark; return the λ in that "
            "position.",
        ),
        # With these seeds, any two of the known ways to choose disagree on three cases or more.
        [
            _split(45, [0.01, 0.3, 2.5, 40.0]),
            _split(28, [2.5, 0.02, 30.0, 0.4]),
            _split(35, [20.0, 0.5, 0.05, 4.0]),
            _split(46, [0.2, 60.0, 0.01, 3.0]),
            _split(19, [0.6, 5.0, 50.0, 0.03]),
            _split(61, [4.0, 25.0, 0.3, 0.02]),
        ],
    ),
]
