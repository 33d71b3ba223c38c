"""The columns whose weights `dual` solves for directly, instead of mixing them from the rows.

The ones are always among them, since the intercept has no penalty. So is a column as large as a
timestamp, whose penalty is next to nothing: in the rows' products it would drown out the others.
"""

import numpy as np

from ..inputs import Array
from .cholesky import solve
from .objective import Objective
from .threads import linalg

WIDEST = 8  # besides the ones. Each column costs a solve in every step
LONGEST_REACH = 1e11  # beyond, the rounding of a slope alone would spoil the proof


def large_columns(X: Array, mean: Array) -> np.ndarray:
    """The ones, and any of the largest few that outweighs all the columns beyond those few."""
    squares = mean * mean  # a hint that is at hand. To miss a column costs only time
    rest = 1 + np.sort(squares)[:-WIDEST].sum()
    large = squares > rest
    large[0] = True
    for j in large.nonzero()[0][1:]:
        values = np.sort(X[:, j])
        reach, inner = values[-1] - values[0], values[-2] - values[1]
        # One extreme row makes no column large.
        large[j] = rest**0.5 < reach < min(100 * inner, LONGEST_REACH)
    return large.nonzero()[0]


class Border:
    def __init__(self, objective: Objective, centre: Array, columns: np.ndarray) -> None:
        self.columns, self.weights = columns, np.zeros(len(columns))
        self._values = objective.X.T[columns]
        self._values[1:] -= centre[columns[1:], None]
        self._penalty = np.diag(objective.penalty[columns])

    def slopes(self, mix: Array) -> Array:
        """How fast the cost falls along each weight, if the errors are right. All must end at 0."""
        return self._values.dot(mix) - self._penalty.dot(self.weights)

    def level(self, L: np.ndarray, change: Array, slopes: Array) -> Array:
        """Move the weights so that their slopes vanish, and return what is left of the change."""
        per_shift = np.array([solve(L, column) for column in self._values])
        curves = self._values.dot(per_shift.T) + self._penalty
        shift = linalg().lapack.dgesv(curves, self._values.dot(change) + slopes)[2]
        self.weights += shift
        return change - shift.dot(per_shift)
