"""BFGS in single precision, for tables of up to a few dozen features.

Their Hessian takes only as long as a few gradients. So it is measured once or twice, and after each
step it is corrected by how the gradient changed. Like `subspace`, this search proves nothing.
"""

import numpy as np

from ..inputs import Array
from .cholesky import add_to_diagonal
from .descend import SMALL_DROP
from .line_search import safe_share, stretched
from .memory import cut
from .objective import Objective
from .subspace import FAR, first_guess
from .threads import linalg

MAX_ROUNDS = 25
NEAR = 1e-7  # below this drop in J, a few slow steps take less time than a new Hessian
LIFT = 1e-5  # as a share of the diagonal: a little above single precision's rounding


def suits_narrow(objective: Objective) -> bool:
    """Whether this search may save time. It needs room for half of X and five numbers a row."""
    m, n = objective.m, objective.n
    if n > 81 or objective.layout.numbers_per_row < 11:
        return False
    # A smaller X would not repay the copy. A larger one does better to start from a sample.
    return m > 10 * n and 15_000 < m * n < 700_000


def search_narrow(objective: Objective, start: Array | None) -> tuple[Array, int, bool]:
    """A better theta, the number of rounds taken, and whether it seems to be the minimum."""
    centre, columns = objective.once("columns", lambda: _centred_columns(objective.X))
    theta, margins = first_guess(objective, start)
    theta = theta.copy()
    theta[0] += centre.dot(theta)
    margins, signs = margins.astype(np.float32), objective.signs.astype(np.float32)
    curvature, drops, measured_in = _Curvature(objective, columns), [4.0], 0  # drops in J
    for count in range(MAX_ROUNDS):
        errors = 1 / (1 + np.exp(margins))
        downhill = columns.dot(signs * errors) - objective.penalty * theta
        weights = np.multiply(errors, 1 - errors, errors)
        if count:
            step = curvature.correct(theta, downhill, weights)
            drop = float(step.dot(downhill)) / objective.m
        if not count or (count > measured_in + 2 and drop > max(drops[-1] / 5, NEAR)):
            step, measured_in = curvature.measure(theta, downhill, weights), count
            drop = float(step.dot(downhill)) / objective.m
        if not 0 <= drop < drops[0]:
            break
        drops.append(drop)
        if drop < SMALL_DROP:
            theta = theta + step
            break
        gains = step.astype(np.float32).dot(columns) * signs
        if drop > FAR:
            gains *= (length := stretched(drop, drops[-2]))
            gains *= (share := safe_share(margins, gains))
            step *= length * share
        theta = theta + step
        margins += gains
        if not objective.penalized and margins.min() > 0:
            break  # the classes seem separable
    theta[0] -= centre.dot(theta)
    return theta, count + 1, drops[-1] < SMALL_DROP


class _Curvature:
    """The inverse of the Hessian as last measured, with the corrections made since.

    Only its upper triangle is filled in.
    """

    _inverse: Array
    _last: tuple[Array, Array, float]  # theta, the way downhill, and the rows' total weight

    def __init__(self, objective: Objective, columns: np.ndarray) -> None:
        self._objective, self._columns, self._blas = objective, columns, linalg().blas

    def measure(self, theta: Array, downhill: Array, weights: Array) -> Array:
        """Start afresh, and give the step to add to theta."""
        H = self._products(weights)
        add_to_diagonal(H, LIFT * H.diagonal() + self._objective.penalty + (H.diagonal() == 0))
        self._inverse = linalg().lapack.dposv(H, np.eye(len(H)))[1]
        self._last = theta, downhill, float(weights.sum())
        return self._blas.dsymv(1, self._inverse, downhill)

    def correct(self, theta: Array, downhill: Array, weights: Array) -> Array:
        """Make the inverse turn the last change in the gradient into the move that caused it."""
        last_theta, last_downhill, last_weight = self._last
        moved, change, weight = theta - last_theta, last_downhill - downhill, float(weights.sum())
        self._inverse *= last_weight / weight  # most of the change is that all the rows weigh less
        expected, bend = self._blas.dsymv(1, self._inverse, change), moved.dot(change)
        mend = (1 + expected.dot(change) / bend) / 2 * moved - expected
        self._blas.dsyr2(1 / bend, moved, mend, a=self._inverse, overwrite_a=1)
        self._last = theta, downhill, weight
        return self._blas.dsymv(1, self._inverse, downhill)

    def _products(self, weights: Array) -> Array:
        """XᵀWX."""
        columns, (n, m) = self._columns, self._columns.shape
        if weights.max() < 1.01 * weights.min():  # as they are at a cold start
            products = self._objective.once("products", lambda: columns.dot(columns.T))
            return products.T * np.float64(weights[0])
        H, roots = np.zeros((n, n), order="F"), np.sqrt(weights)
        for rows in cut(m, 1 + m // 4):
            weighted = columns[:, rows] * roots[rows]
            H += weighted.dot(weighted.T)
            del weighted  # so that two are never held at once
        return H


def _centred_columns(X: Array) -> tuple[Array, np.ndarray]:
    """A centre, and X's columns less that, each laid out as a row: products are quicker so."""
    centre = X[0].astype(np.float32)  # any row will do to bring a far column near zero
    centre[0] = 0
    columns = np.empty(X.shape[::-1], np.float32)
    for rows in cut(len(X), 1_000):  # few enough to stay in the cache
        columns[:, rows] = X[rows].T
    columns -= centre[:, None]
    return centre.astype(float), columns
