"""Exercises of lesson 7: one-vs-all."""

import numpy as np

import course_utils as cu

from .exercise import Case, Exercise
from .samples import examples


def train_one_vs_all(X: np.ndarray, labels: np.ndarray, lam: float) -> np.ndarray:
    thetas = []
    for label in np.unique(labels):
        y = (labels == label).astype(int)  # this class against all the others
        thetas.append(cu.fit(X, y, lam).theta)
    return np.array(thetas)


def most_confident(thetas: np.ndarray, X: np.ndarray) -> np.ndarray:
    scores = X @ thetas.T  # (m, K); the sigmoid would not change which is largest
    return scores.argmax(axis=1)


def _to_train(seed: int, n: int, classes: list, lam: float) -> Case:
    """The classes first appear in the order given, which is not their sorted order."""
    labels = np.resize(classes, 17)
    return Case(examples(seed, 17, n)[1], labels, lam, tolerance=2e-3)


def _to_classify(seed: int, m: int, n: int, K: int) -> Case:
    thetas = np.random.default_rng(seed).uniform(-1.5, 1.5, (K, n + 1)).round(2)
    return Case(thetas, examples(seed, m, n)[1])


EXERCISES = [
    Exercise(
        train_one_vs_all,
        "a row of parameters for each class, in the order of `np.unique(labels)`",
        (
            "Loop over `np.unique(labels)`. Each class gets an ordinary two-class fit on all the "
            "rows, with a new y that asks: is this example in this class?",
            "`labels == label` is that y, and `cu.fit(X, y, lam).theta` is its row. Gather the "
            "rows in a list and make an array of it after the loop. Labels need not be 0, 1, 2, …",
        ),
        [
            _to_train(1, 1, [2, 0, 1], 0.5),
            _to_train(2, 1, [3, 1, 2], 3.0),
            _to_train(3, 1, [16, 3, 9], 0.2),
            _to_train(4, 1, ["pear", "apple", "plum"], 2.0),
            _to_train(5, 3, [4, 2, 0, 1, 3], 1.5),
        ],
    ),
    Exercise(
        most_confident,
        "for each row of `X`, the number of a row of `thetas`",
        (
            "First make a table with every classifier's score for every example. Then find, for "
            "each example, where its largest score is.",
            "`X` is (m, n + 1) and `thetas` is (K, n + 1), so one of them must be transposed to "
            "give an (m, K) table. `argmax` finds positions; choose the axis that leaves m of "
            "them.",
        ),
        [_to_classify(43, 7, 1, 4), _to_classify(0, 50, 2, 4), _to_classify(0, 40, 4, 3)],
    ),
]
