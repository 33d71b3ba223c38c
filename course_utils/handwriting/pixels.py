"""Turn a pen's strokes into 8 × 8 counts that look like those of the scanned digits.

Each scan was a 32 × 32 bitmap, cut into 4 × 4 blocks whose inked dots were counted. The scans
fill the height, stand upright, and all have about the same amount of ink.
"""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from ..inputs import Array

WIDTH, HEIGHT = 16, 27  # of the pen's path in the bitmap; the ink spreads beyond it
INKED_DOTS = 313  # the mean over the scans
POINTS = 64  # along each stroke

# The bitmap's dots, row by row from the top, as (x, y) from its centre. Shape (1024, 2).
DOTS = np.dstack(np.meshgrid(np.arange(32) - 15.5, 15.5 - np.arange(32))).reshape(-1, 2)


def to_pixels(strokes: Sequence[Array]) -> Array:
    """Counts from 0 to 16, shape (64,). Each stroke has shape (k, 2), with y pointing up."""
    path = _upright(_resized(np.vstack([_evenly_spaced(stroke) for stroke in strokes])))
    distances = cdist(path, DOTS, "sqeuclidean").min(axis=0)
    # Inking the nearest dots gives a short path, such as a 1, the thick line that scans have.
    bitmap = np.zeros(len(DOTS))
    bitmap[distances.round(6).argsort(kind="stable")[:INKED_DOTS]] = 1
    return bitmap.reshape(8, 4, 8, 4).sum(axis=(1, 3)).ravel()


def distance_along(stroke: Array) -> Array:
    """How far the pen has travelled at each of a stroke's points."""
    return np.append(0, np.hypot(*np.diff(stroke, axis=0).T).cumsum())


def _evenly_spaced(stroke: Array) -> Array:
    """The same points whether the pen moved quickly or slowly."""
    along = distance_along(stroke)
    stops = np.linspace(0, along[-1], POINTS)
    return np.column_stack([np.interp(stops, along, values) for values in stroke.T])


def _resized(path: Array) -> Array:
    """Centred, and as tall as a scan. A wide digit is squeezed, but a narrow one stays narrow."""
    width, height = np.ptp(path, axis=0)
    height = max(height, width / 2, 1e-9)  # a dash or a dot has no height to stretch
    return _centred(path) * [WIDTH / max(width, height / 2), HEIGHT / height]


def _upright(path: Array) -> Array:
    """Sheared until the top begins straight above where the foot begins."""
    x, y = path.T
    lean = x[y > y.max() - 1.5].min() - x[y < y.min() + 1.5].min()
    return _centred(np.column_stack([x - lean * y / HEIGHT, y]))


def _centred(path: Array) -> Array:
    return path - (path.min(axis=0) + path.max(axis=0)) / 2
