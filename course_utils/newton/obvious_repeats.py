"""The two commonest repeats: a column given twice, and a one-hot set with no level left out.

A weighted sum of each column shows these, far sooner than `repeats` can. Every row must still
confirm them, and any others are left for `repeats` to find.
"""

import numpy as np

from ..inputs import Array
from .objective import Objective
from .repeats import has_room, rows_against


def signatures(transposed: Array) -> Array:
    """With a different weight for each row, only equal columns come to the same sum."""
    return transposed @ np.sqrt(np.arange(2.0, transposed.shape[1] + 2))


def one_hot_sets(sums: Array) -> np.ndarray:
    """From `signatures`, number the runs of columns that add up to the ones. Others get 0."""
    before = np.append(0, np.abs(sums[1:] / sums[0]).clip(max=2).cumsum())
    ends = before.searchsorted(before + 1 - 1e-11).clip(max=len(sums) - 1)
    sets, count, reached = np.zeros(len(sums), int), 0, 0
    for start in np.flatnonzero(np.abs(before[ends] - before - 1) < 1e-11):
        if start >= reached:
            count, reached = count + 1, ends[start]
            sets[1 + start : 1 + reached] = count
    return sets


def _twins(sums: Array) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of columns with equal signatures: the first of each pair, and the second."""
    order = sums.argsort()
    equal = np.diff(sums[order]) < 1e-13 * np.abs(sums[order[1:]])
    left, right = order[:-1][equal], order[1:][equal]
    return np.minimum(left, right), np.maximum(left, right)


def obvious_mixes(objective: Objective) -> tuple[np.ndarray, Array] | None:
    """The `columns` and `mixes` of `Repeats`, or None."""
    X, n = objective.X, objective.n
    if not has_room(objective) or len(set(X[0].tolist())) == n:  # either kind repeats a cell
        return None
    sums = signatures(X[:: 1 + objective.m // 2000].T)
    if not sums.all() and objective.m >= 2000 and objective.layout.keeps_rows:
        sums = signatures(X.T)  # those rows may have missed a rare level
    sets, (firsts, seconds) = one_hot_sets(sums), _twins(sums)
    lasts = np.flatnonzero((sets > 0) & (sets != np.append(sets[1:], 0)))
    columns = np.append(lasts, seconds)
    if not 0 < len(columns) <= n // 2:
        return None
    mixes = np.zeros((n, len(columns)))
    members, pairs = sets.nonzero()[0], np.arange(len(lasts), len(columns))
    mixes[members, sets[members] - 1], mixes[0, : len(lasts)] = 1, -1
    mixes[seconds, pairs], mixes[firsts, pairs] = 1, -1
    entangled = np.count_nonzero(mixes[columns]) > len(columns)
    return None if entangled or len(rows_against(objective, mixes)) else (columns, mixes)
