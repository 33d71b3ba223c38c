"""Separation: some direction raises a row's margin and lowers none.

Without a penalty the cost falls for ever along such a direction, so it has no minimum.
"""

from collections.abc import Callable

import numpy as np

from ..inputs import Array
from .objective import Objective, Stuck
from .whitening import Whitened, centre_and_shrink, restated, surveyed

EXACT = 1e-14  # a score this much smaller than its terms is zero but for rounding
CLOSE = 1e-7  # a direction may be mended if no row loses more than this share of the largest gain
CLEAR = 1e-5  # rounding in whitened columns. Chance cancellations leave 30 times as much or more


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
    shrink = (
        objective.shrink if isinstance(objective, Whitened) else centre_and_shrink(objective)[1]
    )

    def judged(piece: slice) -> Array:
        blur = 2e-16 * np.abs(objective.rows(piece)).dot(np.abs(direction))  # in each gain
        excused = np.where(gains[piece] < -blur, gains[piece], gains[piece].clip(min=0))
        # Beside what an extreme row gains, real harm to the others would pass for rounding.
        return excused * shrink(piece)

    return harms_none(judged, 1e-13)


def separates_once_mended(objective: Objective, direction: Array) -> bool:
    """Where large terms cancel, as in two nearly equal columns, rounding defeats `separates`."""

    def is_close(gains: Array) -> bool:
        return bool(gains.min() > -CLOSE * gains.max())

    raw, gains = objective.raw, objective.all_margins(direction)
    if not is_close(gains):
        return False
    _, shrink, _ = surveyed(raw)
    gains *= shrink  # so that an extreme row's gain hides no harm
    try:
        return is_close(gains) and can_be_made_exact(raw, objective.original(direction), gains)
    except Stuck:
        return False  # further steps may yet prove a minimum


def can_be_made_exact(raw: Objective, direction: Array, gains: Array) -> bool:
    """Whether the rows that gain about nothing can be put right on the boundary.

    A polynomial can be large on a few far rows and tiny on the rest, without being zero there.
    Only on their own scale do those rows show the difference. High powers can cancel even there,
    by chance, so this raises Stuck if those rows' columns are nearly dependent in other ways too.
    """
    level = gains <= max(-10 * gains.min(), 1e-13 * gains.max())
    if not level.any():
        return True
    alone = restated(Objective(raw.X[level], raw.signs[level], raw.penalty), Whitened)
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
    exact = is_exact(direction) or is_exact(without_specks)
    if exact and alone.rounding > CLEAR:
        raise Stuck
    return exact


def has_telltale_column(objective: Objective) -> bool:
    """Whether one column alone separates, as that of a category seen in one class only does."""
    lows = np.full((2, objective.X.shape[1]), np.inf)  # of each class, in each column
    highs = -lows
    for piece in objective.layout.pieces():
        for label, sign in enumerate([-1, 1]):
            rows = objective.X[piece][objective.signs[piece] == sign]
            lows[label] = np.minimum(lows[label], rows.min(axis=0, initial=np.inf))
            highs[label] = np.maximum(highs[label], rows.max(axis=0, initial=-np.inf))
    apart = (highs <= lows[::-1]).any(axis=0)  # one class ends where the other begins, or before
    return bool((apart & (lows.min(axis=0) < highs.max(axis=0))).any())
