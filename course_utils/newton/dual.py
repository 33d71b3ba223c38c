"""Newton's method with an unknown for each row, for penalized problems with few rows.

At the minimum the weights are a mix of the rows: λθ = Σ error × sign × row, where a row's error is
|h - y|. So guess the errors, mix θ from them, and correct the guess until θ's own errors agree
with it. The matrix to solve with is then m × m instead of n × n, and five steps or so suffice.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..inputs import Array
from .cholesky import add_products, add_to_diagonal, diagonal, factorize, solve, unpacked, zeros
from .descend import SMALL_DROP
from .memory import cut
from .objective import Objective, losses

PRECISIONS = {"float32": 1e-4, "float64": 1e-13}  # and what each can resolve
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
    m, signs, lam = objective.m, objective.signs, objective.lam
    mean = objective.column_sums(np.full(m, 1 / m))
    count = 0
    for precision, floor in PRECISIONS.items():
        products, sizes = _supply_of_products(objective, mean, np.dtype(precision))
        # Each row starts near the error that it would have if it were alone.
        errors, intercept = 0.3 * np.log(2 + sizes) / (1 + sizes), 0.0
        # Mixing the rows leaves rounding errors in θ, which may cost up to this times Σ errors².
        blur = 1e-31 * (sizes.sum() + m * mean.dot(mean) / lam)
        for _ in range(MAX_STEPS):
            count += 1
            mix = signs * errors
            imbalance = mix.sum()  # the intercept's slope, so it must end at 0
            theta = (objective.column_sums(mix) - imbalance * mean) / lam
            theta[0] = intercept - mean[1:].dot(theta[1:])
            margins, implied = objective.all_margins(theta), np.log((1 - errors) / errors)

            # By convex duality, the cost is above the minimum by no more than this.
            gap = (losses(margins) - losses(implied)).sum() + errors.dot(margins - implied)
            gap += 2 * abs(imbalance) * np.abs(margins).max() + blur * errors.dot(errors)
            if gap < SMALL_DROP * min(m, 100 * errors.sum()):  # a tiny cost needs a tinier gap
                return theta, objective.cost(theta, margins), count

            step = _step(products(), errors, signs * (implied - margins), imbalance, floor)
            if step is None:
                break
            errors, intercept = _moved(errors, signs * step[0]), intercept + step[1]
        del products  # to make room
    return None


def _supply_of_products(
    objective: Objective, mean: Array, dtype: np.dtype
) -> tuple[Callable[[], np.ndarray], Array]:
    """What gives each step the row products to overwrite, as room allows, and their diagonal."""
    anew = partial(_row_products, objective, mean, dtype)
    kept, m = anew(), objective.m
    triangles = 0.85 * objective.layout.room / kept.nbytes
    supply = partial(unpacked, kept, m) if triangles > 3 else kept.copy if triangles > 2 else anew
    return supply, kept[diagonal(kept, m)].astype(float)


def _row_products(objective: Objective, mean: Array, dtype: np.dtype) -> np.ndarray:
    """The dot products of the centred rows over λ, packed."""
    X, mean = objective.X[:, 1:], mean[1:]

    def centred(columns: slice) -> np.ndarray:
        return np.subtract(X[:, columns], mean[columns], np.empty_like(X[:, columns], dtype)).T

    pieces = cut(len(mean), objective.layout.room // (4 * dtype.itemsize * objective.m))
    products = add_products(zeros(objective.m, dtype, packed=True), map(centred, pieces))
    products /= objective.lam
    return products


def _step(
    H: np.ndarray, errors: Array, shortfalls: Array, imbalance: float, floor: float
) -> tuple[Array, float] | None:
    """The changes to the mix and the intercept that would make up each score's shortfall.

    H comes in as the row products, and is overwritten.
    """
    L = factorize(H, floor * add_to_diagonal(H, 1 / (errors * (1 - errors))))
    if L is None:
        return None
    change, per_shift = solve(L, shortfalls), solve(L, np.ones(len(errors)))
    shift = (change.sum() + imbalance) / per_shift.sum()
    return change - shift * per_shift, shift


def _moved(errors: Array, change: Array) -> Array:
    """Errors lie between 0 and 1, so a long step towards either end is bent short of it."""
    share = change / errors
    factor = np.where(share > -0.5, 1 + share, np.exp(np.maximum(share, -9)))
    moved = np.minimum(errors * factor, 0.9 + 0.1 * errors)
    return np.clip(moved, 1e-16 * moved.max(), 1 - 1e-15)
