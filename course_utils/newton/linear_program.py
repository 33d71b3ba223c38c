"""Settle whether the rows are separable, when no quicker test can."""

import numpy as np

from ..inputs import Array
from .objective import Objective, Stuck
from .separation import can_be_made_exact
from .whitening import Whitened


def is_separable(objective: Objective, margins: Array) -> bool:
    """Raises Stuck if some direction seems to separate the rows, and cannot be confirmed."""
    white = objective if isinstance(objective, Whitened) else Whitened(objective.raw)
    # Whitening can nudge rows off a boundary that they lie on, so at first allow them some harm.
    for slack in white.rounding, 0.0:
        if (found := _best_direction(white, margins, slack)) is None:
            return False
        if can_be_made_exact(white.raw, *found):
            return True
    raise Stuck


def _best_direction(white: Whitened, margins: Array, slack: float) -> tuple[Array, Array] | None:
    """The raw direction that raises the sum of the margins most, and each row's gain from it.

    Only a few rows hold that sum back. So begin with those of lowest `margins`, and add any
    that the answer turns out to harm.
    """
    from scipy.optimize import linprog  # slow to import, and seldom needed

    shrink = white.layout.joined(white.shrink)
    total = white.column_sums(white.signs * shrink)
    batch = 10 * white.n
    chosen = np.argsort(margins)[:batch]
    while True:
        rows = white.rows(chosen) * white.signs[chosen, None]
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        best = linprog(-total, A_ub=-rows, b_ub=np.full(len(rows), slack), bounds=(-1, 1))
        if not best.success:
            raise Stuck
        # Whitened columns have length 1, so a direction that reaches a bound gains 1 or more.
        if -best.fun < 0.5:
            return None
        gains = white.all_margins(best.x) * shrink
        harmed = np.setdiff1d(np.flatnonzero(gains < -(1e-9 + slack) * gains.max()), chosen)
        if len(harmed) == 0:
            return white.original(best.x), gains
        chosen = np.append(chosen, harmed[np.argsort(gains[harmed])[:batch]])
