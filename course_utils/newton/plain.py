"""Newton's method with nothing added, which is all that most small penalized problems need.

At this size the time goes on calls into numpy and not on arithmetic, so the safeguards in
`descend` would double it. Here any sign of trouble hands the problem over to them.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from ..inputs import Array
from .cholesky import flattest, solve
from .curvature import SMALL_SHARE, root_weights
from .descend import SMALL_DROP
from .dual import dual_price
from .line_search import stretched
from .narrow import FEWEST_CELLS
from .objective import Objective
from .steps import hessian_price
from .threads import linalg


class Arrival(NamedTuple):
    theta: Array
    steps: int
    proven: bool


def try_plain(objective: Objective, start: Array | None) -> tuple[Array, float, int] | None:
    """What `descend.minimize` would return, or None."""
    if not (objective.penalized and objective.layout.keeps_rows):
        return None
    most_cells = 30_000 if objective.m < 1_200 else FEWEST_CELLS  # beyond, `narrow` is quicker
    if objective.X.size > most_cells or hessian_price(objective, objective.m) > 1.5:
        return None
    # The dual takes half the steps, each with a smaller matrix, but huge columns can defeat it.
    if dual_price(objective) < np.inf and np.ptp(objective.X, axis=0).max() < 1e8:
        return None
    np.setbufsize(64)  # numpy's usual buffers outweigh a small X. The fit's errstate undoes this
    found = newton(objective, start, slice(None), 1.0)
    if found and found.proven:
        return found.theta, objective.cost(found.theta), found.steps
    return None


def newton(
    objective: Objective, start: Array | None, rows: slice | np.ndarray, counts: Array | float
) -> Arrival | None:
    """Where the steps end, or None if they go astray. Each of these rows counts so many times."""
    m, n, penalty = objective.m, objective.n, objective.penalty
    X, signs = objective.X[rows], objective.signs[rows]
    pulls, root_counts = signs * counts, np.sqrt(counts)
    theta, last_drop = objective.baseline()[0] if start is None else start, float(m)
    H, syrk, posv = np.zeros((n, n), order="F"), linalg().blas.dsyrk, linalg().lapack.dposv
    diagonal, half = H.ravel("F")[:: n + 1], len(X) // 2
    top, bottom = X[:half].T, X[half:].T  # weighting all of X at once would take a whole copy
    for count in range(1, 30):
        margins = X.dot(theta) * signs
        gradient = penalty * theta - (pulls / (1.0 + np.exp(margins))).dot(X)
        roots = root_weights(margins) * root_counts
        del margins  # to make room
        # In place, H = XᵀWX for the top half, and then H += XᵀWX for the bottom half.
        syrk(1, np.multiply(top, roots[:half], order="C").T, 0, H, 1, 1, 1)
        syrk(1, np.multiply(bottom, roots[half:], order="C").T, 1, H, 1, 1, 1)
        diagonal += penalty
        sizes = diagonal.copy()  # solving overwrites H
        _, step, failed = posv(H, gradient, 1, 1)
        drop = float(step.dot(gradient))
        if failed or not drop < 2 * last_drop:
            break
        if drop < SMALL_DROP * m:
            # The proof of `Hessian.gap`, which is this short for a fresh Hessian of all rows.
            floor, lam = objective.rounding, objective.lam
            above_rounding = lam > 0 and flattest(partial(solve, H), sizes, lam, floor) > floor
            proven = above_rounding and np.abs(X.dot(step)).max() < SMALL_SHARE
            return Arrival(theta - step, count, bool(proven))
        theta, last_drop = theta - stretched(drop, last_drop) * step, drop
    return None
