"""One-vs-all models of the digits."""

from functools import cache

import numpy as np

from ..datasets import digits
from ..features import add_intercept
from ..inputs import Array
from ..one_vs_all import OneVsAll, fit_one_vs_all
from .pen import STYLES, unsteady
from .pixels import to_pixels

COPIES = 16  # of each pen style
READER_LAM = 0.3

Rows = tuple[Array, np.ndarray]  # X and the labels


def design_matrix(pixels: Array) -> Array:
    """Counts of shape (m, 64) become X, shape (m, 65), with each pixel from 0 to 1."""
    return add_intercept(pixels / 16)


def split_digits() -> list[Rows]:
    """The scans, shuffled and dealt into 1,000 training, 400 validation and 397 test rows."""
    data = digits()
    X, order = design_matrix(data.features), np.random.default_rng(0).permutation(len(data.y))
    return [(X[rows], data.y[rows]) for rows in np.split(order, [1000, 1400])]


@cache
def reader(with_pen: bool) -> OneVsAll:
    """Trained on all the scans and, if `with_pen`, on the made-up pen drawings too."""
    data, rng = digits(), np.random.default_rng(0)
    styles = [*STYLES] * COPIES if with_pen else []
    pixels = np.vstack([data.features, *(to_pixels(unsteady(STYLES[s], rng)) for s in styles)])
    labels = [*data.y, *(int(style[0]) for style in styles)]
    return fit_one_vs_all(design_matrix(pixels), labels, READER_LAM)
