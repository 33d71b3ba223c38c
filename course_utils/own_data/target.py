"""Turn the target column into classes, or say why it cannot be one."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..limits import MAX_CLASSES
from .cells import as_categories, as_numbers, spell
from .wording import count, name_cells, shorten, some

SMALLEST_CLASS = 5  # one row to test on, and four for cross-validation
TARGET_NAMES = {"target", "label", "class", "classes", "outcome", "y", "diagnosis", "species"}
TARGET_NAMES |= {"survived", "churn", "admitted", "accepted"}
YES = {"1", "yes", "y", "true", "positive"}


@dataclass(frozen=True)
class Target:
    name: str
    classes: tuple[str, ...]  # of two, the second is the positive class
    y: np.ndarray  # (rows,): each row's place in `classes`, or -1 if the row is dropped
    notes: tuple[str, ...]


def guess_target(table: pd.DataFrame) -> str:
    """A column with a telling name, else the last with a few values. Only a first suggestion."""
    names = list(table.columns[::-1])
    named = (name for name in names if name.casefold() in TARGET_NAMES)
    few = (name for name in names if 2 <= table[name].nunique() <= 10)
    return next(named, None) or next(few, names[0])


def read_classes(table: pd.DataFrame, name: str) -> tuple[np.ndarray, list[str], int]:
    """As `as_categories`, for a column that can be a target."""
    cells = table[name]
    if cells.dtype.kind == "M":
        raise ValueError(f"The target {name!r} holds dates. Choose a column of classes.")
    _refuse_continuous(cells, name)
    y, classes, respelt = as_categories(cells)
    if not classes:
        raise ValueError(f"The target {name!r} is empty. Choose a column of classes.")
    if len(classes) == 1:
        raise ValueError(
            f"The target {name!r} has a single class, {shorten(classes[0])!r}, so there is "
            "nothing to tell apart. If an empty cell means the other class, write that in."
        )
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"The target {name!r} has {len(classes):,} classes; the limit is {MAX_CLASSES}. "
            "Choose another column, or merge the rare classes."
        )
    return y, classes, respelt


def _refuse_continuous(cells: pd.Series, name: str) -> None:
    numbers, stray = as_numbers(cells)
    values, sizes = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
    if len(values) <= 2 or stray.sum() >= sizes.sum():
        return
    has_small_class = int(sizes.min()) < SMALLEST_CLASS
    if (values % 1 != 0).any():
        continuous = len(values) > 10 or float(np.median(sizes)) < SMALLEST_CLASS
    elif values[0] in (0, 1) and (np.diff(values) == 1).all():  # numbered classes, or a count
        continuous = len(values) > 10 and has_small_class
    else:
        continuous = len(values) > 20 or (len(values) > 10 and has_small_class)
    if continuous:
        raise ValueError(
            f"The target {name!r} looks continuous: it has {len(values):,} different numbers, from "
            f"{values[0]:g} to {values[-1]:g}. Predicting an amount is regression. To classify, "
            "add a column that sorts the amounts into classes, such as 'low' and 'high'."
        )


def make_target(table: pd.DataFrame, name: str, positive: object, drop_rare: bool) -> Target:
    y, classes, respelt = read_classes(table, name)
    notes = []
    if unlabelled := int((y < 0).sum()):
        notes.append(f"Dropped {count(unlabelled, 'row')} with no value for {name!r}.")
    if respelt:
        notes.append(
            f"In {name!r}, labels that differ only in case or padding are one class: "
            f"{count(respelt, 'cell')} respelt."
        )
    sizes = np.bincount(y[y >= 0])
    kept = [k for k, size in enumerate(sizes) if size >= SMALLEST_CLASS or not drop_rare]
    if len(kept) < 2:
        kept = list(range(len(classes)))  # dropping would not help, and the refusal below says why
    if len(kept) < len(classes):
        rare = [repr(shorten(label)) for k, label in enumerate(classes) if k not in kept]
        notes.append(
            f"Dropped {count(sizes.sum() - sizes[kept].sum(), 'row')} whose class of {name!r} has "
            f"under {SMALLEST_CLASS} rows: {some(rare)}."
        )

    renumber = np.full(len(classes) + 1, -1)  # the last entry serves the gaps, whose code is -1
    chosen = _positive(name, {k: classes[k] for k in kept}, sizes, positive)
    if chosen is None:
        renumber[kept] = range(len(kept))
        classes = [classes[k] for k in kept]
    else:
        renumber[kept], renumber[chosen] = 0, 1
        others = [classes[k] for k in kept if k != chosen]
        classes = [others[0] if len(others) == 1 else f"not {classes[chosen]}", classes[chosen]]
    target = Target(name, tuple(classes), renumber[y], tuple(notes))
    refuse_small_classes(table, target, target.y >= 0)
    return target


def _positive(name: str, classes: dict[int, str], sizes: np.ndarray, wanted: object) -> int | None:
    keys = {label.casefold(): k for k, label in classes.items()}
    if wanted is None:
        if len(classes) > 2:
            return None
        rarer = min(reversed(classes), key=lambda k: sizes[k])
        return next((k for key, k in keys.items() if key in YES or f"not {key}" in keys), rarer)
    if (key := spell(wanted).casefold()) not in keys:
        labels = some([repr(label) for label in classes.values()], 10)
        raise ValueError(f"The target {name!r} has no class {wanted!r}. It has {labels}.")
    return keys[key]


def refuse_small_classes(table: pd.DataFrame, target: Target, counted: np.ndarray) -> None:
    """`counted` marks the rows that count towards a class's size."""
    sizes = np.bincount(target.y[counted], minlength=len(target.classes))
    small = np.flatnonzero(sizes < SMALLEST_CLASS)
    if not len(small):
        return
    rows = np.isin(target.y, small)
    unit = "row" if counted[rows].all() else "distinct row"
    found = [f"{shorten(target.classes[k])!r} has {count(sizes[k], unit)}" for k in small]
    droppable = unit == "row" and len(sizes) - len(small) >= 2
    raise ValueError(
        f"The target {target.name!r} has a class too small to split: {some(found)}, and each needs "
        f"{SMALLEST_CLASS}. See {name_cells(table, target.name, rows)}. Mend any misspelt label, "
        f"or add rows{', or leave out the rare classes (drop_rare=True)' if droppable else ''}."
    )
