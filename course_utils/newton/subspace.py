"""Newton's method within a few directions, for problems with many features.

Their Hessian is dear, so none is formed. Each round adds the gradient to the directions found so
far, and takes Newton's step among those. The search runs in single precision, which halves the
bytes to read. It proves nothing: `penalty_gap` or `descend` judges it, in double precision.
"""

import numpy as np

from ..inputs import Array
from .curvature import SMALL_SHARE
from .descend import SMALL_DROP, SMALL_GAP
from .dual import dual_price
from .objective import Objective
from .steps import hessian_price
from .threads import linalg

SMALLEST_DROP = 1e-13  # in J. Below this, single precision has no more to give


def penalty_gap(objective: Objective, theta: Array, margins: Array) -> float:
    """The most by which theta's cost can exceed the minimum.

    Let a shift in the intercept cancel its own slope. The penalty alone curves the rest by λ.
    """
    errors = 1 / (1 + np.exp(margins))
    residuals, weights = -objective.signs * errors, errors * (1 - errors)
    slope = residuals.sum()
    shift = slope / weights.sum()
    if not abs(shift) < SMALL_SHARE:
        return np.inf
    rest = objective.penalty * theta + objective.column_sums(residuals - shift * weights)
    return (shift * slope + rest.dot(rest) / objective.penalty[-1]) / 2


def feature_scales(objective: Objective) -> Array | None:
    """About how much the cost curves along each feature, or None if they are too correlated."""
    m, lam = objective.m, objective.penalty[-1]
    if m < objective.n:  # the answer is a mix of the rows, and so is each gradient, left unscaled
        return np.ones(objective.n)
    rows = objective.X[:: 2 + m // 300]
    rows = rows - rows.mean(axis=0)
    spread = np.einsum("ij,ij->j", rows, rows) / len(rows)
    spread[spread == 0] = 1 / len(rows)  # most likely a 0/1 column whose ones the sample missed
    weight = objective.positives * (1 - objective.positives / m)
    scales = weight * spread + lam
    # Along a mix of some rows, correlation makes the others vary more than the scales predict.
    mix = rows[::2].sum(axis=0)
    scores = rows[1::2] @ (mix / scales)
    return scales if weight * scores.var() < 2 * mix.dot(mix / scales) else None


def search(objective: Objective, start: Array | None, scales: Array) -> tuple[Array, int, bool]:
    """A better theta, the number of rounds taken, and whether it seems to be the minimum."""
    m, penalty = objective.m, objective.penalty
    theta, baseline_cost = objective.baseline()
    margins = objective.signs * theta[0]
    if (
        start is not None
        and objective.cost(start, tried := objective.margins(start)) < baseline_cost
    ):
        theta, margins = start.copy(), tried
    single, margins = objective.in_single_precision(), margins.astype(np.float32)
    mean = single.column_sums(np.full(m, 1 / m, np.float32)).astype(float)
    mean[0] = 0

    most = min(2 + m // 2, objective.n // 3, 100)  # so that the directions stay smaller than X
    directions = np.zeros((most, objective.n), np.float32)
    gains = np.empty((most, m), np.float32)  # what each direction adds to the margins
    ridge = np.zeros((most, most))  # the penalty's curvature among the directions
    directions[0, 0], gains[0] = 1, single.signs
    drops = [4.0]  # in J
    for k in range(1, most):
        errors, pull = 1 / (1 + np.exp(margins)), penalty * theta
        gradient = pull - single.column_sums(single.signs * errors)
        provable = gradient.dot(gradient) < SMALL_GAP * m * penalty[-1] or not objective.penalized
        if drops[-1] < (SMALL_DROP if provable else SMALLEST_DROP):
            break
        if _is_slow(objective, drops):
            break
        new = (gradient - gradient[0] * mean) / scales
        new[0] = -mean.dot(new)  # as if the features were centred
        directions[k] = new / np.sqrt(new.dot(new))
        gains[k] = single.margins(directions[k])

        D, G = directions[: k + 1], gains[: k + 1]
        ridge[k, : k + 1] = D.dot((penalty * D[k]).astype(np.float32))
        slopes = D.dot(pull.astype(np.float32)) - G.dot(errors)
        weighted = G * np.sqrt(errors * (1 - errors))
        H = weighted.dot(weighted.T) + ridge[: k + 1, : k + 1]
        _, step, failed = linalg().lapack.dposv(H, slopes, 1)  # reads the lower triangle only
        drops.append(float(step.dot(slopes)) / m)
        if failed or not drops[-1] < drops[0]:
            break
        step = step.astype(np.float32)
        theta -= step.dot(D)
        margins -= step.dot(G)
    return theta, k, drops[-1] < SMALL_DROP


def _is_slow(objective: Objective, drops: list[float]) -> bool:
    """Whether, at the recent rate, `dual` or a Hessian would finish sooner."""
    if len(drops) < 5:
        return False
    price = dual_price(objective)
    if price == np.inf:
        price = 6 + hessian_price(objective, objective.m)
        if len(drops) > 2 * price:
            return True
        if len(drops) < 6 or drops[-1] > 1e-3:  # too far out for a Hessian to stay useful
            return False
    rate = min(drops[-1] / drops[-4], 1) ** (1 / 3)
    return drops[-1] * rate**price > SMALL_DROP
