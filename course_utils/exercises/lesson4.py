"""Exercises of lesson 4: gradient descent."""

from collections.abc import Callable

import numpy as np

import course_utils as cu

from .exercise import Case, Exercise
from .samples import GENTLE, LABELLED, examples


def gradient(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    errors = cu.sigmoid(X @ theta) - y
    return X.T @ errors / len(y)  # (n + 1, m) @ (m,) gives (n + 1,)


def numerical_gradient(f: Callable[[np.ndarray], float], theta: np.ndarray) -> np.ndarray:
    epsilon = 1e-5
    slopes = np.zeros(len(theta))
    for j in range(len(theta)):
        nudge = np.zeros(len(theta))
        nudge[j] = epsilon
        slopes[j] = (f(theta + nudge) - f(theta - nudge)) / (2 * epsilon)
    return slopes


def descent_step(theta: np.ndarray, X: np.ndarray, y: np.ndarray, alpha: float) -> np.ndarray:
    # Every slope is taken at the old theta, and the subtraction makes a new array.
    return theta - alpha * cu.gradient(theta, X, y)


def standardize(features: np.ndarray) -> np.ndarray:
    return (features - features.mean(axis=0)) / features.std(axis=0)


def _cubic(theta: np.ndarray) -> float:
    """θ₀³ + 3θ₀θ₁ − θ₂²"""
    return theta[0] ** 3 + 3 * theta[0] * theta[1] - theta[2] ** 2


def _wavy(theta: np.ndarray) -> float:
    """sin(θ₀)·exp(θ₁) + θ₂θ₃"""
    return np.sin(theta[0]) * np.exp(theta[1]) + theta[2] * theta[3]


# So sharply curved that a one-sided difference is visibly off, however small its nudge.
def _steep(theta: np.ndarray) -> float:
    """10000·(θ₀ + 2θ₁)² + θ₀"""
    return 10_000 * (theta[0] + 2 * theta[1]) ** 2 + theta[0]


EXERCISES = [
    Exercise(
        gradient,
        "one slope for each parameter, in the shape of `theta`",
        (
            "Start with the errors h − y, one for each example. The slope along θⱼ is the mean of "
            "the errors, each multiplied by that example's xⱼ.",
            "You need the dot product of the errors with every column of `X`. `X.T` turns the "
            "columns into rows, so one `@` does them all. Then divide by the number of examples.",
        ),
        [Case(*sample) for sample in LABELLED],
    ),
    Exercise(
        numerical_gradient,
        "one slope for each parameter, in the shape of `theta`",
        (
            "Take the parameters one at a time. Move that one a little up and a little down, hold "
            "the others still, and divide the change in `f` by the distance between the two "
            "points.",
            "For each j make a new array of zeros with 1e-5 in place j. Call `f` at `theta` plus "
            "that array and at `theta` minus it. The two points are two nudges apart.",
        ),
        [
            Case(_cubic, np.array([1.0, -2.3, 0.7]), tolerance=1e-5),
            Case(_wavy, np.array([0.3, 0.8, -1.2, 0.0]), tolerance=1e-5),
            Case(_steep, np.array([1.0, -0.5]), tolerance=1e-5),
        ],
    ),
    Exercise(
        descent_step,
        "the next θ, as a new array in the shape of `theta`",
        (
            "The gradient points uphill, and `alpha` says how far to go for each unit of slope. "
            "You may call `cu.gradient(theta, X, y)`.",
            "Compute the whole gradient first, scale it by `alpha`, and take it away from `theta`. "
            "Use `-` and not `-=`, which would overwrite the caller's array.",
        ),
        [
            Case(*sample, alpha)
            for sample, alpha in zip(LABELLED, [0.3, 1.7, 0.05, 0.8, 0.2], strict=True)
        ],
    ),
    Exercise(
        standardize,
        "a table in the shape of `features`, each column with mean 0 and standard deviation 1",
        (
            "Each column has its own mean and its own standard deviation, so you need n of each. "
            "Subtract first, then divide.",
            "`axis=0` makes `np.mean` and `np.std` work down the rows and give one number for each "
            "column. NumPy lines those numbers up with the columns when you subtract or divide.",
        ),
        [
            Case(np.array([[1.0, 200.0], [2.0, 500.0], [4.5, 300.0], [8.0, 900.0]])),
            Case(examples(6, 9, 3)[1][:, 1:] * [1, 30, 0.2] + [5, -40, 1]),
            Case(np.array([[3, 70], [5, 20], [10, 40], [4, 45], [9, 85]])),
            Case(GENTLE[1][:, 1:2]),
        ],
    ),
]
