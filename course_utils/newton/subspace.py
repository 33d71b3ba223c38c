"""Newton's method within four directions, for problems with many features.

Their Hessian is dear, so none is formed. Each round takes Newton's step among the intercept, the
gradient, the last step and the whole way come so far. The search reads a smaller copy of X: in
single precision, or without its zeros. It proves nothing: `proof` or `descend` judges it.
"""

import numpy as np

from ..inputs import Array
from .curvature import SMALL_GAP
from .descend import SMALL_DROP
from .dual import FEW_COLUMNS, dual_price
from .objective import Objective
from .sample import gives_a_start
from .scaling import Scaling
from .sparse import Sparse
from .steps import hessian_price
from .threads import linalg

MAX_ROUNDS = 500
FAR_OUT = 1e-3  # a drop in J that changes the rows' weights much


def has_room_to_search(objective: Objective) -> bool:
    """A search holds half of X, and eight numbers a row."""
    return objective.layout.numbers_per_row >= objective.n / 2 + 8


def suits_search(objective: Objective) -> bool:
    """Whether a search may save time."""
    m, n = objective.m, objective.n
    if n <= 12 or not has_room_to_search(objective):
        return False
    if objective.penalized and _is_penalty_heavy(objective):
        return True
    if dual_price(objective) < 24 or (not objective.penalized and m < 3 * n):
        return False
    if n > FEW_COLUMNS or (n > 60 and m > 2_000):
        return True
    # Few columns have a cheap Hessian. It does better on 0/1 columns, which tend to be levels of
    # one category, and on an X so tall that a sample of its rows gives a close start.
    if m * n <= 20_000 or (m >= 500 * n and gives_a_start(objective)):
        return False
    filled = int(np.count_nonzero(objective.X[0])) / n
    return filled > (0.75 if objective.penalized else 0.4)


def _is_penalty_heavy(objective: Objective) -> bool:
    """Whether λ curves the cost about as much as the rows do, so that a few rounds suffice."""
    cells = objective.X[:: 1 + objective.m // 8, 1:].ravel()
    return 10 * objective.lam * len(cells) > max(objective.m, objective.n) * float(cells.dot(cells))


def search(objective: Objective, start: Array | None, scaling: Scaling) -> tuple[Array, int, bool]:
    """A better theta, the number of rounds taken, and whether it seems to be the minimum."""
    m, n, quick = objective.m, objective.n, objective.quickened()
    dtype = quick.X.dtype
    minus_penalty = -objective.penalty.astype(dtype)
    posv = linalg().get_lapack_funcs("posv", dtype=dtype)
    # These hold a number for each row and then one for each weight, so one product serves both.
    moves = np.zeros((4, m + n), dtype)  # what each direction adds to the state
    state = _first_state(objective, start).astype(dtype)
    falls, curves = np.zeros((2, m + n), dtype)  # the cost's fall and curvature along each
    margins, theta, errors, pull, new = state[:m], state[m:], falls[:m], falls[m:], moves[1, m:]
    moves[0, :m], moves[0, m], curves[m:] = objective.signs, 1, objective.penalty
    moves[3] = state - objective.baseline()[0][0].astype(dtype) * moves[0]

    provable = SMALL_GAP * m * objective.lam  # the steepness that `penalty_gap` needs
    smallest_drop = 1e-13 if dtype == np.float32 else 1e-16  # in J: all that the precision gives
    price, has_dual = _next_method(objective)
    drops, steepness = [4.0], np.inf  # drops are in J, and steepness is the gradient squared
    for count in range(1, MAX_ROUNDS):
        if drops[-1] < SMALL_DROP:
            rate = drops[-1] / drops[-2]  # steepness falls about as fast, and takes a pass to check
            if not objective.penalized or steepness * rate < provable * (1 - rate):
                break
        np.reciprocal(1 + np.exp(margins), errors)
        np.multiply(minus_penalty, theta, pull)
        weights, residuals = np.multiply(errors, 1 - errors, curves[:m]), quick.signs * errors
        if count > 1 and drops[-1] > FAR_OUT:
            # A long step leaves the intercept a slope, which a rough mean would spread to the rest.
            residuals -= residuals.sum() / weights.sum() * weights
        downhill = pull + quick.column_sums(residuals)
        del residuals  # to make room
        steepness = downhill.dot(downhill)
        if drops[-1] < SMALL_DROP:  # go on only if that proof is still out of reach, and not far
            if not provable < steepness < provable * drops[-1] / smallest_drop:
                break
        elif _is_slow(drops, price, has_dual):
            break
        scaling.update(quick, weights, count)
        new[:] = scaling.direction(downhill)
        moves[1, :m] = quick.all_margins(new)

        open_moves = moves[: count + 1]  # the first two rounds have too short a past
        slopes = open_moves.dot(falls)
        H = np.matvec(open_moves, open_moves * curves)  # quicker than @ at this shape
        _, step, failed = posv(H, slopes)
        if failed == 4:  # the fourth direction adds nothing to the others
            open_moves, slopes = moves[:3], slopes[:3]
            _, step, failed = posv(H[:3, :3], slopes)
        drops.append(float(step.dot(slopes)) / m)
        if failed or not drops[-1] < drops[0]:
            break
        moves[2] = step.dot(open_moves)
        if drops[-1] > FAR_OUT:  # Newton's step can throw a row deep onto its wrong side
            moves[2] /= max(1, -(moves[2, :m] / (np.abs(margins) + 3)).min())
        moves[3] += moves[2]
        state += moves[2]
    return theta.astype(float), count, drops[-1] < SMALL_DROP


def _first_state(objective: Objective, start: Array | None) -> np.ndarray:
    """The margins and then theta, at `start` unless the baseline is better."""
    theta, baseline_cost = objective.baseline()
    margins = objective.signs * theta[0]
    if (
        start is not None
        and objective.cost(start, tried := objective.all_margins(start)) < baseline_cost
    ):
        theta, margins = start, tried
    return np.concatenate([margins, theta])


def _next_method(objective: Objective) -> tuple[float, bool]:
    """How many rounds take as long as the method that would take over, and whether it is `dual`."""
    price = dual_price(objective)
    if not (has_dual := price < np.inf):
        price = 16 if objective.n <= FEW_COLUMNS else 6  # for setting up
        price += hessian_price(objective, objective.m) * (4 if objective.nearly_dependent else 1)
    if isinstance(objective, Sparse):
        price *= 2.5  # that method must go back to reading all the zeros
    return price, has_dual


def _is_slow(drops: list[float], price: float, has_dual: bool) -> bool:
    """Whether, at the recent rate, the next method would finish sooner. It takes `price` rounds."""
    if len(drops) < 6:
        return False
    if not has_dual and drops[-1] > FAR_OUT:  # a Hessian would not stay useful
        return len(drops) > price
    recent = len(drops) // 2
    rate = min(drops[-1] / drops[-1 - recent], 1) ** (1 / recent)
    return drops[-1] * rate**price > SMALL_DROP
