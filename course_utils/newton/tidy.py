"""The same cost without the two commonest reasons for a Hessian with no inverse.

A column far from zero, such as a timestamp, is centred. A column that repeats a mix of others gets
a penalty: the others can do its work for free, so the lowest cost stays as it was. Both are much
cheaper than `whitening`, which takes on whatever is left.
"""

import numpy as np

from ..inputs import Array
from .near_twins import near_twin_mixes
from .objective import Objective, recentred
from .obvious_repeats import obvious_mixes
from .repeats import NearlyDependent, Repeats, column_spreads, find_repeats

FAR = 100  # spreads from zero


class Tidied(Objective):
    examined = True
    centre: Array
    near_repeats: Repeats | None = None

    def __init__(self, raw: Objective, centre: Array, repeats: Repeats | None) -> None:
        self._raw, self.centre, self._repeats = raw, centre, repeats
        self._centred = bool(centre.any())
        penalty = raw.penalty.copy()
        if repeats:  # about as much curvature as the rows give each of those columns
            penalty[repeats.columns] = raw.m * repeats.spreads[repeats.columns] ** 2 / 4
        super().__init__(raw.X, raw.signs, penalty, copies=self._centred)
        self.lam, self.penalized = raw.lam, raw.penalized

    def rows(self, block: slice | np.ndarray) -> Array:
        return self.X[block] - self.centre if self._centred else self.X[block]

    def original(self, theta: Array) -> Array:
        theta = recentred(theta, -self.centre)
        return self._repeats.shared(theta) if self._repeats else theta

    def converted(self, theta: Array) -> Array:
        if self._repeats:
            theta = theta - self._repeats.mixes @ theta[self._repeats.columns]
        return recentred(theta, self.centre)

    def answer(self, theta: Array, cost: float) -> tuple[Array, float]:
        added = theta.dot((self.penalty - self.raw.penalty) * theta) / 2
        return self.original(theta), cost - added


def middle_and_spread(X: Array) -> tuple[Array, Array]:
    """Each column's median and the width of its middle half, from a few rows."""
    glimpse = np.sort(X[:: 1 + len(X) // 16], axis=0)
    half = (len(glimpse) - 1) // 2
    middle = (glimpse[half] + glimpse[-1 - half]) / 2
    middle[0] = 0  # the ones stay
    return middle, glimpse[-1 - half // 2] - glimpse[half // 2]


def _middle_and_centre(X: Array) -> tuple[Array, Array]:
    """The centre is the middle of a column that is far from zero, and 0 for any other."""
    middle, spread = middle_and_spread(X)
    far = np.abs(middle) > FAR * spread
    far &= (spread > 0) | (np.abs(middle) > FAR)  # a 0/1 column that is mostly 1 is not far
    return middle, np.where(far, middle, 0)


def centred(raw: Objective) -> Tidied | None:
    """None unless a column is so far from zero that single precision would blur it.

    Every `subspace` search asks, so this looks at fewer rows than `middle_and_spread` does.
    """
    low, high = raw.X[:4].min(axis=0), raw.X[:4].max(axis=0)
    far = (np.abs(low) > 3 * FAR * (high - low)) & (high > low)
    if not far.any():
        return None
    tidy = Tidied(raw, np.where(far, low, 0), None)
    tidy.known = raw.known  # every fit that shares this X finds the same centre
    return tidy


def obviously_tidied(raw: Objective) -> Tidied | None:
    """A quick look, before any Hessian has failed. `tidied` may yet find more."""
    if raw.penalized or (found := obvious_mixes(raw)) is None:
        return None
    middle, centre = _middle_and_centre(raw.X)
    spreads = column_spreads(raw, middle)
    if not np.isfinite(spreads).all():
        return None
    tidy = Tidied(raw, centre, Repeats(*found, spreads))
    tidy.examined = False
    return tidy


def tidied(objective: Objective) -> Tidied | None:
    """None if there is nothing to tidy, or if that has been asked before."""
    if objective.examined:
        return None
    objective.examined, objective = True, objective.raw
    middle, centre = _middle_and_centre(objective.X)
    try:
        repeats = None if objective.penalized else find_repeats(objective, middle)
    except NearlyDependent as nearly:
        return _nearly_dependent(objective, centre, nearly.args[0])
    return Tidied(objective, centre, repeats) if repeats or centre.any() else None


def with_near_twins(objective: Objective) -> Tidied | None:
    """What `tidied` would give, if a quick look finds pairs of columns that nearly agree."""
    if objective.penalized or objective is not objective.raw:
        return None
    if (found := near_twin_mixes(objective)) is None:
        return None
    middle, centre = _middle_and_centre(objective.X)
    return _nearly_dependent(objective, centre, Repeats(*found, column_spreads(objective, middle)))


def _nearly_dependent(raw: Objective, centre: Array, near: Repeats) -> Tidied:
    tidy = Tidied(raw, centre, None)
    tidy.nearly_dependent, tidy.near_repeats = True, near
    return tidy
