"""Send a problem by the quickest route to its minimum.

Each route proves its answer or passes the problem on, so this choice affects only the time taken.
"""

from typing import NamedTuple

import numpy as np

from ..inputs import Array
from .descend import minimize
from .dual import FEW_COLUMNS, try_dual
from .near_repeats import search_magnified
from .objective import Objective
from .plain import try_plain
from .row_space import try_row_space
from .scaling import scaling_for
from .separation import Separable
from .sparse import without_zeros
from .subspace import proven_cost, search, suits_search
from .tidy import tidied


def find_minimum(objective: Objective, start: Array | None) -> tuple[Array, float, int]:
    """The best theta, its cost and the number of steps."""
    if found := try_plain(objective, start):
        return found
    if not objective.penalized and objective.n > FEW_COLUMNS and objective.m < 1.5 * objective.n:
        _look_for_separation(objective)
    rounds = 0
    if suits_search(objective) and (searched := _try_search(objective, start)):
        start, rounds, cost = searched.theta, searched.rounds, searched.proven_cost
        if searched.arrived and cost is None and (tidy := tidied(objective)):
            more, arrived = 0, True
            if tidy.near_repeats:
                start, more, arrived = search_magnified(objective, start, tidy.near_repeats)
                tidy.near_repeats = None  # to make room
            objective, start, rounds = tidy, tidy.converted(start), rounds + more
            cost = proven_cost(objective, start) if arrived else None
        if cost is not None:
            return *objective.answer(start, cost), rounds
    found = try_dual(objective.raw) or try_row_space(objective.raw)  # both read X itself
    theta, cost, steps = found or minimize(objective, start)
    return theta, cost, rounds + steps


class _Searched(NamedTuple):
    theta: Array
    rounds: int
    arrived: bool  # theta seems to be the minimum
    proven_cost: float | None


def _try_search(objective: Objective, start: Array | None) -> _Searched | None:
    """Any sparse copy of X ends here."""
    objective = without_zeros(objective) or objective
    if (scaling := scaling_for(objective)) is None:
        return None
    start, rounds, arrived = search(objective, start, scaling)
    del scaling  # to make room
    return _Searched(start, rounds, arrived, proven_cost(objective, start) if arrived else None)


def _look_for_separation(objective: Objective) -> None:
    """So few rows are nearly always separable, and a lightly penalized fit shows it cheaply."""

    def check(theta: Array) -> None:
        if objective.separated_by(objective.margins(theta)):
            raise Separable

    light = Objective(objective.X, objective.signs, np.append(0, np.full(objective.n - 1, 1e-3)))
    if suits_search(light) and (searched := _try_search(light, None)):
        check(searched.theta)
    if found := try_dual(light):
        check(found[0])
