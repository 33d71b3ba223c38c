"""The cost as the solver sees it: m times J, worked out a block of rows at a time.

A row's margin is its score, with the sign flipped where y is 0, so it is positive where the row
is classified right. In those terms its loss is log(1 + e^-margin), and |h - y| is g(-margin).
"""

import threading
from collections.abc import Callable, Iterator
from functools import partial
from math import log
from typing import Any, NamedTuple

import numpy as np

from ..inputs import Array
from ..model import softplus
from .memory import Layout, PerRow

_learning = threading.Lock()  # fits that share an X may run side by side


class Stuck(ValueError):
    """Rounding errors hide the minimum."""


def summed_losses(margins: Array, odds: Array | None = None) -> float:
    """Logarithms are slow, so one serves for a product of 500 terms, each between 1 and 2.

    Exponentials are slow too, so it helps to be given the odds, e^margins.
    """
    if len(margins) > 1_000:
        terms = 1 + (np.exp(-np.abs(margins)) if odds is None else np.minimum(odds, 1 / odds))
        products = np.multiply.reduceat(terms, range(0, len(terms), 500), dtype=float)
        total = np.log(products).sum() - np.minimum(margins, 0.0).sum()
        if total > 1e-3 * len(margins):  # adding 1 rounds away too much of any smaller losses
            return total
    return softplus(-margins).sum()


def recentred(theta: Array, centre: Array) -> Array:
    """The weights that give the same scores once `centre` is taken off each row. Its first is 0."""
    return np.concatenate([[theta[0] + centre.dot(theta)], theta[1:]])


class Point(NamedTuple):
    theta: Array
    margins: PerRow
    gradient: Array


class Objective:
    """The summed losses plus sum(penalty * theta²) / 2. `signs` is 2y - 1."""

    selected = whitened = False
    faded = False  # a direction was left out that is faint, yet more than rounding
    examined = False  # by `tidy`
    nearly_dependent = False  # then only a careful Hessian can tell the columns apart
    centre: Array | float = 0.0  # what has been taken off each row of X
    known: dict[str, Any] | None = None  # set where several fits share this X
    _raw: Objective | None = None  # set where this restates another objective
    rounding = 1e-11  # curvature this far below the Hessian's diagonal is too blurred to rely on

    def __init__(self, X: Array, signs: np.ndarray, penalty: Array, copies: int = 0) -> None:
        self.layout = Layout(X, copies)
        # Floats are quicker to multiply by, but take eight times the room.
        kind = X.dtype if self.layout.numbers_per_row >= 10 else np.int8
        self.signs: np.ndarray = signs.astype(kind, copy=False)
        self.X, self.penalty = X, penalty
        self.m, self.n = len(X), len(penalty)  # in this package n counts the intercept too
        self.cells_read = X.size  # by a product with X, as a measure of its time
        self.lam = float(penalty[-1])  # the least penalty on any feature
        self.penalized = self.lam > 0
        self.positives = int(np.count_nonzero(signs > 0))
        self.rarer = min(self.positives, self.m - self.positives)
        # dot lets other threads run meanwhile, but would copy a block that is not contiguous.
        self._dot: Callable[..., Array] = np.dot if X.flags.c_contiguous else np.matmul

    @property
    def raw(self) -> Objective:
        """The problem as it was first stated."""
        return self._raw or self

    def once[T](self, name: str, work_out: Callable[[], T]) -> T:
        """Something that depends on X alone. It is kept only if other fits will want it."""
        if self.known is None:
            return work_out()
        with _learning:
            if name not in self.known:
                self.known[name] = work_out()
        return self.known[name]

    def rows(self, block: slice | np.ndarray) -> Array:
        return self.X[block]

    def original(self, theta: Array) -> Array:
        """`theta` as weights on the columns of X."""
        return theta

    def converted(self, theta: Array) -> Array:
        """The reverse of `original`."""
        return theta

    def answer(self, theta: Array, cost: float) -> tuple[Array, float]:
        """`theta` and its cost in the raw problem."""
        return self.original(theta), cost

    def at(self, theta: Array, block_losses: list[float] | None = None) -> Point:
        """Each block's summed losses are added to `block_losses`, if that is given."""
        kept = np.empty(self.m) if self.layout.keeps_rows else None

        def downhill(block: slice) -> Array:
            rows, signs = self.rows(block), self.signs[block]
            scores = self._dot(rows, theta)
            margins = np.multiply(scores, signs, scores if kept is None else kept[block])
            odds = np.exp(margins)
            if block_losses is not None:
                block_losses.append(summed_losses(margins, odds))
            return self._dot(signs / (1.0 + odds), rows)

        gradient = self.penalty * theta - self.layout.total(downhill)
        return Point(theta, self.margins(theta) if kept is None else kept, gradient)

    def margins(self, theta: Array) -> PerRow:
        return self.layout.per_row(partial(self.block_margins, theta))

    def all_margins(self, theta: np.ndarray) -> Array:
        """As one array, whatever room that takes."""
        return self.layout.joined(partial(self.block_margins, theta), self.X.dtype)

    def block_margins(self, theta: Array, block: slice) -> Array:
        return self._dot(self.rows(block), theta) * self.signs[block]

    def shifts(self, old: Point, theta: Array, margins: PerRow) -> Iterator[Array]:
        """How the margins change from `old` to these, a block at a time."""
        for block in self.layout.blocks:
            if self.layout.keeps_rows:
                yield margins[block] - old.margins[block]
            else:
                yield self.block_margins(theta - old.theta, block)

    def quickened(self) -> Objective:
        """For a search that needs quick products more than exact ones: X in single precision."""
        if self.X.dtype == np.float32:  # as `near_repeats` makes it
            return self
        X = self.once(
            "single", lambda: self.layout.filled(np.empty_like(self.X, np.float32), self.rows)
        )
        return Objective(X, self.signs, self.penalty)

    def column_sums(self, weights: PerRow) -> Array:
        stretches = self.layout.stretches
        return self.layout.total(lambda rows: self._dot(weights[rows], self.rows(rows)), stretches)

    def square_sums(self, weights: Array) -> Array:
        pieces = self.layout.pieces()
        return self.layout.total(lambda rows: weights[rows] @ np.square(self.rows(rows)), pieces)

    def cost(self, theta: Array, margins: PerRow | None = None) -> float:
        """Giving theta's margins saves a pass over X."""

        def part(block: slice) -> float:
            known = self.block_margins(theta, block) if margins is None else margins[block]
            return summed_losses(known)

        return self.with_penalty(theta, self.layout.total(part, self.layout.stretches))

    def with_penalty(self, theta: Array, summed: float) -> float:
        return float(summed + theta.dot(self.penalty * theta) / 2)

    def baseline(self) -> tuple[Array, float]:
        """The best theta that has an intercept only, and its cost."""
        share = self.positives / self.m
        theta = np.zeros(self.n)
        theta[0] = log(share / (1 - share))
        return theta, -self.m * (share * log(share) + (1 - share) * log(1 - share))

    def separated_by(self, margins: PerRow) -> bool:
        """Whether every row is on its right side, by more than rounding."""
        return all(margins[block].min() > 1e-3 for block in self.layout.blocks)
