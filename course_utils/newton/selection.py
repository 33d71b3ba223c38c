"""An unpenalized problem on just enough columns to give the same scores as all of them.

This takes on the dependent columns that `repeats` cannot, in far less room than `whitening`: it
holds one `Triangle` at a time.
"""

from collections.abc import Iterator

import numpy as np

from ..inputs import Array
from .memory import cut
from .objective import Objective
from .triangle import Triangle
from .whitening import DEPENDENT, as_scale, surveyed


class Selected(Objective):
    """The chosen columns are centred, and scaled so that no square overflows."""

    selected = examined = True

    def __init__(self, raw: Objective, most: float) -> None:
        self._raw = raw
        self._middle, self._shrink, spreads = surveyed(raw, most)
        # A column's rounding errors follow its size before centring, so that is its scale.
        self._scale = as_scale(np.maximum(spreads, np.abs(self._middle)))
        self._chosen = self._independent()
        self.centre = (self._middle / self._scale)[self._chosen]
        super().__init__(raw.X, raw.signs, np.zeros(len(self._chosen)), copies=2)

    def rows(self, block: slice | np.ndarray) -> Array:
        return self._cells(block, self._chosen)

    def original(self, theta: Array) -> Array:
        weights = np.zeros(self.raw.n)
        weights[self._chosen] = theta
        return self._unscaled(weights)

    def answer(self, theta: Array, cost: float) -> tuple[Array, float]:
        shared = self._unscaled(self._shared(theta))
        shared_cost = self.raw.cost(shared)
        if shared_cost < cost * (1 + 1e-10):
            return shared, shared_cost
        return self.original(theta), cost

    def nearest(self, scores: Array) -> Array:
        """The theta whose scores come nearest to these, by least squares."""
        triangle, theta = Triangle(self._shrunk(self._chosen), np.zeros(self.n)), np.zeros(self.n)
        for _ in range(3):  # each round removes most of the last one's rounding
            shortfalls = scores - self.all_margins(theta) * self.signs
            theta += triangle.solve(self.column_sums(shortfalls * self._shrink**2))
        return theta

    def _unscaled(self, weights: Array) -> Array:
        theta = weights / self._scale
        theta[0] -= self._middle @ theta
        return theta

    def _cells(self, block: slice | np.ndarray, columns: np.ndarray) -> Array:
        cells = self.raw.X[block][:, columns]
        cells -= self._middle[columns]
        cells /= self._scale[columns]
        return cells

    def _shrunk(self, columns: np.ndarray) -> Iterator[Array]:
        row_bytes = 3 * 8 * len(columns)  # three copies, in a fifth of the room
        for piece in cut(self.raw.m, self.raw.layout.room // (5 * row_bytes)):
            yield self._cells(piece, columns) * self._shrink[piece, None]

    def _independent(self) -> np.ndarray:
        """The columns that are no mix of earlier ones, found as many at a time as room allows."""
        raw, chosen, seen = self.raw, np.empty(0, int), 0
        lift = DEPENDENT / 30 * raw.m**0.5
        at_once = int((raw.layout.room / 7) ** 0.5)  # more than can be independent
        while seen < raw.n:
            more = np.arange(seen, raw.n)[: at_once - len(chosen)]
            columns, seen = np.append(chosen, more), seen + len(more)
            triangle = Triangle(self._shrunk(columns), np.full(len(columns), lift**2))
            # A column that only the lift keeps apart from the earlier ones has a length of about
            # 1 / lift in R⁻¹, and the others far less. A few random vectors measure them all.
            probes = np.random.default_rng(0).normal(size=(8, len(columns)))
            lengths = np.std([triangle.half_solve(probe) for probe in probes], axis=0)
            chosen = columns[lengths * lift < 0.03]
            del triangle  # to make room
        return chosen

    def _shared(self, theta: Array) -> Array:
        """Small weights on all the columns that give the same scores."""
        from scipy.sparse.linalg import LinearOperator, lsqr  # seldom needed

        def slopes(scores: Array) -> Array:
            return (scores @ self.X - scores.sum() * self._middle) / self._scale

        scaled = LinearOperator(self.X.shape, lambda w: self.X @ self._unscaled(w), slopes)
        scores = self.all_margins(theta) * self.signs
        weights = lsqr(scaled, scores, atol=1e-9, btol=1e-9, iter_lim=100)[0]
        # That is rough, so the chosen columns make up the difference.
        weights[self._chosen] += self.nearest(scores - self.X @ self._unscaled(weights))
        return weights
