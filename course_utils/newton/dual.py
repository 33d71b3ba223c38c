"""Newton's method with an unknown for each row, for penalized problems with few rows.

At the minimum the weights are a mix of the rows: λθ = Σ error × sign × row, where a row's error is
|h - y|. So guess the errors, mix θ from them, and correct the guess until θ's own errors agree
with it. The matrix to solve with is then m × m instead of n × n, and five steps or so suffice.
"""

import numpy as np

from ..inputs import Array
from ..model import softplus
from .cholesky import add_to_diagonal, factorize, solve
from .descend import SMALL_DROP
from .objective import Objective
from .row_products import RowProducts
from .tidy import Tidied, middle_and_spread

FEW_COLUMNS = 80  # up to here a Hessian is cheap, however few the rows
MAX_STEPS = 30  # in each precision


def dual_price(objective: Objective) -> float:
    """About how many rounds of `subspace` take as long as a fit by this method."""
    m, n = objective.m, objective.n
    if m > n or n <= FEW_COLUMNS or not objective.penalized:
        return np.inf
    return (m**2 * (6 + (m + n) / 80) + 2 * m * n + 300_000) / (objective.cells_read / 8 + 30_000)


def try_dual(objective: Objective) -> tuple[Array, float, int] | None:
    """What `descend.minimize` would return, or None."""
    if dual_price(objective) == np.inf:
        return None
    mean = objective.column_sums(np.full(objective.m, 1 / objective.m))
    if found := _iterate(objective, mean, RowProducts(objective, mean, quick=True)):
        return found
    # Now with care: in double precision, and centred row by row on a value that no outlier moves.
    middle, _ = middle_and_spread(objective.X)
    products = RowProducts(objective, middle, quick=False)
    return _iterate(Tidied(objective, middle, None), np.zeros(objective.n), products)


def _iterate(
    objective: Objective, mean: Array, products: RowProducts
) -> tuple[Array, float, int] | None:
    """`mean` is what remains to be taken off the objective's rows, to centre them.

    Capping a column amounts to a stiffer penalty, which ties its weight to an anchor. The anchor
    then moves to that weight, until the true penalty is met as well.
    """
    m, signs, lam = objective.m, objective.signs, objective.lam
    sizes, caps, border = products.sizes, products.caps, products.border
    # Each row starts near the error that it would have if it were alone.
    errors = 0.6 * np.log(2 + sizes) / (1 + sizes)
    anchor = np.zeros(objective.n)
    lengths = _uncentred_lengths(products, mean, lam)
    shrink = np.minimum(1, 10 * np.sort(lengths)[m // 2] / lengths)  # below 1 for an extreme row
    for count in range(1, MAX_STEPS):
        mix = signs * errors
        slopes = border.slopes(mix)
        mixed = (objective.column_sums(mix) - slopes[0] * mean) / lam
        theta = anchor + (mixed - anchor) * caps * caps  # caps² alone could underflow to 0
        theta[border.columns] = mixed[border.columns] = border.weights
        theta[0] -= mean[1:].dot(theta[1:])
        margins, implied = objective.all_margins(theta), np.log((1 - errors) / errors)

        # By convex duality, the capped cost is above its minimum by no more than `gap`.
        tolerance = SMALL_DROP * min(m, 100 * errors.sum())  # a tiny cost needs a tinier gap
        gap = 2 * abs(slopes[0]) * np.abs(margins * shrink).max()
        if gap < tolerance:  # seldom so after a bent step, and the rest can only add to it
            gap += (softplus(-margins) - softplus(-implied)).sum() + errors.dot(margins - implied)
            gap += slopes[1:].dot(slopes[1:]) / lam / 2
            gap += 1e-31 * errors.dot(lengths) ** 2  # for the rounding errors of mixing the rows
        if gap < tolerance:
            if 1e-16 * errors.sum() * np.abs(mean).dot(np.abs(theta)) > SMALL_DROP * m:
                break  # uncentred, the scores are too blurred to give the cost
            cost, unmet = objective.cost(theta, margins), (mixed - theta)[1:]
            if gap + lam * unmet.dot(unmet) / 2 < tolerance or cost < 1e-15:  # none is below 0
                return *objective.answer(theta, cost), count
            anchor = np.where(caps < 1, theta, 0)
            continue

        change = _step(products, errors, signs * (implied - margins), slopes)
        if change is None:
            break
        errors = _moved(errors, signs * change, shrink)
    return None


def _uncentred_lengths(products: RowProducts, mean: Array, lam: float) -> Array:
    """About how long each row is as it enters the mix, which leaves out the border's columns."""
    offsets = mean.copy()
    offsets[products.border.columns] = 0
    return np.sqrt(1 + products.sizes + offsets.dot(offsets) / lam)


def _step(products: RowProducts, errors: Array, shortfalls: Array, slopes: Array) -> Array | None:
    """The change to the mix that, with the border's move, would make up each score's shortfall."""
    H = products.fresh()
    L = factorize(H, products.floor * add_to_diagonal(H, 1 / (errors * (1 - errors))))
    return None if L is None else products.border.level(L, solve(L, shortfalls), slopes)


def _moved(errors: Array, change: Array, shrink: Array) -> Array:
    """Errors lie between 0 and 1, so a long step towards either end is bent short of it."""
    # A fall runs straight to a knee, and from there decays with the same slope.
    straight, knee = errors + change, 0.9 * errors
    bent = knee * np.exp(np.maximum(straight / knee - 1, -7))
    moved = np.minimum(np.where(straight > knee, straight, bent), 0.9 + 0.1 * errors)
    return moved.clip(1e-16 * moved.max() * shrink**2, 1 - 1e-15)
