"""Send a problem by the quickest route to its minimum.

Each route proves its answer or passes the problem on, so this choice affects only the time taken.
"""

from contextlib import suppress

import numpy as np

from ..inputs import Array
from .descend import SMALL_GAP, Stuck, minimize
from .dual import dual_price, try_dual
from .objective import Objective
from .plain import try_plain
from .separation import Separable
from .subspace import feature_scales, penalty_gap, search


def find_minimum(objective: Objective, start: Array | None) -> tuple[Array, float, int]:
    """The best theta, its cost and the number of steps."""
    if found := try_plain(objective, start):
        return found
    m, n = objective.m, objective.n
    if not objective.penalized and n > 80 and m < 1.5 * n:
        _look_for_separation(objective)
    # With no penalty the proof needs a Hessian anyway, so a search without one gains less.
    if not (n > 80 if objective.penalized else 130 < n < m / 3):
        return minimize(objective, start)
    rounds = 0
    if dual_price(objective) > 12 and (scales := feature_scales(objective)) is not None:
        start, rounds, arrived = search(objective, start, scales)
        if arrived and objective.penalized:
            margins = objective.margins(start)
            if penalty_gap(objective, start, margins) < SMALL_GAP * m:
                return start, objective.cost(start, margins), rounds
    theta, cost, steps = try_dual(objective) or minimize(objective, start)
    return theta, cost, rounds + steps


def _look_for_separation(objective: Objective) -> None:
    """So few rows are nearly always separable, and a lightly penalized fit shows it cheaply."""
    penalty = np.append(0, np.full(objective.n - 1, 1e-3))
    with suppress(Stuck):
        theta, _, _ = find_minimum(Objective(objective.X, objective.signs, penalty), None)
        if objective.margins(theta).min() > 1e-3:
            raise Separable
