"""Newton's method from one λ's minimum to the next, for many rows and not too many columns.

A change of λ alters only the penalty, so the last point's gradient and Hessian are mended without
reading X. After a step, the Hessian takes new weights only for the rows whose margins have moved.
"""

import numpy as np

from ..inputs import Array
from .cholesky import add_to_diagonal, factorize, solve
from .curvature import SMALL_GAP, SMALL_SHARE, root_weights
from .line_search import line_search
from .memory import cut
from .objective import Objective

DRIFT = 0.15  # in a margin. Its row's weight is then out by a factor of e^DRIFT at most
MAX_STEPS = 30


def suits_path(m: int, n: int) -> bool:
    """Elsewhere a Hessian of all the rows costs more than it saves."""
    return n <= 200 and m >= 50 * n


class Path:
    """Every objective that it is given must have the same rows, and a λ above 0."""

    def __init__(self, objective: Objective, theta: Array) -> None:
        self._penalty, self._point = objective.penalty, objective.at(theta)
        self._weighed_at = np.full(objective.m, np.inf)  # the margins that gave the weights
        # As λ falls the first step falls short, by about as much as it did for the λ before.
        self._first_length = 1.0
        squares = np.einsum("ij,ij->i", objective.X, objective.X)
        self._longest_row = squares.max() ** 0.5
        # No cell of the Hessian is ever larger, so this bounds the rounding that piles up in it.
        self._largest = squares.sum() / 4

    def minimum(self, objective: Objective) -> Array | None:
        """The best theta, or None if another method must find it."""
        if not objective.lam > objective.rounding * self._largest:
            return None
        theta, _, gradient = self._point
        gradient = gradient + (objective.penalty - self._penalty) * theta
        self._penalty, self._point = objective.penalty, self._point._replace(gradient=gradient)
        for count in range(MAX_STEPS):
            self._reweigh(objective)
            H = self._products.copy("F")
            L = factorize(H, objective.rounding * add_to_diagonal(H, objective.penalty))
            if L is None:
                break
            step = solve(L, self._point.gradient)
            drop = float(step.dot(self._point.gradient))
            if count == 0:
                first_drop = drop
            # The proof of `Hessian.gap`, which has room to spare for the drift.
            if drop < SMALL_GAP * objective.m and self._is_short(objective, step):
                best = self._point.theta - step
                self._first_length = gradient.dot(theta - best) / first_drop if count else 1.0
                return best
            length = 1.0 if count else min(max(self._first_length, 1.0), 2.0)
            self._point, _ = line_search(objective, self._point, step, drop, length)
        return None

    def _is_short(self, objective: Objective, step: Array) -> bool:
        """Whether the step moves no margin far. Its length often settles that without reading X."""
        if self._longest_row * np.linalg.norm(step) < SMALL_SHARE:
            return True
        return bool(np.abs(objective.all_margins(step)).max() < SMALL_SHARE)

    def _reweigh(self, objective: Objective) -> None:
        """Bring XᵀWX up to date."""
        margins = self._point.margins[:]
        moved = np.flatnonzero(~(np.abs(margins - self._weighed_at) < DRIFT))
        if len(moved) > objective.m / 4:
            self._products, self._weighed_at = _products(objective, margins), margins.copy()
        elif len(moved):
            self._products += _products(objective, margins, moved)
            self._products -= _products(objective, self._weighed_at, moved)
            self._weighed_at[moved] = margins[moved]


def _products(objective: Objective, margins: Array, chosen: np.ndarray | None = None) -> Array:
    """XᵀWX, from all the rows or from the chosen ones."""

    def product(piece: slice) -> Array:
        which = piece if chosen is None else chosen[piece]
        rows = objective.X[which] * root_weights(margins[which])[:, None]
        return rows.T.dot(rows)

    pieces = objective.layout.pieces(8 if chosen is None else 16)
    parts = pieces if chosen is None else cut(len(chosen), pieces[0].stop)
    return objective.layout.total(product, parts)
