"""Inputs that several exercises share, chosen so that mistakes show.

No X is square, no theta is zero, the classes are unbalanced and m differs from case to case.
"""

import numpy as np

from ..inputs import Array


def examples(seed: int, m: int, n: int) -> tuple[Array, Array, np.ndarray]:
    """theta, X and y, with moderate scores. The labels ignore X, so a minimum is likely."""
    rng = np.random.default_rng(seed)
    X = np.column_stack([np.ones(m), rng.uniform(-2, 2, (m, n)).round(1)])
    theta = (rng.uniform(0.2, 0.9, n + 1) * rng.choice([-1, 1], n + 1)).round(2)
    return theta, X, rng.permutation(np.arange(m) < 0.35 * m).astype(int)


# Every score is between 0 and 1, so a cost that forgets the sigmoid is a number and not NaN.
GENTLE = (
    np.array([0.4, -0.2, 0.1]),
    np.array(
        [[1, 1, 2], [1, -2, 1], [1, 0.5, -2], [1, 2, 3.5], [1, -1, 3], [1, 1.5, 0.5], [1, 0, 2]]
    ),
    np.array([1, 0, 0, 1, 1, 0, 1]),
)
LABELLED = [
    GENTLE,
    examples(1, 9, 1),
    examples(2, 13, 4),
    (np.array([0.5, 0.13, -0.1]), *examples(8, 11, 2)[1:]),  # gentle too, and of the same width
    examples(9, 15, 2),
]
