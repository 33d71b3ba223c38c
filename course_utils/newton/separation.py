"""Separation: some direction raises a row's margin and lowers none.

Without a penalty the cost falls for ever along such a direction, so it has no minimum.
"""

from collections.abc import Callable
from functools import reduce
from operator import or_

import numpy as np

from ..inputs import Array
from .objective import Objective
from .whitening import centre_and_shrink


class Separable(Exception):
    """The cost has no minimum."""


def separates(objective: Objective, direction: Array) -> bool:
    """On separable rows Newton's step soon becomes such a direction, which is quick to check."""

    def harms_none(gain: Callable[[slice], Array], share: float) -> bool:
        parts = map(gain, objective.layout.pieces())
        lows, highs = np.transpose([(part.min(), part.max()) for part in parts])
        return highs.max() > 0.5 and lows.min() > -share * highs.max()

    gains = objective.margins(direction)
    if not harms_none(gains.__getitem__, 1e-10):
        return False
    _, shrink = centre_and_shrink(objective)

    def judged(piece: slice) -> Array:
        blur = 2e-16 * np.abs(objective.rows(piece)).dot(np.abs(direction))  # in each gain
        excused = np.where(gains[piece] < -blur, gains[piece], gains[piece].clip(min=0))
        # Beside what an extreme row gains, real harm to the others would pass for rounding.
        return excused * shrink(piece)

    return harms_none(judged, 1e-13)


def has_telltale_column(objective: Objective) -> bool:
    """Whether one column alone separates, as that of a category seen in one class only does."""

    def sides(piece: slice) -> np.ndarray:
        signed = objective.X[piece] * objective.signs[piece, None]
        return np.array([signed.max(axis=0) > 0, signed.min(axis=0) < 0])

    helps, harms = reduce(or_, map(sides, objective.layout.pieces()))
    return bool((helps != harms).any())
