"""A penalized problem with few rows, restated with one column for each row.

The best weights are a mix of the rows, so only the rows' own directions matter. A QR factorization
finds them. It is slower than `dual`, but copes with columns that are many powers of ten apart.
"""

from typing import NamedTuple

import numpy as np

from ..inputs import Array, require_finite
from .descend import SMALL_DROP, minimize
from .dual import FEW_COLUMNS
from .memory import cut
from .objective import Objective, Stuck
from .threads import linalg
from .whitening import surveyed


def try_row_space(objective: Objective) -> tuple[Array, float, int] | None:
    """What `descend.minimize` would return, or None."""
    m = objective.m
    # With fewer columns than this, half an n × n matrix takes less room than the new problem.
    if not objective.penalized or objective.n < max(1.7 * m, FEW_COLUMNS):
        return None
    require_finite(objective.X, "X")
    space = RowSpace(objective)
    restated = Objective(space.coordinates(), objective.signs, objective.penalty[: m + 1])
    restated.layout.room = objective.layout.room - restated.X.nbytes
    try:
        best, cost, steps = minimize(restated, None)
    except Stuck:
        return None
    directions = _directions(restated.X)
    del restated  # to make room
    # Where rows agree in many huge columns, rounding can bury a small one that tells them apart.
    if directions < m and directions < _directions(RowSpace(objective, evened=True).coordinates()):
        return None
    theta = space.original(best)
    true_cost = objective.cost(theta)
    return (theta, true_cost, steps) if abs(true_cost - cost) < SMALL_DROP * m else None


def _directions(coordinates: Array) -> int:
    return int(coordinates[:, 1:].any(axis=0).sum())


class Pivoted(NamedTuple):
    """A QR factorization as LAPACK keeps it: Q lies in `turns`, and below R's diagonal."""

    R: Array
    places: np.ndarray  # the row of X that each column of R stands for
    turns: Array

    def q_times(self, column: Array) -> Array:
        return linalg().lapack.dormqr("L", "N", self.R, self.turns, column, 1)[0]


def _pivoted(square: Array, places: np.ndarray) -> Pivoted:
    """Takes the largest column first, and so on. The square is overwritten."""
    R, order, turns, _, _ = linalg().lapack.dgeqp3(square, 20 * len(square), overwrite_a=1)
    return Pivoted(R, places[order - 1], turns)  # LAPACK counts from 1


class RowSpace:
    """Xᵀ = QR, built up from the largest features and then a batch of the others at a time.

    Q would be as large as X, so each batch's part of it is worked out again when it is needed.
    X is taken to end in a row of zeros, which gives R a spare row for the new column of ones.

    `evened` serves only to count directions. It shrinks the huge columns to one size, at which
    whatever their rounding errors bury is too small to matter under the penalty.
    """

    def __init__(self, objective: Objective, evened: bool = False) -> None:
        self._X, self._m, m = objective.X, objective.m, objective.m
        self._centre, factors, spreads = surveyed(objective)
        self._shrink = np.append(factors, 0)
        self._units = spreads.clip(min=1e8 * objective.lam**0.5) if evened else np.ones(objective.n)
        spreads /= self._units
        # With the largest first, each feature is rounded by its own size and not by the others'.
        self._first, rest = np.split(1 + np.argsort(-spreads[1:]), [m + 1])
        self._sizes = spreads[self._first]
        most = (objective.layout.room // (8 * m) - m) // 3
        self._batches = [rest[part] for part in cut(len(rest), most)]

    def coordinates(self) -> Array:
        """The new X, which is Rᵀ after a column of ones. It is written over R."""
        R, places, _ = self._finished()
        for k in reversed(range(self._m)):
            # Where a row repeats others, rounding leaves specks that would pass for a tiny column.
            cells, rows = R[k, k:-1], places[k:-1]
            cells[np.abs(cells) < 1e-14 * self._sizes[k]] = 0
            R[k + 1] = 0
            R[k + 1, rows] = cells / self._shrink[rows]
        R[0] = 1
        return R.T[:-1]

    def original(self, best: Array) -> Array:
        """The weights on the columns of X, which are Q times those on the new X."""
        theta = np.zeros(self._X.shape[1])
        weights = self._finished().q_times(np.append(best[1:], 0)[:, None])
        for count, batch in reversed(list(enumerate(self._batches))):
            V, T = self._take_in(self._factorized(count), batch)
            weights, share, _ = linalg().lapack.dtpmqrt(0, V, T, weights, np.zeros((len(batch), 1)))
            theta[batch] = share[:, 0]
            del V  # to make room
        theta[self._first] = self._factorized(0).q_times(weights)[:, 0]
        theta[0] = best[0] - self._centre @ theta
        return theta

    def _features(self, columns: np.ndarray, places: np.ndarray) -> Array:
        """These columns of X as rows, in Fortran's order so that LAPACK can overwrite them."""
        cells = self._X[np.ix_(places % self._m, columns)]
        cells -= self._centre[columns]
        cells *= self._shrink[places, None]
        cells /= self._units[columns]
        return cells.T

    def _factorized(self, batches: int) -> Pivoted:
        """Of the largest features, with this many batches taken into R."""
        places = np.arange(self._m + 1)
        factors = _pivoted(self._features(self._first, places), places)
        for batch in self._batches[:batches]:
            self._take_in(factors, batch)
        return factors

    def _take_in(self, factors: Pivoted, batch: np.ndarray) -> tuple[Array, Array]:
        """Reflect the batch into R, in place. Returns the reflections."""
        R, features = factors.R, self._features(batch, factors.places)
        return linalg().lapack.dtpqrt(0, min(8, len(R)), R, features, 1, 1)[1:3]

    def _finished(self) -> Pivoted:
        """R of all the features, factorized once more so that its rows run from large to small."""
        R, places, _ = self._factorized(len(self._batches))
        for k in range(self._m):
            R[k + 1 :, k] = 0
        return _pivoted(R, places)
