"""A table made ready to learn from: its classes, its split and its features."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..limits import require_size
from .columns import Column, review_columns
from .copies import find_originals
from .encoding import GAP, tidy
from .giveaway import screen
from .split import Split, make_split, one_of_each_class
from .subjects import find_subjects, group_rows
from .target import Target, make_target, refuse_small_classes
from .wording import count, some

# Called with the share of the work that is done. It may raise an exception to stop the work.
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Problem:
    table: pd.DataFrame
    target: Target
    rows: Split
    columns: dict[str, Column]  # all but the target
    features: tuple[str, ...]
    drop_rare: bool
    subjects: tuple[str, ...]  # the columns whose equal values keep rows together

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.classes

    @property
    def used(self) -> list[Column]:
        return [self.columns[name] for name in self.features]

    def with_features(self, names: Sequence[str]) -> Problem:
        """The same rows and classes, with the learner's choice of columns."""
        if isinstance(names, str):
            raise ValueError(f"features must be a list of names, such as [{names!r}].")
        if self.target.name in names:
            raise ValueError(f"{self.target.name!r} is the target, so it cannot be a feature too.")
        _require_columns(self.table, names)
        return replace(self, features=tuple(dict.fromkeys(names)))

    def require_trainable(self) -> None:
        if not self.features:
            reasons = [f"{c.name!r} {c.objection}." for c in self.columns.values() if c.objection]
            advice = "Choose one at least." if self.columns else "The table has no other column."
            raise ValueError(" ".join(["No column is used as a feature.", *reasons[:5], advice]))
        widest = max(self.used, key=lambda column: column.width)
        remedy = f" {widest.name!r} alone makes {widest.width:,}." if widest.width > 1 else ""
        require_size(
            len(self.rows.train) + len(self.rows.test),
            sum(column.width for column in self.used),
            "After encoding, the features",
            f"Use fewer columns.{remedy}",
        )

    def split(self) -> tuple[pd.DataFrame, pd.DataFrame, np.ndarray, np.ndarray]:
        """Training and test features, not yet encoded, then their places in `classes`."""
        self.require_trainable()
        features, y = tidy(self.table, self.used), self.target.y
        train, test = self.rows.train, self.rows.test
        return features.iloc[train], features.iloc[test], y[train], y[test]

    @property
    def notes(self) -> list[str]:
        """Everything that was decided for the learner, in sentences."""
        return [*self.target.notes, *self._column_notes(), *self._row_notes()]

    def _column_notes(self) -> list[str]:
        notes, used, chosen = [], self.used, set(self.features)
        left_out = [column for column in self.columns.values() if column.name not in chosen]
        notes.append(f"Using {count(len(used), 'column')}; {len(left_out):,} left out.")
        notes += [f"Left out: {c.name!r} {c.objection}." for c in left_out if c.objection]
        if declined := [repr(c.name) for c in left_out if not c.objection]:
            notes.append(f"Left out by your choice: {some(declined, 10)}.")
        notes += [
            f"Used by your choice, but {c.name!r} {c.objection}." for c in used if c.objection
        ]
        notes += [f"{c.name!r} {c.remark}." for c in used if c.remark]
        if text := [f"{c.name!r} ({c.width:,})" for c in used if c.categories is not None]:
            notes.append(f"One-hot encoded, as this many 0/1 columns: {some(text, 20)}.")
        for numeric, filling in (True, "the training rows' mean"), (False, f"the category {GAP}"):
            gaps = [
                f"{c.name!r} ({c.gaps:,})" for c in used if c.gaps and numeric == (not c.categories)
            ]
            if gaps:
                notes.append(f"Gaps filled with {filling}: {some(gaps, 20)}.")
        return notes

    def _row_notes(self) -> list[str]:
        train, test = self.rows.train, self.rows.test
        notes = [f"{len(train):,} training rows and {count(len(test), 'test row')}."]
        notes += [
            f"Rows with the same {name!r} stay on one side of every split, so the result is for "
            "new ones. If it names no person or thing, rename the column."
            for name in self.subjects
        ]
        rows, group, original = np.r_[train, test], self.rows.group, self.rows.original
        if copies := np.sum((original[rows] != rows) & (group[original[rows]] == group[rows])):
            notes.append(
                f"Copies of an earlier row, apart from identifiers and the target: {copies:,}. "
                "Each stays with its original, so that none is tested after its twin was learnt."
            )
        return notes


def prepare(
    table: pd.DataFrame,
    target: str,
    features: Sequence[str] | None = None,
    positive: object = None,
    drop_rare: bool = False,
    progress: Progress = lambda _: None,
) -> Problem:
    """Settle the classes, the split and, unless `features` names them, the columns to use.

    `positive` is the class to find; with more than two, it is set against all the others.
    `drop_rare` leaves out the rows of classes that are too small to split.
    """
    if not table.columns.is_unique or not all(isinstance(name, str) for name in table.columns):
        raise ValueError("Column names must be text and must all differ. Rename the columns.")
    _require_columns(table, [target])
    require_size(len(table), len(table.columns), "The table", "Use fewer rows or columns.")
    labels = make_target(table, target, positive, drop_rare)
    others, own = table.drop(columns=target), np.arange(len(table))
    first_copy = find_originals(others, labels.y + 1) == own  # rows with no label make class 0
    reviewed = review_columns(others, first_copy)
    progress(0.3)

    # Groups are sought in every column, so that the test rows stay the same whatever the features.
    original, group, labelled = own.copy(), own.copy(), np.flatnonzero(labels.y >= 0)
    y, others = labels.y[labelled], others.iloc[labelled]
    subjects = find_subjects(others, y, first_copy[labelled])
    reviewed = [_as_subject(column) if column.name in subjects else column for column in reviewed]
    copied = find_originals(others[[c.name for c in reviewed if not c.identifier]], y)
    grouped, followed = group_rows(subjects, copied)
    original[labelled], group[labelled] = labelled[copied], labelled[grouped]
    refuse_small_classes(table, labels, one_of_each_class(original, labels.y))
    rows = make_split(labels, original, group, followed)

    columns, screened = {}, rows.without_copies(rows.train)
    for done, column in enumerate(reviewed):
        progress(0.4 + 0.6 * done / len(reviewed))
        if not column.objection:
            column = screen(column, table[column.name], labels, screened)
        columns[column.name] = column
    advised = [name for name, column in columns.items() if not column.objection]
    problem = Problem(table, labels, rows, columns, (), drop_rare, followed)
    return problem.with_features(advised if features is None else features)


def _as_subject(column: Column) -> Column:
    objection = "looks like an identifier: its name says so"
    return column if column.identifier else replace(column, objection=objection, identifier=True)


def _require_columns(table: pd.DataFrame, names: Sequence[str]) -> None:
    if unknown := [repr(name) for name in names if name not in table.columns]:
        known = some([repr(name) for name in table.columns], 15)
        raise ValueError(f"The table has no column {some(unknown)}. It has {known}.")
