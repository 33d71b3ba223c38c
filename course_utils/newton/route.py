"""Send a problem by the quickest route to its minimum.

Each route proves its answer or passes the problem on, so this choice affects only the time taken.
"""

from typing import NamedTuple

import numpy as np

from ..inputs import Array
from .descend import minimize
from .dual import FEW_COLUMNS, try_dual
from .merging import merged_guess
from .narrow import BEST_UP_TO, search_narrow, suits_narrow
from .near_repeats import search_magnified
from .objective import Objective
from .plain import try_plain
from .proof import proven_cost
from .row_space import try_row_space
from .scaling import MeasuredScaling, Scaling, joint_scaling, scaling_for
from .separation import Separable
from .sparse import without_zeros
from .subspace import search, suits_search
from .tidy import Tidied, centred, obviously_tidied, tidied, with_near_twins

type _Answer = tuple[Array, float]  # the weights to give, and their cost


def find_minimum(objective: Objective, start: Array | None) -> tuple[Array, float, int]:
    """The best theta, its cost and the number of steps."""
    if found := try_plain(objective, start):
        return found
    if not objective.penalized and objective.n > FEW_COLUMNS and objective.m < 1.5 * objective.n:
        _look_for_separation(objective)
    objective, rounds = obviously_tidied(objective) or objective, 0
    if guess := merged_guess(objective, start):
        start, rounds = guess.theta, guess.steps
        if answer := _proven(objective, start):
            return *answer, rounds

    searches = _suitable_searches(objective.raw)
    # Near twins make a Hessian so dear that even a small X is better searched.
    tidy = with_near_twins(objective) if any(searches) or objective.X.size < 50_000 else None
    if not (tidy or guess) and (searched := _try_search(objective, start, *searches)):
        start, more, arrived, answer = searched
        rounds += more
        if answer:
            return *answer, rounds
        tidy = tidied(objective) if arrived else None
    if tidy:
        objective = tidy
        start, more, answer = _try_tidied(tidy, start)
        rounds += more
        if answer:
            return *answer, rounds

    found = try_dual(objective.raw) or try_row_space(objective.raw)  # both read X itself
    start = None if start is None else objective.converted(start)
    theta, cost, steps = found or minimize(objective, start)
    return theta, cost, rounds + steps


class _Searched(NamedTuple):
    theta: Array  # on the columns of X
    rounds: int
    arrived: bool  # theta seems to be the minimum
    answer: _Answer | None  # it is


def _suitable_searches(raw: Objective) -> tuple[bool, bool]:
    """Whether `narrow` may save time, and whether `subspace` may save more."""
    narrow = suits_narrow(raw)
    return narrow, (not narrow or raw.n > BEST_UP_TO) and suits_search(raw)


def _try_search(
    objective: Objective, start: Array | None, narrow: bool, subspace: bool
) -> _Searched | None:
    """Repeated columns hinder only the proof, so each search takes the raw problem."""
    searched = _try_subspace(objective, start, jointly=not narrow) if subspace else None
    if not narrow or (searched and searched.arrived):
        return searched
    start, earlier = (searched.theta, searched.rounds) if searched else (start, 0)
    theta, rounds, arrived = search_narrow(objective.raw, start)
    answer = _proven(objective, theta) if arrived else None
    return _Searched(theta, earlier + rounds, arrived, answer)


def _try_subspace(objective: Objective, start: Array | None, jointly: bool) -> _Searched | None:
    """Any sparse copy of X ends here. `jointly` allows for correlated columns."""
    raw = objective.raw
    quick = (sparse := without_zeros(raw)) or centred(raw) or raw
    scaling = scaling_for(quick) or (joint_scaling(quick) if jointly else None)
    if scaling is None:
        return None
    start = None if start is None else quick.converted(start)
    theta, rounds, arrived = search(quick, start, scaling)
    # With few rows a feature, chance alone correlates the columns, so a slow search gets help.
    few_rows = quick.penalized and quick.n < quick.m < 6 * quick.n
    for _ in range(2 if few_rows and type(scaling) in (Scaling, MeasuredScaling) else 0):
        if arrived or (scaling := joint_scaling(quick)) is None:
            break
        theta, more, arrived = search(quick, theta, scaling)
        rounds += more
    del scaling  # to make room
    theta, judge = quick.original(theta), sparse if sparse and objective is raw else objective
    return _Searched(theta, rounds, arrived, _proven(judge, theta) if arrived else None)


def _try_tidied(tidy: Tidied, start: Array | None) -> tuple[Array | None, int, _Answer | None]:
    """Only near repeats need a search of their own. With any others, `start` lacks just a proof."""
    theta, rounds, arrived = tidy.baseline()[0] if start is None else start, 0, True
    if tidy.near_repeats:
        theta, rounds, arrived = search_magnified(tidy.raw, theta, tidy.near_repeats)
        tidy.near_repeats = None  # to make room
    return theta if rounds else start, rounds, _proven(tidy, theta) if arrived else None


def _proven(objective: Objective, theta: Array) -> _Answer | None:
    theta = objective.converted(theta)
    cost = proven_cost(objective, theta)
    return None if cost is None else objective.answer(theta, cost)


def _look_for_separation(objective: Objective) -> None:
    """So few rows are nearly always separable, and a lightly penalized fit shows it cheaply."""

    def check(theta: Array) -> None:
        if objective.separated_by(objective.margins(theta)):
            raise Separable

    light = Objective(objective.X, objective.signs, np.append(0, np.full(objective.n - 1, 1e-3)))
    if suits_search(light):
        quick = without_zeros(light) or light
        if scaling := scaling_for(quick):
            check(search(quick, None, scaling)[0])
        del quick, scaling  # to make room
    if found := try_dual(light):
        check(found[0])
