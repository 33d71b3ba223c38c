"""Some of the rows, to stand in for all. A misleading sample costs time, and no more."""

from collections.abc import Iterator

import numpy as np

from ..inputs import Array
from .memory import PerRow
from .objective import Objective

FEW = 60  # a category with fewer rows than this in the sample is taken whole
NEAR = 4  # a margin beyond this leaves its row under a tenth of the greatest weight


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


def thin_rows(whole: Objective, margins: PerRow | None = None) -> slice | np.ndarray:
    """The rows at that stride, and what they lack, out of about 16 times as many."""
    stride = thin_stride(whole)
    strided = slice(None, None, stride)
    if stride < 4:
        return strided
    extras = [*_of_rare_categories(whole.X, stride)]
    if margins is not None:
        extras += _near_boundary(margins, stride, whole.n)
    if not extras:
        return strided
    taken = np.zeros(whole.m, bool)
    taken[strided] = taken[np.concatenate(extras)] = True
    chosen = np.flatnonzero(taken)
    return chosen if len(chosen) < 0.3 * whole.m else strided  # they will be copied


def _of_rare_categories(X: Array, stride: int) -> Iterator[np.ndarray]:
    """A few odd rows for each column that is nearly constant at this stride."""
    columns, usual = _nearly_constant(X, stride, 4)
    skip = max(4, stride // 4)
    for first in range(4 if len(columns) else 0):
        yield first + skip * (X[first::skip] != usual)[:, columns].argmax(axis=0)


def _near_boundary(margins: PerRow, stride: int, n: int) -> Iterator[np.ndarray]:
    """Only such rows weigh much, and a strong signal or a rare class leaves few at this stride."""
    heavy = np.count_nonzero(np.abs(margins[::stride]) < NEAR)
    if (lacking := n + 30 - heavy) > 0:
        skip = max(1, stride // 16)
        yield skip * np.abs(margins[::skip]).argpartition(lacking)[:lacking]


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
