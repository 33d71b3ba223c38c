"""Exercises of lesson 2: the decision boundary."""

import numpy as np

from .exercise import Case, Exercise
from .samples import examples


def predict(theta: np.ndarray, X: np.ndarray) -> np.ndarray:
    z = X @ theta
    return (z >= 0).astype(int)  # h >= 0.5 exactly where z >= 0


def boundary_x2(theta: np.ndarray, x1: np.ndarray) -> np.ndarray:
    # theta[0] + theta[1] * x1 + theta[2] * x2 = 0, solved for x2
    return -(theta[0] + theta[1] * x1) / theta[2]


def quadratic_features(features: np.ndarray) -> np.ndarray:
    x1, x2 = features[:, 0], features[:, 1]
    ones = np.ones(len(features))
    return np.column_stack([ones, x1, x2, x1**2, x1 * x2, x2**2])


def _scored(*z: float) -> Case:
    """Rows that have exactly these scores."""
    return Case(np.array([-1.0, 2.0]), np.column_stack([np.ones(len(z)), (np.array(z) + 1) / 2]))


EXERCISES = [
    Exercise(
        predict,
        "a 0 or a 1 for each row of `X`",
        (
            "The model says 1 when h ≥ 0.5. Which scores z does the sigmoid send to 0.5 or more?",
            "Compute all the scores with `@`. Comparing an array with a number gives an array of "
            "True and False, and `.astype(int)` turns those into 1 and 0. A score of exactly 0 "
            "counts as 1.",
        ),
        [
            _scored(2, -3, 0.25, -0.5, 0.75),
            _scored(1, 0, -1, 0.5),
            _scored(1e-6, -1e-6, 0.05, -0.05, 0.49, 0.51, 6, -6),
            # Answers of 0 and 1 can agree by chance; on this many rows they do not.
            Case(np.array([0.8, -1.1, 0.6]), examples(3, 60, 2)[1]),
            Case(np.array([-0.3, 0.4, 0.9]), examples(5, 50, 2)[1]),
            Case(np.array([1.3, 0.7, -0.5, 0.9, -0.8]), examples(4, 45, 4)[1]),
        ],
    ),
    Exercise(
        boundary_x2,
        "the x₂ on the boundary for each number in `x1`",
        (
            "The boundary is where the score is 0. Write θ₀ + θ₁x₁ + θ₂x₂ = 0 on paper and "
            "solve it for x₂.",
            "Move the two terms without x₂ to the other side, which changes both their signs. "
            "Then divide that whole side by `theta[2]`.",
        ),
        [
            Case(np.array([-6.0, 2.0, 4.0]), np.array([0.0, 1.0, 2.5, 5.0])),
            Case(np.array([1.5, 0.7, -2.5]), np.array([-3.0, 0.4])),
            Case(np.array([0.8, -3.0, 0.3]), np.array([-2, 1, 4, 7, 9])),
        ],
    ),
    Exercise(
        quadratic_features,
        "a row for each example, with the six columns 1, x₁, x₂, x₁², x₁·x₂, x₂²",
        (
            "`features[:, 0]` is the whole x₁ column. Each of the six new columns is a vector of "
            "m numbers, and that includes the ones.",
            "`np.ones(len(features))` makes the first column, `**` squares and `*` multiplies "
            "element by element. `np.column_stack` sets a list of vectors side by side.",
        ),
        [
            Case(np.array([[2.0, 3.0], [-1.5, 5.0], [0.5, -4.0]])),
            Case(examples(5, 8, 2)[1][:, 1:]),
            Case(np.array([[3.0, -0.7]])),
        ],
    ),
]
