"""The same cost in new coordinates, in which the columns are orthogonal and of one size.

Forming the Hessian squares the effect of rounding, so it cannot tell nearly dependent columns
apart: a timestamp from the column of ones, or x⁹ from x⁷. A QR factorization of X can.
"""

from collections.abc import Callable

import numpy as np

from ..inputs import Array
from .objective import Objective
from .threads import linalg

DEPENDENT = 1e-13  # a mix of columns this much smaller than its parts is zero but for rounding


def triangle(rows: Callable[[slice], Array], blocks: list[slice], diagonal: Array) -> Array:
    """The triangular R with RᵀR = rowsᵀrows + diag(diagonal), found without forming that sum."""
    R = np.diag(np.sqrt(diagonal))
    for block in blocks:
        R = linalg().lapack.dtpqrt(0, min(8, len(R)), R, rows(block))[0]
    return R


def centre_and_shrink(objective: Objective) -> tuple[Array, Array]:
    """Each column's middle, and a factor for each row that is 1 unless the row is extreme.

    A row far beyond the usual would make all the others look alike, so it is to be shrunk.
    """
    X, some = objective.X, objective.X[:: 1 + objective.m // 50]
    centre = np.append(0.0, np.median(some[:, 1:], axis=0))
    usual = np.quantile(np.abs(some - centre), 0.8, axis=0, method="lower")
    for column in np.flatnonzero(usual == 0):  # mostly one value, so go by the others
        others = np.abs(X[X[:, column] != centre[column], column] - centre[column])
        usual[column] = np.quantile(others, 0.8, method="lower") if len(others) else np.inf
    excess = [np.abs((X[rows] - centre) / usual).max(axis=1) / 1000 for rows in objective.blocks]
    return centre, 1 / np.concatenate(excess).clip(min=1)


class Whitened(Objective):
    """Directions that change no score are left out, so duplicate columns share their weight."""

    whitened = True

    def __init__(self, raw: Objective) -> None:
        X, self._raw = raw.X, raw
        self._centre, self.shrink = centre_and_shrink(raw)

        def shrunk(block: slice) -> Array:
            return (X[block] - self._centre) * self.shrink[block, None]

        if raw.m < raw.n and not raw.penalized:
            R = shrunk(slice(None))  # smaller than its own triangle
        else:
            R = triangle(shrunk, raw.blocks, raw.penalty)
        # A column's rounding errors follow its size before centring, so that is its scale.
        scale = np.maximum(np.abs(R).max(axis=0), np.abs(self._centre) * np.sqrt(raw.m))
        if not np.isfinite(scale).all():
            raise ValueError("X holds numbers too large to add up. Scale the features down.")
        scale[scale == 0] = 1
        _, sizes, directions = np.linalg.svd(R / scale, full_matrices=False)
        kept = sizes > DEPENDENT * sizes[0]
        self._basis = directions[kept].T / sizes[kept] / scale[:, None]
        self._inverse = directions[kept] * sizes[kept, None] * scale

        roots = np.zeros(kept.sum())
        if raw.penalized:  # turn the axes until the penalty is a plain sum of squares again
            penalty_rows = np.sqrt(raw.penalty)[:, None] * self._basis
            _, roots, turn = np.linalg.svd(penalty_rows, full_matrices=False)
            self._basis, self._inverse = self._basis @ turn.T, turn @ self._inverse
        super().__init__(X, raw.signs, roots**2)
        self.penalized = raw.penalized
        # Converting a row subtracts large numbers to get small ones, and leaves errors this big.
        self.rounding = 1e-13 + 1e-15 * (np.abs(R).max(axis=0) @ np.abs(self._basis)).max()
        # A large X is converted anew on every pass, so that no second copy of it is held.
        self._all_rows = (X - self._centre) @ self._basis if len(self.blocks) == 1 else None

    def rows(self, block: slice | np.ndarray) -> Array:
        if self._all_rows is not None:
            return self._all_rows[block]
        return (self.X[block] - self._centre) @ self._basis

    def original(self, theta: Array) -> Array:
        theta = self._basis @ theta
        theta[0] -= self._centre @ theta
        return theta

    def baseline(self) -> tuple[Array, float]:
        theta, cost = self._raw.baseline()
        return self.converted(theta), cost

    def converted(self, theta: Array) -> Array:
        """The reverse of `original`."""
        return self._inverse @ np.append(theta[0] + self._centre @ theta, theta[1:])
