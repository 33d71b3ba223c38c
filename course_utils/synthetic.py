"""Made-up data with a known truth, so that fresh rows can be drawn at will.

For one seed, asking for more rows gives the same rows first and new ones after them.
"""

import numpy as np

from .features import add_intercept
from .inputs import Array
from .model import logistic

ADMISSIONS_THETA = np.array([-15.0, 0.13, 0.10])
ADMISSIONS_SEED = 4
MICROCHIPS_SEED = 9


def draw_admissions(rows: int = 100, seed: int = ADMISSIONS_SEED) -> tuple[Array, np.ndarray]:
    """Two exam marks from 30 to 100, shape (rows, 2), and y = 1 for admitted."""
    uniform = np.random.default_rng(seed).random((rows, 3))
    marks = (30 + 70 * uniform[:, :2]).round(1)
    chance = logistic(add_intercept(marks) @ ADMISSIONS_THETA)
    return marks, (uniform[:, 2] < chance).astype(int)


def microchip_score(tests: Array) -> Array:
    """The true score at noise 1: positive inside a tilted ellipse, and zero on it."""
    x1, x2 = tests[:, 0] - 0.05, tests[:, 1] - 0.05
    along, across = (x1 - x2) / np.sqrt(2), (x1 + x2) / np.sqrt(2)
    return 4 * (1 - (along / 0.95) ** 2 - (across / 0.65) ** 2)


def draw_microchips(
    rows: int = 120, noise: float = 1.0, seed: int = MICROCHIPS_SEED
) -> tuple[Array, np.ndarray]:
    """Two test results, shape (rows, 2), spread over a disc, and y = 1 for accepted.

    A chip is accepted with probability g(score / noise); at noise 0 the ellipse alone decides.
    """
    uniform = np.random.default_rng(seed).random((rows, 3))
    radius, angle = 1.15 * np.sqrt(uniform[:, 0]), 2 * np.pi * uniform[:, 1]
    tests = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]).round(3)
    luck = np.log(uniform[:, 2] / (1 - uniform[:, 2]))
    return tests, (microchip_score(tests) > noise * luck).astype(int)
