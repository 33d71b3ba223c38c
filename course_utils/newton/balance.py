"""Settle whether the rows are separable, when no quicker test can.

Give each row a weight of 1 or more, and add up weight × sign × row. By Stiemke's theorem some such
sum is zero exactly when a minimum exists. Otherwise the shortest sum is a direction that separates.
"""

import numpy as np

from ..inputs import Array
from .objective import Objective, Stuck
from .separation import can_be_made_exact
from .whitening import Whitened, restated

AMPLE_SLACK = 1e-7
LEAST_SLACK = 1e-10  # with less, rounding alone can balance rows that are separable


def is_separable(objective: Objective, margins: Array) -> bool:
    """Raises Stuck if some direction seems to separate the rows, and cannot be confirmed."""
    white = objective if isinstance(objective, Whitened) else restated(objective.raw, Whitened)
    # Whitening can nudge rows off a boundary that they lie on, so allow them some harm.
    for slack in max(white.rounding, AMPLE_SLACK), LEAST_SLACK:
        if (found := _shortest_sum(white, margins, slack)) is None:
            return False
        if can_be_made_exact(white.raw, *found):
            return True
    raise Stuck


def _shortest_sum(white: Whitened, margins: Array, slack: float) -> tuple[Array, Array] | None:
    """That sum as a raw direction, and each row's gain from it. None if the rows balance.

    Only a few rows need extra weight. So begin with those of lowest `margins`, and add any that
    the answer turns out to harm.
    """
    from scipy.optimize import nnls  # slow to import, and seldom needed

    shrink = white.layout.joined(white.shrink)
    total = white.column_sums(white.signs * shrink)
    batch = 3 * white.n
    chosen = np.argsort(margins)[:batch]
    while True:
        rows = white.rows(chosen) * white.signs[chosen, None]
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        # The last equation puts a price on weight, so that no huge weight can magnify a nudge.
        equations = np.vstack([rows.T, np.full(len(rows), slack)])
        try:
            extra, _ = nnls(equations, np.append(-total, 0), maxiter=50 * len(rows))
        except RuntimeError:
            raise Stuck from None
        direction = total + extra @ rows  # the length that nnls reports can be far too small
        # Whitened columns have length 1, so the sum reaches 1 along any direction that separates.
        if np.hypot(np.linalg.norm(direction), slack * extra.sum()) < 0.5:
            return None
        gains = white.all_margins(direction) * shrink
        harmed = np.setdiff1d(np.flatnonzero(gains < -slack * gains.max()), chosen)
        if len(harmed) == 0:
            return white.original(direction), gains
        chosen = np.append(chosen, harmed[np.argsort(gains[harmed])[:batch]])
