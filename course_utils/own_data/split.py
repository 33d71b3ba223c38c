"""Deal the rows into test rows and folds, by class, keeping copies of a row together."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

PARTS = 5  # one part in five is for testing; the rest is cut into as many folds
PLENTY, FEWER_FOLDS = 50_000, 3  # with this many training rows, more folds add only time
SEED = 0


@dataclass(frozen=True)
class Split:
    """Positions of rows in the table."""

    train: np.ndarray
    test: np.ndarray
    fold: np.ndarray  # for each of `train`, the fold in which it is a validation row
    original: np.ndarray  # for each row of the table, the row that it copies, or itself

    def without_copies(self, rows: np.ndarray) -> np.ndarray:
        return rows[self.original[rows] == rows]


def find_originals(table: pd.DataFrame) -> np.ndarray:
    """For each row, the position of the first row that equals it, unless chance explains that.

    With three yes/no columns every row equals many others, and so will the rows to come. Keeping
    those together would test the model only on combinations that it has never seen.
    """
    own = np.arange(len(table))
    if table.columns.empty:
        return own
    hashes = pd.util.hash_pandas_object(table, index=False).to_numpy()
    _, first, group, equals = np.unique(
        hashes, return_index=True, return_inverse=True, return_counts=True
    )
    if len(first) == len(table):
        return own
    by_chance = np.full(len(table), np.log(len(table)))  # log of the expected number of equals
    for name in table.columns:
        codes = pd.factorize(table[name], use_na_sentinel=False)[0]
        by_chance += np.log(np.bincount(codes) / len(table))[codes]
    return np.where(np.log(equals[group] / 10) > by_chance, first[group], own)


def make_split(y: np.ndarray, original: np.ndarray) -> Split:
    """Rows whose y is -1 are in neither part."""
    rows = np.flatnonzero(y >= 0)
    dealt = rows[original[rows] == rows]
    part = _deal(dealt, y, PARTS)
    train = rows[part[original[rows]] > 0]
    dealt = dealt[part[dealt] > 0]
    folds = PARTS if len(dealt) < PLENTY else FEWER_FOLDS
    fold = _deal(dealt, y, min(folds, np.bincount(y[dealt]).min()))
    return Split(train, rows[part[original[rows]] == 0], fold[original[train]], original)


def _deal(rows: np.ndarray, y: np.ndarray, hands: int) -> np.ndarray:
    hand_of = np.full(len(y), -1)
    folds = StratifiedKFold(hands, shuffle=True, random_state=SEED)
    for number, (_, hand) in enumerate(folds.split(rows, y[rows])):
        hand_of[rows[hand]] = number
    return hand_of
