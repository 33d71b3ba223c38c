"""Find a column that gives the target away: one that gets nearly every row right by itself."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from .cells import as_categories, as_numbers, spell
from .columns import Column
from .target import Target
from .wording import shorten

# A column's mistakes, as a share of those made by always saying the commonest class. Strong honest
# features reach about 0.05, as flipper length does for Gentoo penguins against the rest.
GIVEAWAY, SUSPICIOUS = 0.03, 0.10
WHY = "If it is known only after the outcome, the result will be false"
SUBJECT = (
    ". If it names a person or thing with several rows, end its name with 'id', so that they stay "
    "on one side of the split"
)
FEW_ROWS = 30  # fewer can easily be separable by an honest measurement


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
    mistakes = by_lookup = _lookup_mistakes(codes, y)
    if column.categories is None:
        mistakes = min(mistakes, _threshold_mistakes(codes, y, SUSPICIOUS * baseline))

    record = f"predicts {target.name!r} in {len(y) - mistakes:,} of {len(y):,} training rows. {WHY}"
    if column.width > 10:
        record += SUBJECT
    if (by_lookup if len(y) < FEW_ROWS else mistakes) <= GIVEAWAY * baseline:
        return replace(column, objection=f"may give the target away: by itself it {record}")

    remark = f"is very strong: by itself it {record}" if mistakes <= SUSPICIOUS * baseline else ""
    for state, marked, allowed in _marks(cells, codes):
        hits = np.bincount(y[marked], minlength=len(sizes))
        # Rows of the class that are not marked, plus marked rows of other classes.
        misses = sizes + hits.sum() - 2 * hits
        shares = misses / np.minimum(sizes, len(y) - sizes)
        if shares[k := shares.argmin()] <= allowed:
            objection = (
                f"may give the target away: whether it is {state} tells whether {target.name!r} is "
                f"{target.classes[k]!r} in {len(y) - misses[k]:,} of {len(y):,} training rows"
            )
            return replace(column, objection=f"{objection}. {WHY}")
        # A refund is paid to most who leave and to nobody else. Honest columns can do that too.
        k = hits.argmax()
        by_chance = (sizes[k] / len(y)) ** hits[k]
        if hits[k] == hits.sum() > sizes[k] / 2 and by_chance < 1e-6 and not remark:
            remark = (
                f"is {state} only when {target.name!r} is {target.classes[k]!r}, "
                f"in {hits[k]:,} training rows. {WHY}"
            )
    return replace(column, remark=", and ".join(filter(None, [column.remark, remark])))


def _marks(cells: pd.Series, codes: np.ndarray) -> Iterator[tuple[str, np.ndarray, float]]:
    """Each way to stand out: its name, its rows, and the share of mistakes allowed to a leak."""
    filled = codes >= 0
    yield "empty", ~filled, SUSPICIOUS
    yield "filled in", filled, SUSPICIOUS
    if filled.any():
        usual = codes == np.bincount(codes[filled]).argmax()
        value = shorten(spell(cells.iloc[usual.argmax()]))
        yield f"other than {value!r}", filled & ~usual, GIVEAWAY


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
