"""A point that `narrow` moves about, on a centred copy of X in single precision.

The copy is kept in blocks, which threads can share out. Each holds its columns as rows, which makes
the products of a narrow X twice as quick.
"""

from functools import reduce

import numpy as np

from ..inputs import Array
from .cholesky import add_to_diagonal
from .memory import cut
from .objective import Objective, recentred
from .tidy import middle_and_spread


class Walker:
    """It sets out from `start`, unless the baseline is better."""

    theta: Array  # on the centred columns
    downhill: Array
    weight: float  # h(1 - h), summed over the rows

    def __init__(self, objective: Objective, start: Array | None) -> None:
        baseline, baseline_cost = objective.baseline()
        if start is None or not objective.cost(start) < baseline_cost:
            start = baseline
        self._objective, signs = objective, objective.signs
        self._centre, self._columns = objective.once("columns", lambda: _centred(objective))
        self._signs = signs if signs.dtype == np.int8 else signs.astype(np.float32)
        self.theta, self.margins = np.zeros(objective.n), np.zeros(objective.m, np.float32)
        self.move(recentred(start, self._centre))

    def move(self, step: Array) -> None:
        self.theta, step = self.theta + step, step.astype(np.float32)

        def weight_and_pulls(block: slice) -> Array:
            columns, signs = self._columns[block], self._signs[block]
            self.margins[block] += step.dot(columns) * signs
            errors = self._errors(block)
            sums = np.empty(1 + len(step))
            sums[0], sums[1:] = errors.dot(1 - errors), columns.dot(signs * errors)
            return sums

        sums = self._objective.layout.total(weight_and_pulls)
        self.weight, self.downhill = sums[0], sums[1:] - self._objective.penalty * self.theta

    def uncentred(self, theta: Array) -> Array:
        return recentred(theta, -self._centre)

    def hessian(self) -> Array:
        objective, layout = self._objective, self._objective.layout

        def weighted(block: slice) -> Array:
            errors, columns = self._errors(block), self._columns[block]
            roots = np.sqrt(errors * (1 - errors))
            pieces = cut(len(roots), layout.pieces()[0].stop)
            return reduce(np.add, (_products(columns[:, rows] * roots[rows]) for rows in pieces))

        def unweighted() -> Array:
            return layout.total(lambda block: _products(self._columns[block]))

        if self.theta[1:].any():
            H = layout.total(weighted)
        else:  # at the baseline all the rows weigh the same
            H = objective.once("products", unweighted) * (self.weight / objective.m)
        add_to_diagonal(H, objective.penalty)
        return H

    def _errors(self, block: slice) -> Array:
        return 1 / (1 + np.exp(self.margins[block]))


def _products(columns: np.ndarray) -> Array:
    """The dot product of each pair."""
    few = len(columns) < 7  # then a matrix product would take several times as long
    products = np.vecdot(columns[:, None], columns) if few else columns.dot(columns.T)
    return products.astype(float, order="F")


def _centred(objective: Objective) -> tuple[Array, dict[slice, np.ndarray]]:
    """A centre, and each block's columns less that."""
    centre = middle_and_spread(objective.X[:3])[0].astype(np.float32)
    copies = {}

    def copy(block: slice) -> int:
        rows = objective.X[block]
        copies[block] = columns = np.empty(rows.shape[::-1], np.float32)
        for part in cut(len(rows), 30_000 // objective.n):  # small enough to stay in the cache
            columns[:, part] = rows[part].T
        columns -= centre[:, None]
        return 0

    objective.layout.total(copy)
    return centre.astype(float), copies
