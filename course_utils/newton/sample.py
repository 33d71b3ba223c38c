"""Some of the rows, to stand in for all. A misleading sample costs time, and no more."""

import numpy as np

from ..inputs import Array
from .objective import Objective

FEW = 60  # a category with fewer rows than this in the sample is taken whole


class Sample(Objective):
    """The chosen rows. Each stands for `stride` rows, unless `rare` marks it."""

    examined = True  # only the whole is worth tidying

    def __init__(
        self,
        whole: Objective,
        stride: int,
        chosen: slice | np.ndarray,
        rare: np.ndarray | None = None,
    ) -> None:
        super().__init__(whole.rows(chosen), whole.signs[chosen], whole.penalty / stride)
        self.layout.room = max(self.layout.room, whole.layout.room // 3)
        self.lam, self.penalized = whole.lam / stride, whole.penalized
        self.centre, self.nearly_dependent = whole.centre, whole.nearly_dependent
        self.stride, self.rare = stride, np.zeros(self.m, bool) if rare is None else rare[chosen]


def thin_stride(whole: Objective) -> int:
    """A stride that leaves a few more rows than weights, which is enough to span them."""
    return max(1, int(whole.m / (1.25 * whole.n + 60)))


def thin_rows(whole: Objective) -> slice | np.ndarray:
    """The rows at that stride, and a few more for each column that is nearly constant in them."""
    X, stride = whole.X, thin_stride(whole)
    strided = slice(None, None, stride)
    if stride < 4:
        return strided
    columns, usual = _nearly_constant(X, stride, 4)
    if len(columns) == 0:
        return strided
    taken, skip = np.zeros(whole.m, bool), max(4, stride // 4)
    taken[strided] = True
    for first in range(4):  # between them, these look at about 16 times as many rows
        taken[first + skip * (X[first::skip] != usual)[:, columns].argmax(axis=0)] = True
    chosen = np.flatnonzero(taken)
    return chosen if len(chosen) < 0.3 * whole.m else strided  # they will be copied


def gives_a_start(whole: Objective) -> bool:
    """Whether a sample would hold enough of the rarer class for its minimum to be a good guess."""
    return whole.rarer > 70 * whole.n


def sample_of(whole: Objective) -> Sample | None:
    """Every few rows and all those of rare categories, if they can stand in and save time."""
    if whole.m * whole.n < 30_000 or whole.rarer < 10 * whole.n or whole.whitened or whole.selected:
        return None
    # Prime strides seldom fall in step with rows that repeat a pattern.
    stride = 11 if whole.rarer > 300 * whole.n else 7
    rare = _rare_rows(whole, stride)
    if np.count_nonzero(rare) > whole.m / 4:
        return None
    taken = rare.copy()
    taken[::stride] = True
    sample = Sample(whole, stride, np.flatnonzero(taken), rare)
    return sample if sample.rarer > whole.n else None


def _rare_rows(whole: Objective, stride: int) -> np.ndarray:
    """Which rows differ from the rest in a column that is nearly constant."""
    X, rare = whole.X, np.zeros(whole.m, bool)
    columns, usual = _nearly_constant(X, stride, FEW)
    if len(columns):
        for rows in whole.layout.pieces():
            rare[rows] = (X[rows, columns] != usual[columns]).any(axis=1)
    return rare


def _nearly_constant(X: Array, stride: int, few: int) -> tuple[np.ndarray, Array]:
    """The columns with under `few` odd cells at this stride, and every column's usual value."""
    rows = X[::stride]
    glimpse = np.sort(rows[:: len(rows) // 9], axis=0)  # about ten; see where most of them agree
    columns, usual = 1 + np.flatnonzero(glimpse[2, 1:] == glimpse[-3, 1:]), glimpse[2]
    if len(columns):
        columns = columns[np.count_nonzero(rows[:, columns] != usual[columns], axis=0) < few]
    return columns, usual
