"""Exercises of lesson 1: the hypothesis."""

import numpy as np

from .exercise import Case, Exercise
from .samples import LABELLED


def sigmoid(z: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-z))


def hypothesis(theta: np.ndarray, X: np.ndarray) -> np.ndarray:
    z = X @ theta  # (m, n + 1) @ (n + 1,) gives (m,)
    return 1 / (1 + np.exp(-z))


def log_odds(p: np.ndarray) -> np.ndarray:
    odds = p / (1 - p)
    return np.log(odds)


EXERCISES = [
    Exercise(
        sigmoid,
        "one probability for each score, in the shape of `z`",
        (
            "NumPy's functions and arithmetic act on every element of an array, so one line can "
            "serve a number, a vector and a table, with no loop and no `if`.",
            "`np.exp(a)` is e to the power a. Build the denominator first and keep it in "
            "brackets. Then try `sigmoid(0)`, which is 0.5, and `sigmoid(5)`, which is near 1.",
        ),
        [
            Case(np.array([-2.0, 0.5, 3.0])),
            Case(1.5),
            Case(-0.7),
            Case(0),
            Case(np.array([[-1.5, 0.0, 2.5], [4.0, -0.25, 1.0]])),
            Case(np.array([-3, 0, 1, 2])),
            Case(np.linspace(-3, 4, 12).reshape(2, 3, 2)),
            Case(np.array([-12.0, -7.0, 6.0, 12.0])),
        ],
    ),
    Exercise(
        hypothesis,
        "one probability for each row of `X`",
        (
            "There are two steps: a score for each row of `X`, then a probability for each score. "
            "`X` already has its column of ones, so θ₀ needs no special care.",
            "A row's score is its dot product with `theta`, and `@` does all the rows at once. "
            "The sizes that meet at `@` must agree: `X` is (m, n + 1) and `theta` is (n + 1,). "
            "Pass the scores through the sigmoid.",
        ),
        [Case(theta, X) for theta, X, _ in LABELLED],
    ),
    Exercise(
        log_odds,
        "one score for each probability, in the shape of `p`",
        (
            "The odds compare the chance that something happens with the chance that it does not. "
            "A probability of 0.8 is odds of 4 to 1.",
            "Divide `p` by the probability of the other outcome, minding the brackets, and take "
            "the natural log with `np.log`. `log_odds(0.5)` is 0.",
        ),
        [
            Case(np.array([0.2, 0.6, 0.9])),
            Case(0.8),
            Case(np.array([[0.1, 0.35, 0.5], [0.7, 0.95, 0.45]])),
            Case(np.array([0.001, 0.02, 0.75, 0.999]), tolerance=2e-5),
        ],
    ),
]
