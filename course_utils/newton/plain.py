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
    X, m, penalty = objective.X, objective.m, objective.penalty
    if not objective.penalized or X.size > 30_000 or hessian_price(objective, m) > 1.5:
        return None
    theta = objective.baseline()[0] if start is None else start
    ridge, last_drop = np.diag(penalty), float(m)
    for count in range(1, 30):
        point = objective.at(theta)
        weighted = X * root_weights(point.margins)[:, None]
        H = weighted.T.dot(weighted) + ridge
        _, step, failed = linalg().lapack.dposv(H, point.gradient, 1)
        drop = float(step.dot(point.gradient))
        if failed or not drop < 2 * last_drop:
            break
        if drop < SMALL_DROP * m:
            # The proof of `Hessian.gap`, which is this short for a fresh Hessian of all rows.
            above_rounding = penalty[-1] > objective.rounding * H.max()
            if above_rounding and np.abs(X.dot(step)).max() < SMALL_SHARE:
                theta = theta - step
                return theta, objective.cost(theta), count
            break
        theta, last_drop = theta - stretched(drop, last_drop) * step, drop
    return None
