"""Deal the rows into test rows and folds, by class, keeping each group of rows together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from .target import Target
from .wording import count, shorten, some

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
    group: np.ndarray  # for each row, the first among its copies and its subject's rows

    def without_copies(self, rows: np.ndarray) -> np.ndarray:
        return rows[self.original[rows] == rows]

    def independent_rows(self, right: np.ndarray) -> int:
        """How many unrelated rows would measure the accuracy as well as the test rows do.

        `right` marks the test rows that a model got right. No group counts for more than one row.
        """
        group = pd.factorize(self.group[self.test])[0]
        groups, accuracy = int(group.max()) + 1, right.mean()
        variance = (np.bincount(group, right - accuracy) ** 2).sum() / len(right) ** 2
        return round(min(groups, accuracy * (1 - accuracy) / variance)) if variance else groups


def one_of_each_class(group: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Marks, within each group, the first row of each class."""
    return ~pd.DataFrame({"group": group, "y": y}).duplicated().to_numpy() & (y >= 0)


def make_split(
    target: Target, original: np.ndarray, group: np.ndarray, subjects: Sequence[str]
) -> Split:
    """Split, or refuse if a class lies in too few groups to be both learnt and tested."""
    y, classes = target.y, range(len(target.classes))
    groups = np.bincount(y[one_of_each_class(group, y)])
    scarce = groups < PARTS
    if not scarce.any():
        rows = _deal_groups(y, original, group)
        parts = [rows.test, *(rows.train[rows.fold != fold] for fold in np.unique(rows.fold))]
        scarce = np.any([~np.isin(classes, y[part]) for part in parts], axis=0)
        if not scarce.any():
            return rows
    k, cause = scarce.argmax(), some([repr(name) for name in subjects]) or "features"
    raise ValueError(
        f"The target {target.name!r} has a class too small to split: rows with the same {cause} "
        f"must stay together, and {shorten(target.classes[k])!r} is in only "
        f"{count(groups[k], 'such group')}. Add rows from others."
    )


def _deal_groups(y: np.ndarray, original: np.ndarray, group: np.ndarray) -> Split:
    """Rows whose y is -1 are in neither part."""
    rows = np.flatnonzero(y >= 0)
    dealt = rows[group[rows] == rows]
    kind = _kinds(y, group, rows, dealt)
    part = _deal(dealt, kind, PARTS)
    train, test = rows[part[group[rows]] > 0], rows[part[group[rows]] == 0]
    dealt = dealt[part[dealt] > 0]
    folds = PARTS if len(dealt) < PLENTY else FEWER_FOLDS
    smallest = int(np.unique(kind[dealt], return_counts=True)[1].min())
    fold = _deal(dealt, kind, min(folds, smallest))
    return Split(train, test, fold[group[train]], original, group)


def _kinds(y: np.ndarray, group: np.ndarray, rows: np.ndarray, dealt: np.ndarray) -> np.ndarray:
    """The class as which each group is dealt: the rarest in it, since that most needs spreading."""
    by_rarity = np.argsort(np.bincount(y[rows]), kind="stable")
    rarest = np.full(len(y), len(by_rarity) - 1)
    np.minimum.at(rarest, group[rows], np.argsort(by_rarity)[y[rows]])
    kind = by_rarity[rarest]
    sizes = np.bincount(kind[dealt], minlength=len(by_rarity))
    return np.where(sizes[kind] < PARTS, sizes.argmax(), kind)  # too few to go round on their own


def _deal(rows: np.ndarray, y: np.ndarray, hands: int) -> np.ndarray:
    hand_of = np.full(len(y), -1)
    folds = StratifiedKFold(hands, shuffle=True, random_state=SEED)
    for number, (_, hand) in enumerate(folds.split(rows, y[rows])):
        hand_of[rows[hand]] = number
    return hand_of
