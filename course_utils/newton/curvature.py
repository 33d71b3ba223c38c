"""How the cost curves: the Hessian H = XᵀWX + penalty, and cheaper stand-ins for it.

W holds each row's weight, h(1 - h). Every kind has `solve`, which turns a gradient into a step,
and `gap`, which bounds how far a point's cost lies above the minimum.
"""

from functools import cached_property, reduce
from operator import iadd

import numpy as np

from ..inputs import Array
from .cholesky import factorize, routine, solve
from .objective import Objective, Point
from .sample import Sample
from .whitening import triangle

SMALL_SHARE = 0.05  # a proof needs under 1; less makes theta accurate where the cost is flat
PIECE_CELLS = 2**16  # of X, weighted at one time; smaller pieces slow the product down
LIFT = 1e-22  # curvature added to every direction of a Hessian that would have no inverse


class Unsuitable(Exception):
    """This kind of curvature cannot describe these columns."""


def root_weights(margins: Array) -> Array:
    """The square root of h(1 - h), in a form that stays exact far from the boundary."""
    return 0.5 / np.cosh(0.5 * margins)


class Hessian:
    """The Hessian of all the objective's rows, or an estimate of it from a sample.

    A quick one works in single precision, and skips the rows that weigh next to nothing.
    """

    def __init__(
        self, objective: Objective, point: Point, sample: Sample | None = None, quick: bool = False
    ) -> None:
        source = sample or objective
        self._source, self._quick = source, quick
        self._stride = sample.stride if sample else 1
        self._chosen: np.ndarray | slice = sample.chosen if sample else slice(None)
        self._roots = root_weights(point.margins[self._chosen])
        if sample:
            self._roots *= sample.root_shares
        # Even an exact one skips rows whose errors are close to vanishing from the gradient.
        light = 1e-60 + (0.35 * self._roots.sum() / source.m if quick else 0)
        self._roots[self._roots < light] = 0
        self.rows_used = int(np.count_nonzero(self._roots)) if quick else source.m
        H = source.total(self._products)
        diagonal = H.ravel()[:: source.n + 1]
        diagonal += source.penalty

        # Curvature below floor × size is lost in rounding. A whitened column's rounding errors
        # come from all the original columns, so there the largest entry sets every size.
        self._floor = 3e-6 if quick else source.rounding
        self._size = (
            np.full(source.n, diagonal.max()) if source.whitened else diagonal.astype(float)
        )
        factor = factorize(H.T, self._floor * self._size)
        if factor is None:
            if not source.whitened:
                raise Unsuitable
            lifted = source.penalty + LIFT * self._size + 1e-200
            factor = np.asfortranarray(triangle(self._weighted, source.blocks, lifted).T)
        self._factor = factor

    def solve(self, gradient: Array) -> Array:
        step = solve(self._factor, gradient)
        return step if self._stride == 1 else step / self._stride

    def gap(self, point: Point) -> float:
        """A finite gap also proves that a minimum exists.

        The step predicts a change in each row's error |h - y| that would cancel the gradient.
        If all errors stay positive, no direction can lower every one of them, which rules out
        separation; and by convex duality the size of the changes bounds the gap.
        """
        source = self._source
        if not self._flattest > self._floor:  # rounding could fake that much
            if not source.whitened:
                raise Unsuitable
            if not (source.penalized and self._flattest > 1000 * LIFT):
                return np.inf
        step = self.solve(point.gradient)
        roots_now = root_weights(point.margins[self._chosen]) + 1e-150
        # Each change is taken as a share of the row's weight, which is below its error.
        shares = source.margins(self._stride * step) * (self._roots / roots_now) ** 2
        if not np.abs(shares).max() < SMALL_SHARE:
            return np.inf
        shares *= roots_now
        return (shares.dot(shares) + self._stride * step.dot(source.penalty * step)) / 2

    def _weighted(self, block: slice) -> np.ndarray:
        rows, roots = self._source.rows(block), self._roots[block]
        if not self._quick:
            return rows * roots[:, None]
        if self.rows_used < 0.7 * self._source.m:
            kept = roots.nonzero()[0]
            rows, roots = rows[kept], roots[kept]
        single = rows.astype(np.float32)
        single *= roots.astype(np.float32)[:, None]
        return single

    def _products(self, block: slice) -> Array:
        """A piece at a time, so that the weighted copy stays small."""
        n, end = self._source.n, min(block.stop, self._source.m)
        size = max(PIECE_CELLS // n, 8 * n)
        pieces = (slice(first, min(first + size, end)) for first in range(block.start, end, size))
        return reduce(iadd, (rows.T.dot(rows) for rows in map(self._weighted, pieces)))

    @cached_property
    def _flattest(self) -> float:
        """About how much the flattest direction curves, as a share of the diagonal."""
        by_penalty = self._source.penalty[-1] / self._size.max()
        if by_penalty > self._floor:
            return by_penalty
        scaled = self._factor / np.sqrt(self._size).astype(self._factor.dtype)[:, None]
        return routine("pocon", scaled.dtype)(scaled, 1.0, "L")[0]
