"""Find a column that gives the target away: one that gets nearly every row right by itself."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from .cells import as_categories, as_numbers
from .columns import Column
from .target import Target

# A column's mistakes, as a share of those made by always saying the commonest class. Strong honest
# features reach about 0.05, as flipper length does for Gentoo penguins against the rest.
GIVEAWAY, SUSPICIOUS = 0.03, 0.10
WHY = "If it is known only after the outcome, the score will be false"


def screen(column: Column, cells: pd.Series, target: Target, rows: np.ndarray) -> Column:
    """The column, with an objection or a remark if it is too good on these (training) rows."""
    y, cells = target.y[rows], cells.iloc[rows]
    if column.categories is None:
        values = as_numbers(cells)[0]
        codes = np.where(np.isnan(values), -1, np.unique(values, return_inverse=True)[1])
    else:
        codes = as_categories(cells)[0]
    sizes = np.bincount(y)
    baseline = len(y) - sizes.max()
    mistakes = _lookup_mistakes(codes, y)
    if column.categories is None:
        mistakes = min(mistakes, _threshold_mistakes(codes, y, SUSPICIOUS * baseline))

    record = f"predicts {target.name!r} in {len(y) - mistakes:,} of {len(y):,} training rows"
    if mistakes <= GIVEAWAY * baseline:
        return replace(column, objection=f"gives the target away: by itself it {record}. {WHY}")
    for state, marked in ("empty", codes < 0), ("filled in", codes >= 0):
        # Rows of the class that are not marked, plus marked rows of other classes.
        misses = sizes + marked.sum() - 2 * np.bincount(y[marked], minlength=len(sizes))
        shares = misses / np.minimum(sizes, len(y) - sizes)
        if shares[k := shares.argmin()] <= SUSPICIOUS:
            objection = (
                f"gives the target away: whether it is {state} tells whether {target.name!r} is "
                f"{target.classes[k]!r} in {len(y) - misses[k]:,} of {len(y):,} training rows"
            )
            return replace(column, objection=f"{objection}. {WHY}")
    if mistakes <= SUSPICIOUS * baseline:
        remarks = [column.remark, f"is very strong: by itself it {record}. {WHY}"]
        return replace(column, remark=", and ".join(filter(None, remarks)))
    return column


def _lookup_mistakes(codes: np.ndarray, y: np.ndarray) -> int:
    """Say each value's commonest class. A value's first row is a guess unless others agree."""
    pairs, sizes = np.unique((codes + 1) * (y.max() + 1) + y, return_counts=True)
    values = pairs // (y.max() + 1)
    right = np.maximum.reduceat(sizes, np.flatnonzero(np.diff(values, prepend=-1)))
    return int(len(y) - right[right > 1].sum())


def _threshold_mistakes(ranks: np.ndarray, y: np.ndarray, of_interest: float) -> int:
    """Cut the values into one interval for each class, and one more for the gaps."""
    intervals = y.max() + 1 + (ranks.min() < 0)
    # In sorted order a mistake adds two changes of class at most, which rules out most columns.
    if np.count_nonzero(np.diff(y[np.argsort(ranks)])) > 2 * of_interest + intervals:
        return len(y)
    tree = DecisionTreeClassifier(max_leaf_nodes=intervals, random_state=0).fit(ranks[:, None], y)
    return int((tree.predict(ranks[:, None]) != y).sum())
