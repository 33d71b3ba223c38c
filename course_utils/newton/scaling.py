"""Turn the gradient into a better direction for `subspace`, from each column taken alone.

A poor scaling costs rounds, and no more.
"""

import numpy as np

from ..inputs import Array
from .objective import Objective
from .obvious_repeats import one_hot_sets, signatures
from .sparse import Sparse


class Scaling:
    """As if the features were centred, and the cost curved equally along each."""

    _scales: np.ndarray
    _mean: np.ndarray

    def __init__(self, scales: Array, mean: Array) -> None:
        """A rough mean will do, since each round also finds the best intercept."""
        self._scales, self._mean = scales.astype(np.float32), mean.astype(np.float32)
        self._mean[0] = 0

    def update(self, objective: Objective, weights: Array, count: int) -> None:
        """Take in the rows' weights at the start of round number `count`, if they matter."""

    def direction(self, downhill: Array) -> Array:
        direction = self._scaled(downhill - downhill[0] * self._mean)
        direction[0] = -self._mean.dot(direction)
        return direction

    def _scaled(self, slopes: Array) -> Array:
        return slopes / self._scales


class SparseScaling(Scaling):
    """A rare column's curvature hangs on a few rows' weights, so it is measured more than once."""

    def __init__(self, objective: Sparse) -> None:
        self._squares = objective.once("squares", lambda: objective.transposed.power(2))
        self._lam = max(objective.lam, 1e-3)  # so that a column of zeros has a scale too
        self._sets = objective.once("sets", lambda: one_hot_sets(signatures(objective.transposed)))
        self._shares = np.append(0, 1 / np.bincount(self._sets)[1:])
        self._evening = min(1, (objective.n / (2 * objective.m)) ** 3) / (objective.n - 1)

    def update(self, objective: Objective, weights: Array, count: int) -> None:
        if count in (1, 3, 9, 27, 81):
            self._mean = objective.column_sums(weights / weights.sum())
            self._mean[0] = 0
            centring = weights.sum() * self._mean**2 * (self._sets == 0)
            curves = self._squares @ weights - centring
            # With few rows, many directions change no score, and uneven scales would stray there.
            self._scales = curves + (self._evening * curves[1:].sum() + self._lam)

    def _scaled(self, slopes: Array) -> Array:
        """The intercept can undo a rise in all of a set's weights, so only λ curves that way."""
        scaled = slopes / self._scales
        if len(self._shares) == 1:
            return scaled
        together = np.bincount(self._sets, slopes / self._lam - scaled) * self._shares
        return scaled + together[self._sets]


def scaling_for(objective: Objective) -> Scaling | None:
    """None if the features are too correlated for any scaling to help."""
    m, lam = objective.m, objective.lam
    if isinstance(objective, Sparse):
        return SparseScaling(objective)
    rows = objective.X[:: 2 + m // 300]
    if m < objective.n:  # the answer is a mix of the rows, and so is each gradient, left unscaled
        return Scaling(np.ones(objective.n), rows.mean(axis=0))
    rows = rows - rows[0]  # so that a constant column is exactly 0
    rows -= (middle := rows.mean(axis=0))
    spread = np.einsum("ij,ij->j", rows, rows) / len(rows)
    spread[spread == 0] = 1 / len(rows)  # most likely a 0/1 column whose ones the sample missed
    weight = objective.positives * (1 - objective.positives / m)
    scales = weight * spread + lam
    # Along a mix of some rows, correlation makes the others vary more than the scales predict.
    mix = rows[::2].sum(axis=0)
    scores = rows[1::2] @ (mix / scales)
    if weight * scores.var() < 2 * mix.dot(mix / scales):
        return Scaling(scales, objective.X[0] + middle)
    return None
