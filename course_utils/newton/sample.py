"""Some of the rows, to stand in for all. A misleading sample costs time, and no more."""

import numpy as np

from .objective import Objective

FEW = 60  # a category with fewer rows than this in the sample is taken whole


class Sample(Objective):
    """Every `stride`-th row, and all the rows of rare categories."""

    def __init__(self, whole: Objective, stride: int, rare: np.ndarray) -> None:
        regular = np.zeros(whole.m, bool)
        regular[::stride] = True
        self.stride, self.chosen = stride, np.flatnonzero(regular | rare)
        # A regular row stands for `stride` rows, and a rare one only for itself.
        self.root_shares = np.where(rare[self.chosen], stride**-0.5, 1)
        super().__init__(whole.X[self.chosen], whole.signs[self.chosen], whole.penalty / stride)


def sample_of(whole: Objective) -> Sample | None:
    """A sample with enough of both classes to stand in for the whole, if that would save time."""
    if whole.m * whole.n < 30_000 or whole.rarer < 10 * whole.n:
        return None
    # Prime strides seldom fall in step with rows that repeat a pattern.
    stride = 11 if whole.rarer > 300 * whole.n else 7
    rare = _rare_rows(whole, stride)
    if np.count_nonzero(rare) > whole.m / 4:
        return None
    sample = Sample(whole, stride, rare)
    return sample if sample.rarer > whole.n else None


def _rare_rows(whole: Objective, stride: int) -> np.ndarray:
    """Which rows differ from the rest in a column that is nearly constant."""
    X, rare = whole.X, np.zeros(whole.m, bool)
    glimpse = np.sort(X[:: whole.m // 9], axis=0)  # about ten rows; see where most of them agree
    columns = 1 + np.flatnonzero(glimpse[2, 1:] == glimpse[-3, 1:])
    usual = glimpse[2]
    if len(columns):
        columns = columns[np.count_nonzero(X[::stride, columns] != usual[columns], axis=0) < FEW]
    if len(columns):
        for rows in whole.blocks:
            rare[rows] = (X[rows, columns] != usual[columns]).any(axis=1)
    return rare
