"""Exercises of lesson 3: the cost."""

import numpy as np

import course_utils as cu

from .exercise import Case, Exercise
from .samples import LABELLED


def cost(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    h = cu.sigmoid(X @ theta)
    losses = -y * np.log(h) - (1 - y) * np.log(1 - h)
    return losses.mean()


def stable_cost(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    z = X @ theta
    # -log(h) is log(1 + e^-z), and -log(1 - h) is log(1 + e^z)
    losses = y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)
    return losses.mean()


ROOM_FOR_EPSILON = 2e-4  # lets a textbook cost add up to 1e-5 inside its logs


def _scaled(slope: float, y: list[int], tolerance: float = 1e-8) -> Case:
    X = np.array([[1, -1.0], [1, 0.8], [1, 1.0], [1, -0.9], [1, 0.1]])
    return Case(np.array([0.5, slope]), X, np.array(y), tolerance=tolerance)


ORDINARY = [Case(*sample, tolerance=ROOM_FOR_EPSILON) for sample in LABELLED]

EXERCISES = [
    Exercise(
        cost,
        "one number, the mean loss",
        (
            "Get h for every row, then one loss for every row, then their mean. An example's loss "
            "is −log(h) if its y is 1 and −log(1 − h) if its y is 0.",
            "Multiply the first loss by `y` and the second by `(1 - y)`, and add them: in each "
            "row one of the two vanishes. Use `np.log`, and finish with `.mean()`.",
        ),
        # In the last case the model is sure and wrong, which shows up heavy clipping.
        [*ORDINARY, _scaled(8, [1, 0, 1, 0, 1], tolerance=5e-3)],
    ),
    Exercise(
        stable_cost,
        "one number, the mean loss",
        (
            "Once h has been rounded to exactly 0 or 1, nothing can recover the loss. So never "
            "compute h: put h = 1 / (1 + e⁻ᶻ) into −log(h) and −log(1 − h) and simplify on paper.",
            "The loss is log(1 + e⁻ᶻ) if y is 1 and log(1 + eᶻ) if y is 0. `np.logaddexp(a, b)` "
            "gives log(eᵃ + eᵇ) without forming either power, and 1 is e⁰.",
        ),
        [
            *ORDINARY,
            _scaled(1000, [1, 0, 1, 0, 1]),
            _scaled(1000, [0, 1, 1, 0, 1]),
            _scaled(50, [1, 0, 1, 0, 0]),
            _scaled(-100_000, [0, 1, 0, 1, 1]),
            _scaled(12, [1, 0, 1, 0, 1]),
        ],
    ),
]
