"""Merge equal rows. A table of a few categories holds the same examples over and over.

Rows are matched by a fingerprint, and two different rows could share one. So the merged problem
gives only a guess, which must still be proved on all the rows.
"""

import numpy as np

from ..inputs import Array
from .objective import Objective
from .plain import Arrival, newton

FEWEST_ROWS = 1_000
MOST_COLUMNS = 64  # with more, `subspace` on all the rows is as quick as Hessians of a few


def merged_guess(objective: Objective, start: Array | None) -> Arrival | None:
    """Where Newton's steps end on the merged rows. None if too few rows are equal."""
    if not _seems_repetitive(objective):
        return None
    # For each fingerprint so far: a row that has it, and how many do.
    prints, rows, counts = np.empty(0), np.empty(0, int), np.empty(0)
    # A stretch at a time, since even a few numbers for each row can outweigh a narrow X.
    for stretch in objective.layout.stretches:
        prints = np.append(prints, _fingerprints(objective, stretch))
        rows = np.append(rows, np.arange(stretch.start, stretch.stop))
        counts = np.append(counts, np.ones(stretch.stop - stretch.start))
        order = prints.argsort()
        firsts = _edges(prints[order])[:-1]
        if len(firsts) > _most_kept(objective.m):
            return None
        prints, rows = prints[order[firsts]], rows[order[firsts]]
        counts = np.add.reduceat(counts[order], firsts)
    if len(rows) < 2:  # so the two classes share a fingerprint
        return None
    return newton(objective, start, rows, counts)


def _most_kept(m: int) -> float:
    """The taller X is, the better a mere sample of its rows does, so the more merging must save."""
    return min(0.3 * m, 20 * m**0.5)


def _fingerprints(objective: Objective, rows: slice) -> Array:
    """A number for each of these rows, which is the same for equal rows with equal labels."""
    return objective.X[rows] @ np.exp(np.cos(np.arange(objective.n))) * objective.signs[rows]


def _edges(ordered: Array) -> np.ndarray:
    """Where each run of equal numbers begins, and where the last one ends."""
    return np.concatenate([[True], ordered[1:] != ordered[:-1], [True]]).nonzero()[0]


def _seems_repetitive(objective: Objective) -> bool:
    m = objective.m
    if m < FEWEST_ROWS or objective.n > MOST_COLUMNS:
        return False
    if len(set(objective.X[:20, -1].tolist())) > 15:  # a measurement, which seldom repeats
        return False
    prints = _fingerprints(objective, slice(None, None, int(m**0.5 / 5)))
    counts = np.diff(_edges(np.sort(prints)))
    once, twice = np.count_nonzero(counts == 1), np.count_nonzero(counts == 2)
    unseen = once**2 / (2 * twice + 2)  # Chao's estimate, which is too low if some rows are rare
    return bool(len(counts) + 3 * unseen < _most_kept(m))
