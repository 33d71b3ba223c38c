"""The commonest near repeat: one measurement in two units, rounded apart in its last digits.

Three rows show such a pair, far sooner than `repeats` can. A mistake here only chooses a slower
method.
"""

import numpy as np

from ..inputs import Array
from .objective import Objective
from .repeats import SUSPECT, has_room

ROUNDING = 1e-12  # a difference this small comes from an exact repeat
CLOSE = 3e-5  # for two angles, which must then stand up to more rows


def near_twin_mixes(objective: Objective) -> tuple[np.ndarray, Array] | None:
    """The `columns` and `mixes` of `Repeats`, or None."""
    if not has_room(objective):
        return None
    X = objective.X
    # No change of units alters the ratio of two differences. Its angle is easier to compare.
    angles = np.arctan((X[1] - X[0]) / (X[-1] - X[0]))
    order = angles.argsort()
    angles = angles[order]
    gaps = angles[1:] - angles[:-1]
    if len(pairs := ((gaps > ROUNDING) & (gaps < CLOSE)).nonzero()[0]) == 0:
        return None

    some, firsts, seconds = X[:: 1 + objective.m // 50], order[pairs], order[pairs + 1]
    mean = some.mean(axis=0)
    first, second = (some[:, firsts] - mean[firsts]).T, (some[:, seconds] - mean[seconds]).T
    slopes = np.vecdot(first, second) / np.vecdot(first, first)
    rests = second - slopes[:, None] * first
    rest, size = np.vecdot(rests, rests), np.vecdot(second, second)
    offset = len(some) * (mean[seconds] ** 2 + (slopes * mean[firsts]) ** 2)
    near = (rest < SUSPECT * size) & (rest > ROUNDING**2 * (size + offset))
    firsts, seconds, slopes = firsts[near], seconds[near], slopes[near]
    if not near.any() or set(firsts) & set(seconds):
        return None
    mixes, each = np.zeros((objective.n, len(seconds))), np.arange(len(seconds))
    mixes[seconds, each], mixes[firsts, each] = 1, -slopes
    mixes[0] = -mean @ mixes
    return seconds, mixes
