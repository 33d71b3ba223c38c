"""Search where a column nearly repeats a mix of others, as rounded pounds do kilograms.

The little that is new in such a column is lost on `subspace`. So it is given a copy of X in
which that part, magnified, takes the column's place. This search proves nothing either.
"""

import numpy as np

from ..inputs import Array
from .objective import Objective
from .repeats import Repeats
from .scaling import joint_scaling, scaling_for
from .subspace import has_room_to_search, search

MOST_MAGNIFIED = 1e9  # any fainter part may be mere rounding


def search_magnified(objective: Objective, start: Array, near: Repeats) -> tuple[Array, int, bool]:
    """What `search` returns."""
    columns, mixes = near.columns, near.mixes
    if not has_room_to_search(objective):
        return start, 0, False
    some_rests = objective.X[:: 1 + objective.m // 100] @ mixes
    factors = near.spreads[columns] / some_rests.std(axis=0)
    if not factors.max() < MOST_MAGNIFIED:
        return start, 0, False
    X = objective.quickened().X  # free to overwrite, since only penalized fits share theirs
    for piece in objective.layout.pieces():
        X[piece, columns] = objective.X[piece] @ mixes * factors
    magnified = Objective(X, objective.signs, objective.penalty)
    magnified.nearly_dependent = True  # the Hessian that would take over is a dear one
    if (scaling := scaling_for(magnified) or joint_scaling(magnified)) is None:
        return start, 0, False
    guess = start - mixes @ start[columns]  # nearly the same scores, without those columns
    theta, rounds, arrived = search(magnified, guess.astype(np.float32), scaling)
    amounts, theta[columns] = factors * theta[columns], 0
    return theta + mixes @ amounts, rounds, arrived
