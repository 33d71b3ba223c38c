"""Newton's method with nothing added, which is all that most small penalized problems need.

At this size the time goes on calls into numpy and not on arithmetic, so the safeguards in
`descend` would double it. Here any sign of trouble hands the problem over to them.
"""

import numpy as np

from ..inputs import Array
from .curvature import SMALL_SHARE, root_weights
from .descend import SMALL_DROP
from .line_search import stretched
from .objective import Objective
from .steps import hessian_price
from .threads import linalg


def try_plain(objective: Objective, start: Array | None) -> tuple[Array, float, int] | None:
    """What `descend.minimize` would return, or None."""
    X, m, n, penalty = objective.X, objective.m, objective.n, objective.penalty
    if not (objective.penalized and objective.layout.keeps_rows):
        return None
    if X.size > 30_000 or hessian_price(objective, m) > 1.5:
        return None
    np.setbufsize(64)  # numpy's usual buffers outweigh a small X. The fit's errstate undoes this
    theta, last_drop = objective.baseline()[0] if start is None else start, float(m)
    H, syrk, posv = np.zeros((n, n), order="F"), linalg().blas.dsyrk, linalg().lapack.dposv
    diagonal, half = H.ravel("F")[:: n + 1], m // 2
    top, bottom = X[:half].T, X[half:].T  # weighting all of X at once would take a whole copy
    for count in range(1, 30):
        _, margins, gradient = objective.at(theta)
        roots = root_weights(margins[:])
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
            above_rounding = objective.lam > objective.rounding * sizes.max()
            if above_rounding and np.abs(X.dot(step)).max() < SMALL_SHARE:
                theta = theta - step
                return theta, objective.cost(theta), count
            break
        theta, last_drop = theta - stretched(drop, last_drop) * step, drop
    return None
