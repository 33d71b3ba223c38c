"""How the cost curves: the Hessian H = XᵀWX + penalty, and stand-ins for it.

W holds each row's weight, h(1 - h). Every kind has `solve`, which turns a gradient into a step,
and `gap`, which bounds how far a point's cost lies above the minimum.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Literal

import numpy as np

from ..inputs import Array
from .cholesky import add_products, add_to_diagonal, factorize, flattest, patternless, solve, zeros
from .memory import PerRow
from .objective import Objective, Point
from .sample import Sample, thin_rows, thin_stride
from .triangle import Triangle

Care = Literal["quick", "exact", "careful"]
SMALL_GAP = 5e-9  # in J. A point that is proven this near the lowest cost counts as the minimum
SMALL_SHARE = 0.05  # a proof needs under 1; less makes theta accurate where the cost is flat
LIGHT = 5  # a row with a larger margin weighs so little that it can be misplaced at next to no cost
BLUR = 1e-13  # ample for the rounding in a gradient, as a share of the root of H's diagonal
LIFT = 1e-22  # curvature added to every direction of a Hessian that would have no inverse


class Unsuitable(Exception):
    """This kind of curvature cannot describe these columns."""


def root_weights(margins: Array) -> Array:
    """The square root of h(1 - h), in a form that stays exact far from the boundary."""
    return 0.5 / np.cosh(0.5 * margins)


def shifts_a_light_row(objective: Objective, margins: PerRow, step: Array) -> bool:
    """A sign that a weight which only λ holds back, such as a rare category's, is still far out.

    A step that overlooks such a row moves it about `margin` times too far, which is allowed for.
    """

    def count(block: slice) -> int:
        here = margins[block]
        light = (here > LIGHT).nonzero()[0]
        if len(light) < len(here) / 10:
            shifts = objective.rows(block.start + light).dot(step)
        else:
            shifts = objective.block_margins(step, block)[light]
        return int(np.count_nonzero(np.abs(shifts) > SMALL_SHARE * here[light]))

    return objective.layout.total(count, objective.layout.stretches) > 0


class Hessian:
    """The Hessian of all the objective's rows, or an estimate of it from a sample.

    A quick one works in single precision, and skips the rows that weigh next to nothing. A careful
    one is never formed: it is a `Triangle`, which is slower but resolves far more.
    """

    def __init__(
        self, objective: Objective, point: Point, sample: Sample | None = None, care: Care = "exact"
    ) -> None:
        source, quick = sample or objective, care == "quick"
        if source.m < source.n and not (source.penalized or source.whitened):
            raise Unsuitable  # too few rows for it to have an inverse
        self._whole, self._source, self._sample, self._quick = objective, source, sample, quick
        self._stride = sample.stride if sample else 1
        self._roots = source.layout.per_row(partial(_roots, self._margins(point), sample, quick))
        self.rows_used = source.m
        if quick:
            self.rows_used = source.layout.total(lambda rows: np.count_nonzero(self._roots[rows]))
        self._skips_rows = self.rows_used < 0.7 * source.m
        # Curvature below floor × size is lost in rounding.
        self._floor = {"quick": 3e-6, "exact": source.rounding, "careful": 1e-19}[care]
        self._solve = self._by_triangle() if care == "careful" else self._by_cholesky()

    def solve(self, gradient: Array) -> Array:
        step = self._solve(gradient)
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
        step, margins = self.solve(point.gradient), self._margins(point)
        # An extreme row can owe its whole change to a part of the gradient that rounding has lost.
        lost = None if source.penalized else self._solve(BLUR * patternless(self._size))

        def changes(block: slice) -> float:
            roots_now = root_weights(margins[block]) + 1e-150
            # Each change is taken as a share of the row's weight, which is below its error.
            shares = np.abs(source.block_margins(self._stride * step, block))
            if lost is not None:
                shares += np.abs(source.block_margins(lost, block))
            shares *= (self._roots[block] / roots_now) ** 2
            if not shares.max() < SMALL_SHARE:
                return np.inf
            shares *= roots_now
            return shares.dot(shares)

        gap = (source.layout.total(changes) + self._stride * step.dot(source.penalty * step)) / 2
        if gap < SMALL_GAP * self._whole.m and source.penalized and self._leans_on_the_penalty():
            return np.inf if shifts_a_light_row(self._whole, point.margins, step) else gap
        return gap

    def part_moving(self, theta: Array, near: float) -> Array:
        """The part of theta that accounts for the margins below `near`, by least squares."""
        source = self._source

        def pulls(block: slice) -> Array:
            margins = source.block_margins(theta, block)
            return self._roots[block] ** 2 * source.signs[block] * margins * (margins < near)

        return self._solve(source.column_sums(source.layout.per_row(pulls)))

    def _leans_on_the_penalty(self) -> bool:
        """Whether λ gives some direction about 1% of its curvature or more."""
        source = self._source
        echo = self._solve(source.penalty * patternless(np.ones(source.n)))
        return bool(echo.dot(echo) > 1e-4)

    def _margins(self, point: Point) -> PerRow:
        return self._sample.margins(point.theta) if self._sample else point.margins

    def _by_cholesky(self) -> Callable[[Array], Array]:
        source, H = self._source, self._products()
        diagonal = add_to_diagonal(H, source.penalty)
        # A whitened column's rounding errors come from all the original columns.
        self._size = np.full(source.n, diagonal.max()) if source.whitened else diagonal
        if (factor := factorize(H, self._floor * self._size)) is not None:
            return partial(solve, factor)
        if not source.whitened:
            raise Unsuitable
        del H  # to make room
        return self._triangle(source.penalty + LIFT * self._size + 1e-200).solve

    def _by_triangle(self) -> Callable[[Array], Array]:
        triangle = self._triangle(self._source.penalty)
        sizes = triangle.sizes()
        # This sees so much that it could take the rounding in a column far from zero for data.
        self._size = sizes + 1e-5 * sizes[0] * self._source.centre**2
        if not flattest(triangle.solve, self._size) > self._floor:
            raise Unsuitable
        return triangle.solve

    def _triangle(self, diagonal: Array) -> Triangle:
        source = self._source
        pieces = source.layout.pieces(16, beside=4 * source.n**2)
        return Triangle(map(self._weighted, pieces), diagonal)

    def _products(self) -> np.ndarray:
        """XᵀWX."""
        layout, n = self._source.layout, self._source.n
        dtype = np.dtype(np.float32 if self._quick else float)
        squares = 0.5 * layout.room / (n**2 * dtype.itemsize)  # how many there is room for
        cell_bytes = 7 if self._skips_rows else dtype.itemsize  # 4, and 3 for a copy
        pieces = layout.pieces(cell_bytes, beside=n**2 * dtype.itemsize // 2)
        # numpy's product suits few columns and lets threads share the work, but each holds two.
        if squares < 2 * layout.threads or (layout.threads == 1 and n > 150):
            return add_products(zeros(n, dtype, squares < 1), map(self._weighted, pieces))

        def product(piece: slice) -> np.ndarray:
            rows = self._weighted(piece)
            return rows.T.dot(rows)

        return layout.total(product, pieces).T

    def _weighted(self, piece: slice) -> np.ndarray:
        """The rows times the roots of their weights."""
        rows, roots = self._source.rows(piece), self._roots[piece]
        if not self._quick:
            return rows * roots[:, None]
        rows = rows.astype(np.float32)
        if self._skips_rows:
            kept = roots.nonzero()[0]
            rows, roots = rows[kept], roots[kept]
        rows *= roots.astype(np.float32)[:, None]
        return rows

    @cached_property
    def _flattest(self) -> float:
        """About how much the flattest direction curves, as a share of the diagonal."""
        return flattest(self._solve, self._size, self._source.lam, self._floor)


def thin_gap(objective: Objective, point: Point) -> float:
    """A bound on the gap from very few rows: too few to step by, but often enough for a proof."""
    sample = Sample(objective, thin_stride(objective), thin_rows(objective, point.margins))
    # A quick Hessian can skip all the rows of a rare category, or blur a column far from zero.
    cares: list[Care] = ["careful"] if objective.nearly_dependent else ["quick", "exact"]
    for care in cares:
        with suppress(Unsuitable):
            return Hessian(objective, point, sample, care).gap(point)
    return np.inf


def _roots(margins: PerRow, sample: Sample | None, quick: bool, block: slice) -> Array:
    roots = root_weights(margins[block])
    if sample:
        roots[sample.rare[block]] *= sample.stride**-0.5  # a rare row stands only for itself
    # Even an exact Hessian skips rows whose errors are close to vanishing from the gradient.
    roots[roots < 1e-60 + (0.35 * roots.sum() / len(roots) if quick else 0)] = 0
    return roots
