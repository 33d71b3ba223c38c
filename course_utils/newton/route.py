"""Send a problem by the quickest route to its minimum.

Each route proves its answer or passes the problem on, so this choice affects only the time taken.
"""

from contextlib import suppress

import numpy as np

from ..inputs import Array
from .descend import Stuck, minimize
from .dual import FEW_COLUMNS, try_dual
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
        start, rounds, arrived, cost = searched
        if arrived and cost is None and (tidy := tidied(objective)):
            objective, start = tidy, tidy.converted(start)
            cost = proven_cost(objective, start)
        if cost is not None:
            return *objective.answer(start, cost), rounds
    found = try_dual(objective.raw) or try_row_space(objective.raw)  # both read X itself
    theta, cost, steps = found or minimize(objective, start)
    return theta, cost, rounds + steps


def _try_search(
    objective: Objective, start: Array | None
) -> tuple[Array, int, bool, float | None] | None:
    """What `search` returns, and the cost if it is proved. Any sparse copy of X ends here."""
    objective = without_zeros(objective) or objective
    if (scaling := scaling_for(objective)) is None:
        return None
    start, rounds, arrived = search(objective, start, scaling)
    del scaling  # to make room
    return start, rounds, arrived, proven_cost(objective, start) if arrived else None


def _look_for_separation(objective: Objective) -> None:
    """So few rows are nearly always separable, and a lightly penalized fit shows it cheaply."""
    penalty = np.append(0, np.full(objective.n - 1, 1e-3))
    with suppress(Stuck):
        theta, _, _ = find_minimum(Objective(objective.X, objective.signs, penalty), None)
        if objective.separated_by(objective.margins(theta)):
            raise Separable
