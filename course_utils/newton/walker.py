"""A point that `narrow` moves about, on a centred copy of X in single precision.

The copy holds each column as a row, which makes the products of a narrow X twice as quick.
"""

import numpy as np

from ..inputs import Array
from .cholesky import add_to_diagonal
from .memory import cut
from .objective import Objective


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
        self._centre, self._columns = objective.once("columns", lambda: _centred(objective.X))
        self._signs = signs if signs.dtype == np.int8 else signs.astype(np.float32)
        self.theta, self.margins = np.zeros(objective.n), np.zeros(objective.m, np.float32)
        self.move(np.concatenate([[start[0] + self._centre.dot(start)], start[1:]]))

    def move(self, step: Array) -> None:
        self.theta, step = self.theta + step, step.astype(np.float32)
        self.downhill = -self._objective.penalty * self.theta
        self.weight = 1e-300  # never 0, since it is divided by
        for rows in self._objective.layout.blocks:
            columns, signs = self._columns[:, rows], self._signs[rows]
            self.margins[rows] += (step @ columns) * signs
            errors = self._errors(rows)
            self.downhill += columns @ (signs * errors)
            self.weight += float(errors.dot(1 - errors))
            del errors  # to make room

    def uncentred(self, theta: Array) -> Array:
        return np.concatenate([[theta[0] - self._centre.dot(theta)], theta[1:]])

    def hessian(self) -> Array:
        objective, columns = self._objective, self._columns

        def products(rows: slice) -> Array:
            errors = self._errors(rows)
            return _products(columns[:, rows] * np.sqrt(errors * (1 - errors)))

        if self.theta[1:].any():
            H = objective.layout.total(products, objective.layout.pieces())
        else:  # at the baseline all the rows weigh the same
            H = objective.once("products", lambda: _products(columns)) * self.weight / objective.m
        add_to_diagonal(H, objective.penalty)
        return H

    def _errors(self, rows: slice) -> Array:
        return np.reciprocal(1 + np.exp(self.margins[rows]))


def _products(columns: np.ndarray) -> Array:
    """The dot product of each pair."""
    few = len(columns) < 7  # then a matrix product would take several times as long
    products = np.vecdot(columns[:, None], columns) if few else columns.dot(columns.T)
    return products.astype(float, order="F")


def _centred(X: Array) -> tuple[Array, np.ndarray]:
    """A centre, and the columns of X less that."""
    centre = X[0].astype(np.float32)  # any row will do, to bring a far column near zero
    centre[0] = 0
    columns = np.empty(X.shape[::-1], np.float32)
    for rows in cut(len(X), 30_000 // X.shape[1]):  # few enough to stay in the cache
        columns[:, rows] = X[rows].T
    columns -= centre[:, None]
    return centre.astype(float), columns
