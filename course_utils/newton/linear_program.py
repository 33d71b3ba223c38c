"""Settle whether the rows are separable, when no quicker test can."""

import numpy as np

from ..inputs import Array
from .objective import Objective, Stuck
from .whitening import Whitened, surveyed

EXACT = 1e-14  # a score this much smaller than its terms is zero but for rounding


def is_separable(objective: Objective, margins: Array) -> bool:
    """Raises Stuck if some direction seems to separate the rows, and cannot be confirmed."""
    white = objective if isinstance(objective, Whitened) else Whitened(objective.raw)
    # Whitening can nudge rows off a boundary that they lie on, so at first allow them some harm.
    for slack in white.rounding, 0.0:
        if (found := _best_direction(white, margins, slack)) is None:
            return False
        if _can_be_made_exact(white.raw, *found):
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


def _can_be_made_exact(raw: Objective, direction: Array, gains: Array) -> bool:
    """Whether the rows that gain about nothing can be put right on the boundary.

    A polynomial can be large on a few far rows and tiny on the rest, without being zero there.
    Only on their own scale do those rows show the difference.
    """
    level = gains <= max(-10 * gains.min(), 1e-13 * gains.max())
    if not level.any():
        return True
    alone = Whitened(Objective(raw.X[level], raw.signs[level], raw.penalty))
    shrink = alone.layout.joined(alone.shrink)
    for _ in range(2):  # take away the part that moves them, and then the rounding in that
        direction = direction - alone.original(alone.column_sums(shrink**2 * (alone.X @ direction)))

    def is_exact(tried: Array) -> bool:
        gains = raw.all_margins(tried)
        sizes = (np.abs(raw.X[piece]).dot(np.abs(tried)) for piece in raw.layout.pieces())
        blurs = EXACT * np.concatenate(list(sizes))
        usual_blur = np.average(blurs[level], weights=shrink)
        blurs += usual_blur  # a row of small cells shares in the others' rounding
        on_boundary = np.average(np.abs(gains[level]), weights=shrink) <= usual_blur
        return bool(on_boundary and (gains >= -10 * blurs).all() and (gains > 100 * blurs).any())

    centre, _, spreads = surveyed(raw)
    terms = np.abs(direction) * (np.abs(centre) + spreads)
    without_specks = np.where(terms < EXACT * terms.max(), 0, direction)
    return is_exact(direction) or is_exact(without_specks)
