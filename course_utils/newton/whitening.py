"""The same cost in new coordinates, in which the columns are orthogonal and of one size.

This copes with the most, but every pass over X is slow, and it holds up to eight square matrices.
"""

from collections.abc import Callable

import numpy as np

from ..inputs import Array
from .memory import cut
from .objective import Objective
from .threads import linalg
from .triangle import Triangle

DEPENDENT = 1e-13  # a mix of columns this much smaller than its parts is zero but for rounding
ORDINARY, EXTREME = 3, 1000  # times a column's usual distance from its middle


def centre_and_shrink(
    objective: Objective, most: float = EXTREME
) -> tuple[Array, Callable[[slice], Array]]:
    """Each column's middle, and what gives each row of a piece a factor: 1 unless it is extreme.

    A row far beyond the usual would make all the others look alike, so it is to be shrunk
    until no cell is more than `most` times the usual.
    """
    X, some = objective.X, objective.X[:: 1 + objective.m // 50]
    centre, usual = np.empty((2, X.shape[1]))
    for columns in cut(X.shape[1], 10_000 // len(some)):  # `some` may be all of a wide X
        centre[columns] = np.median(some[:, columns], axis=0)
        centre[0] = 0  # the ones stay
        distances = np.abs(some[:, columns] - centre[columns])
        usual[columns] = np.quantile(distances, 0.8, axis=0, method="lower")
    for column in np.flatnonzero(usual == 0):  # mostly one value, so go by the others
        others = np.abs(X[X[:, column] != centre[column], column] - centre[column])
        usual[column] = np.quantile(others, 0.8, method="lower") if len(others) else np.inf

    def shrink(piece: slice) -> Array:
        distances = X[piece] - centre
        distances /= usual
        return 1 / (np.abs(distances, distances).max(axis=1) / most).clip(min=1)

    return centre, shrink


def surveyed(objective: Objective, most: float = EXTREME) -> tuple[Array, Array, Array]:
    """The columns' middles, all the rows' factors, and each column's reach after shrinking."""
    centre, shrink = centre_and_shrink(objective, most)
    factors, spreads = np.empty(objective.m), np.zeros(objective.n)
    for piece in objective.layout.pieces(16):
        factors[piece] = shrink(piece)
        distances = np.abs(objective.X[piece] - centre) * factors[piece, None]
        spreads = np.maximum(spreads, distances.max(axis=0))
    return centre, factors, spreads


def as_scale(sizes: Array) -> Array:
    """The columns' sizes, made fit to divide by."""
    if not np.isfinite(sizes).all():
        raise ValueError("X holds numbers too large to add up. Scale the features down.")
    return np.where(sizes == 0, 1, sizes)


def _svd(matrix: Array) -> tuple[Array, Array]:
    """The singular values and the right singular vectors. The matrix is overwritten."""
    return linalg().svd(matrix, full_matrices=False, overwrite_a=True, check_finite=False)[1:]


def _fades(kept: Array, left_out: Array) -> bool:
    """Whether the directions dwindle past DEPENDENT, as powers do. Repeats leave a wide gap."""
    return bool(kept.min(initial=1) < 1e4 * DEPENDENT and left_out.max(initial=0) > DEPENDENT / 100)


class Whitened(Objective):
    """Directions that change no score are left out, so duplicate columns share their weight."""

    whitened = examined = True
    centre: Array

    def __init__(self, raw: Objective, most: float) -> None:
        X, self._raw = raw.X, raw
        self.centre, self.shrink = centre_and_shrink(raw, most)

        def shrunk(block: slice) -> Array:
            return self.shrink(block)[:, None] * (X[block] - self.centre)

        if raw.m < raw.n and not raw.penalized:
            R = shrunk(slice(0, raw.m))  # smaller than its own triangle
        else:
            R = Triangle(map(shrunk, raw.layout.pieces(16)), raw.penalty).whole()
        # A column's rounding errors follow its size before centring, so that is its scale.
        spread = np.abs(R).max(axis=0)
        scale = as_scale(np.maximum(spread, np.abs(self.centre) * np.sqrt(raw.m)))
        R /= scale
        sizes, directions = _svd(R)
        del R
        kept = sizes > DEPENDENT * sizes[0]
        self.faded = _fades(sizes[kept] / sizes[0], sizes[~kept] / sizes[0])
        self._basis = directions[kept].T / sizes[kept] / scale[:, None]
        self._inverse = directions[kept] * sizes[kept, None] * scale

        del directions
        roots = np.zeros(kept.sum())
        if raw.penalized:  # turn the axes until the penalty is a plain sum of squares again
            penalty_rows = np.sqrt(raw.penalty)[:, None] * self._basis
            roots, turn = _svd(penalty_rows)
            self._basis, self._inverse = self._basis @ turn.T, turn @ self._inverse
        super().__init__(X, raw.signs, roots**2, copies=2)
        self.penalized = raw.penalized
        # Converting a row subtracts large numbers to get small ones, and leaves errors this big.
        self.rounding = 1e-13 + 1e-15 * (spread @ np.abs(self._basis)).max()
        # A large X is converted anew on every pass, so that no second copy of it is held.
        self._all_rows = None
        if len(self.layout.blocks) == 1:
            self._all_rows = self.rows(slice(None))

    def rows(self, block: slice | np.ndarray) -> Array:
        if self._all_rows is not None:
            return self._all_rows[block]
        return (self.X[block] - self.centre) @ self._basis

    def original(self, theta: Array) -> Array:
        theta = self._basis @ theta
        theta[0] -= self.centre @ theta
        return theta

    def baseline(self) -> tuple[Array, float]:
        theta, cost = self.raw.baseline()
        return self.converted(theta), cost

    def converted(self, theta: Array) -> Array:
        return self._inverse @ np.append(theta[0] + self.centre @ theta, theta[1:])


def restated[T: Objective](raw: Objective, cure: Callable[[Objective, float], T]) -> T:
    """`cure` is `Whitened` or `Selected`. Either leaves out what rounding seems to have made.

    Even when shrunk, an extreme row can hide the others' last digits. Shrinking it further costs
    accuracy, so that is kept only if it leaves less out.
    """
    cured = cure(raw, EXTREME)
    if raw.penalized or cured.n == min(raw.m, raw.n):
        return cured
    _, shrink = centre_and_shrink(raw)
    if all(shrink(piece).min() == 1 for piece in raw.layout.pieces(16)):
        return cured
    closer = cure(raw, ORDINARY)
    return closer if closer.n > cured.n else cured
