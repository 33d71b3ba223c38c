"""A penalized problem with few rows, restated with one column for each row.

The best weights are a mix of the rows, so only the rows' own directions matter. A QR factorization
finds them. It is slower than `dual`, but copes with columns that are many powers of ten apart.
"""

import numpy as np

from ..inputs import Array, require_finite
from .descend import SMALL_DROP, Stuck, minimize
from .dual import FEW_COLUMNS
from .objective import Objective
from .threads import linalg
from .whitening import centre_and_shrink


def try_row_space(objective: Objective) -> tuple[Array, float, int] | None:
    """What `descend.minimize` would return, or None."""
    X, m = objective.X, objective.m
    if not objective.penalized or objective.n < max(1.5 * m, FEW_COLUMNS):
        return None
    require_finite(X, "X")
    centre, shrink = centre_and_shrink(objective)
    factors = shrink(slice(0, m))[:, None]
    # With the largest first, each column is rounded by its own size and not by the others'.
    spreads = np.abs((X - centre) * factors).max(axis=0)
    order = 1 + np.argsort(-spreads[1:])
    rows = X.take(order, axis=1)
    rows -= centre[order]
    rows *= factors
    directions, R, places = linalg().qr(
        rows.T, overwrite_a=True, mode="economic", pivoting=True, check_finite=False
    )
    # Where a row repeats others, rounding leaves specks that would pass for a tiny column.
    sizes = np.sqrt(np.einsum("jk,jk,j->k", directions, directions, spreads[order] ** 2))
    R[np.abs(R) < 1e-14 * sizes[:, None]] = 0
    restated = np.c_[np.ones(m), R.T[np.argsort(places)] / factors]
    try:
        best, cost, steps = minimize(
            Objective(restated, objective.signs, objective.penalty[: m + 1]), None
        )
    except Stuck:
        return None
    theta = np.zeros(objective.n)
    theta[order] = directions @ best[1:]
    theta[0] = best[0] - centre @ theta
    true_cost = objective.cost(theta)
    return (theta, true_cost, steps) if abs(true_cost - cost) < SMALL_DROP * m else None
