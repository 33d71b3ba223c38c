"""The cost as the solver sees it: m times J, worked out a block of rows at a time.

A row's margin is its score, with the sign flipped where y is 0, so it is positive where the row
is classified right. In those terms its loss is log(1 + e^-margin), and |h - y| is g(-margin).
"""

from collections.abc import Callable
from functools import partial
from math import log
from typing import Any, NamedTuple

import numpy as np

from ..inputs import Array
from .threads import cores

BLOCK_BYTES = 2**21  # a block stays in the cache between its two uses, X @ theta and X.T @ errors


def losses(margins: Array) -> Array:
    """This is logaddexp(0, -margins), in a form that numpy computes twice as fast."""
    return np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0.0)


class Point(NamedTuple):
    theta: Array
    margins: Array  # (m,)
    gradient: Array


class Objective:
    """The summed losses plus sum(penalty * theta²) / 2. `signs` is 2y - 1."""

    whitened = False
    rounding = 1e-11  # curvature this far below the Hessian's diagonal is too blurred to rely on

    def __init__(self, X: Array, signs: Array, penalty: Array) -> None:
        self.X, self.signs, self.penalty = X, signs, penalty
        self.m, self.n = len(X), len(penalty)  # in this package n counts the intercept too
        self.penalized = np.count_nonzero(penalty) > 0
        self.positives = int(np.count_nonzero(signs > 0))
        self.rarer = min(self.positives, self.m - self.positives)
        size = max(BLOCK_BYTES // X[0].nbytes, 512)
        self.blocks = [slice(first, first + size) for first in range(0, self.m, size)]
        # dot lets other threads run meanwhile, but would copy a block that is not contiguous.
        self._dot: Callable[..., Array] = np.dot if X.flags.c_contiguous else np.matmul

    def rows(self, block: slice) -> Array:
        return self.X[block]

    def original(self, theta: Array) -> Array:
        """`theta` as weights on the columns of X."""
        return theta

    def total(self, work: Callable[[slice], Any]) -> Any:
        """The sum of `work(block)` over all blocks of rows."""
        return work(self.blocks[0]) if len(self.blocks) == 1 else cores.total(work, self.blocks)

    def at(self, theta: Array) -> Point:
        margins = np.empty(self.m)

        def downhill(block: slice) -> Array:
            rows, signs = self.rows(block), self.signs[block]
            odds = np.exp(np.multiply(self._dot(rows, theta), signs, margins[block]))
            return self._dot(signs / (1.0 + odds), rows)

        return Point(theta, margins, self.penalty * theta - self.total(downhill))

    def margins(self, theta: Array) -> Array:
        if len(self.blocks) == 1:
            return self._margins(theta, self.blocks[0])
        return self._filled(np.empty(self.m, self.X.dtype), partial(self._margins, theta))

    def in_single_precision(self) -> "Objective":
        X = self._filled(np.empty_like(self.X, np.float32), self.rows)
        return Objective(X, self.signs.astype(X.dtype), self.penalty)

    def column_sums(self, weights: Array) -> Array:
        return self.total(lambda block: self._dot(weights[block], self.rows(block)))

    def cost(self, theta: Array, margins: Array | None = None) -> float:
        """Giving theta's margins saves a pass over X."""

        def part(block: slice) -> float:
            return losses(self._margins(theta, block) if margins is None else margins[block]).sum()

        return float(self.total(part) + theta.dot(self.penalty * theta) / 2)

    def baseline(self) -> tuple[Array, float]:
        """The best theta that has an intercept only, and its cost."""
        share = self.positives / self.m
        theta = np.zeros(self.n)
        theta[0] = log(share / (1 - share))
        return theta, -self.m * (share * log(share) + (1 - share) * log(1 - share))

    def _filled(self, array: np.ndarray, part: Callable[[slice], Array]) -> np.ndarray:
        def fill(block: slice) -> int:
            array[block] = part(block)
            return 0

        self.total(fill)
        return array

    def _margins(self, theta: Array, block: slice) -> Array:
        return self._dot(self.rows(block), theta) * self.signs[block]
