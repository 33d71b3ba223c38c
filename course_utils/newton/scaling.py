"""Turn the gradient into a better direction for `subspace`, by a rough idea of the curvature.

A poor scaling costs rounds, and no more.
"""

import numpy as np

from ..inputs import Array
from .cholesky import add_products, add_to_diagonal, factorize, solve, zeros
from .memory import cut
from .objective import Objective
from .obvious_repeats import one_hot_sets, signatures
from .sparse import Sparse

LIFT = 1e-4  # as a share of the diagonal: well above single precision's rounding
FEW_UNEVEN = 2  # columns that a sample may misjudge before it pays to read every row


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


class MeasuredScaling(Scaling):
    """For columns whose curvature hangs on a few rows, such as rare categories or skewed amounts.

    A sample would miss those rows, and their weights change, so all are read more than once.
    """

    def __init__(self, objective: Objective) -> None:
        self._lam = objective.lam

    def update(self, objective: Objective, weights: Array, count: int) -> None:
        if count in (1, 3, 9, 27, 81):
            total = weights.sum()
            self._mean = objective.column_sums(weights / total)
            self._mean[0] = 0
            self._scales = self._curves(objective.square_sums(weights), total * self._mean**2)

    def _curves(self, squares: Array, centring: Array) -> Array:
        curves = np.maximum(squares - centring, 1e-5 * squares)  # any less is rounding
        return curves + (self._lam or curves == 0)


class SparseScaling(MeasuredScaling):
    """The same for a table that is mostly zeros, which may hold whole one-hot sets."""

    def __init__(self, objective: Sparse) -> None:
        self._lam = max(objective.lam, 1e-3)  # so that a column of zeros has a scale too
        self._sets = objective.once("sets", lambda: one_hot_sets(signatures(objective.transposed)))
        self._shares = np.append(0, 1 / np.bincount(self._sets)[1:])
        self._evening = min(1, (objective.n / (2 * objective.m)) ** 3) / (objective.n - 1)

    def _curves(self, squares: Array, centring: Array) -> Array:
        curves = squares - centring * (self._sets == 0)
        # With few rows, many directions change no score, and uneven scales would stray there.
        return curves + (self._evening * curves[1:].sum() + self._lam)

    def _scaled(self, slopes: Array) -> Array:
        """The intercept can undo a rise in all of a set's weights, so only λ curves that way."""
        scaled = slopes / self._scales
        if len(self._shares) == 1:
            return scaled
        together = np.bincount(self._sets, slopes / self._lam - scaled) * self._shares
        return scaled + together[self._sets]


class JointScaling(Scaling):
    """For columns that cannot be taken one at a time: a Hessian of some rows, in single precision.

    It need not be accurate, as `curvature`'s must, so it is lifted until it has an inverse.
    """

    def __init__(self, objective: Objective) -> None:
        m, n = objective.m, objective.n
        self._stride = round(max(1, m / (8 * n + m / 16 + 400)))
        fitting = objective.layout.pieces(4, beside=4 * (m + n) * n)[0].stop
        self._piece_rows = min(fitting, 1 + m // 8)  # the room allowed may exceed a small X
        self._weight, self._measured_in = np.inf, 0

    def update(self, objective: Objective, weights: Array, count: int) -> None:
        if weights.sum() > self._weight / 2 and count < self._measured_in + 14:
            return  # the last one still serves
        self._weight, self._measured_in, self._factor = weights.sum(), count, None
        rows, weights = objective.X[:: self._stride], weights[:: self._stride]
        self._mean = (weights / weights.sum()) @ rows
        self._mean[0] = 0
        roots = np.sqrt(self._stride * weights)[:, None]

        def weighted(piece: slice) -> Array:
            centred = rows[piece] - self._mean
            return np.multiply(centred, roots[piece], centred)

        pieces = map(weighted, cut(len(rows), self._piece_rows))
        H = add_products(zeros(objective.n, rows.dtype, packed=False), pieces)
        add_to_diagonal(H, LIFT * H.diagonal() + (objective.lam or H.diagonal() == 0))
        self._factor = factorize(H, np.zeros(objective.n))

    def _scaled(self, slopes: Array) -> Array:
        return slopes if self._factor is None else solve(self._factor, slopes)


def joint_scaling(objective: Objective) -> JointScaling | None:
    """None if its Hessian has no room beside the search's copy of X and numbers for each row."""
    m, n = objective.m, objective.n
    return (
        JointScaling(objective) if 4 * (m + n) * (n + 16) < 0.88 * objective.layout.room else None
    )


def scaling_for(objective: Objective) -> Scaling | None:
    """From each column taken alone. None if `joint_scaling` would save more than it costs."""
    m, n, lam = objective.m, objective.n, objective.lam
    if isinstance(objective, Sparse):
        return SparseScaling(objective)
    rows = objective.rows(slice(None, None, 2 + m // 300))
    if m < n:  # the answer is a mix of the rows, and so is each gradient, left unscaled
        return Scaling(np.ones(n), _mean(rows))
    rows = rows - rows[0]  # so that a constant column is exactly 0
    rows -= (middle := _mean(rows))
    squares = np.einsum("ij,ij->j", rows, rows)
    # A constant column is most likely a 0/1 column whose ones the sample missed.
    spread = np.where(squares == 0, 1, squares) / len(rows)
    weight = objective.positives * (1 - objective.positives / m)
    scales = weight * spread + lam
    variances = scales / weight
    if not _correlation(rows, variances) < min(1.15 + n / 200, 2):  # a wide Hessian is dear
        return None
    if n <= 150 and 0 < lam < m / 100 and _has_levels(rows, variances):
        return None  # little but a light λ curves the cost along the sum of a category's levels
    uneven = np.square(rows, rows).max(axis=0) >= squares / 4  # one row makes much of the spread
    if np.count_nonzero(uneven & (scales > 2 * lam)) > FEW_UNEVEN:  # a heavy λ evens them out
        return MeasuredScaling(objective)
    if _differ_by_chance(scales[1:], len(rows)):  # as standardized features do
        scales = np.ones(n)
    return Scaling(scales, objective.rows(slice(1))[0] + middle)


def _mean(rows: Array) -> Array:
    """A product is several times quicker than numpy's `mean` down the columns."""
    return np.full(len(rows), 1 / len(rows), rows.dtype) @ rows


def _differ_by_chance(variances: Array, rows: int) -> bool:
    """An estimate from so many rows of a normal column has a relative variance of 2 / rows."""
    return len(variances) * variances.dot(variances) / variances.sum() ** 2 < 1 + 4 / rows


def _correlation(centred: Array, variances: Array) -> float:
    """How much more some rows vary along others than independent columns would. 1 is no more."""
    directions = centred[::8] / variances
    scores = centred[1::2] @ directions.T
    return np.vdot(scores, scores) / len(scores) / np.vdot(centred[::8], directions)


def _has_levels(centred: Array, variances: Array) -> bool:
    """Whether neighbouring columns pull apart by more than chance, as a category's levels do."""
    products = np.einsum("ij,ij->j", centred[:, 1:], centred[:, :-1])
    return bool(products.dot((variances[1:] * variances[:-1]) ** -0.5) < -3 * centred.size**0.5)
