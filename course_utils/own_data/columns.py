"""Decide what each column holds, and whether it should be a feature."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..inputs import Array
from ..tables.values import DATE
from .cells import as_categories, as_numbers, spell
from .identifiers import ROW_NUMBERS, has_id_name, why_identifier, words_of
from .wording import count, name_cells

MOST_CATEGORIES = 200  # by default; the learner may overrule it
SHORT_DATE = re.compile(r"(19|20)\d\d[-/](0\d|1[012])|\d\d?:\d\d(:\d\d)?( ?[AaPp][Mm])?")
COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[012])[0-3]\d")
CODE = re.compile(r"0\d+|\d{16,}")


@dataclass(frozen=True)
class Column:
    name: str
    categories: tuple[str, ...] | None = None  # None for a column of numbers
    gaps: int = 0  # stray cells included
    objection: str = ""  # why it is left out unless the learner insists
    remark: str = ""  # what the learner should know if it is used
    identifier: bool = False
    dates: bool = False  # used, if at all, as a number of days

    @property
    def width(self) -> int:
        """How many columns of numbers it becomes."""
        return 1 if self.categories is None else len(self.categories) + bool(self.gaps)


def review_columns(table: pd.DataFrame, first_copy: np.ndarray) -> list[Column]:
    """`first_copy` marks one of each set of equal rows, so that copies do not hide identifiers."""
    columns = [_review(table, name, first_copy) for name in table.columns]
    if len(columns) == 1 and ROW_NUMBERS in columns[0].objection:  # such as doses of 1, 2, 3, …
        remark = f"is used as the only column, though {ROW_NUMBERS}"
        return [replace(columns[0], objection="", identifier=False, remark=remark)]
    return columns


def _review(table: pd.DataFrame, name: str, first_copy: np.ndarray) -> Column:
    cells = table[name]
    filled = int(cells.notna().sum())
    if not filled:
        return Column(name, gaps=len(cells), objection="is empty")
    if cells.dtype.kind == "M":
        return Column(name, gaps=len(cells) - filled, objection="holds dates", dates=True)
    values, stray = as_numbers(cells)
    if 2 * stray.sum() >= filled or cells.dtype.kind == "b" or _holds_codes(cells, stray):
        return _review_text(cells, name, first_copy)

    column = _review_numbers(name, values, first_copy)
    if not stray.any():
        labels = has_id_name(name) and not column.objection and (values % 1 == 0).any()
        # One number and gaps, like a tick box, says something only as two categories.
        ticks = column.gaps and np.nanmin(values) == np.nanmax(values)
        return _review_text(cells, name, first_copy) if labels or ticks else column
    found = f"{count(stray.sum(), 'cell')} with no usable number ({name_cells(table, name, stray)})"
    if stray.sum() >= max(5, 0.05 * filled):  # too many for slips of the hand
        if cells.nunique() <= 10:  # such as 0, 1, 2 and 3+
            remark = f"has {found} among few values, so it is read as categories"
            return replace(_review_text(cells, name, first_copy), remark=remark)
        if cells[stray].nunique() > max(3, stray.sum() / 10):
            column = replace(column, objection=f"mixes numbers and text: it has {found}")
    return replace(column, remark=f"holds numbers, but has {found}; such cells count as gaps")


def _holds_codes(cells: pd.Series, stray: np.ndarray) -> bool:
    """Digits that were kept as text for their leading zeros or their length."""
    if cells.dtype.kind in "iuf" or stray.any():
        return False
    return any(CODE.fullmatch(str(cell)) for cell in cells.dropna().unique())


def _review_numbers(name: str, values: Array, first_copy: np.ndarray) -> Column:
    gap = np.isnan(values)
    column = Column(name, gaps=int(gap.sum()))
    present = values[first_copy & ~gap]
    distinct = len(np.unique(present))
    if distinct == 1:
        return replace(column, objection="has the same value in every row")
    if (distinct > 2 and _has_date_name(name)) or all(
        COMPACT_DATE.fullmatch(spell(value)) for value in present[:: len(present) // 200 + 1]
    ):
        return replace(column, objection="holds dates, written as numbers")
    if sign := why_identifier(name, present, distinct):
        return _identifier(column, sign, distinct, len(present))
    return column


def _review_text(cells: pd.Series, name: str, first_copy: np.ndarray) -> Column:
    codes, names, respelt = as_categories(cells)
    rows, distinct = int((codes[first_copy] >= 0).sum()), len(names)
    remark = f"has {count(respelt, 'cell')} respelt to match others but for case or padding"
    column = Column(name, tuple(names), int((codes < 0).sum()), remark=remark if respelt else "")
    if distinct + bool(column.gaps) == 1:
        return replace(column, objection="has the same value in every row")
    sample = names[:: distinct // 200 + 1]
    dated = np.mean([bool(DATE.fullmatch(cell) or SHORT_DATE.fullmatch(cell)) for cell in sample])
    if dated > 0.5 or (distinct > 2 and _has_date_name(name)):
        return replace(column, objection="holds dates or times")
    mostly_distinct = distinct >= 5 and distinct > rows / 2
    words = np.mean([len(cell.split()) for cell in sample])
    if (mostly_distinct and words >= 4) or (distinct > 20 and words >= 6):
        return replace(column, objection=f"holds free text ({distinct:,} different entries)")
    if mostly_distinct:
        return _identifier(column, "most of its entries differ", distinct, rows)
    if distinct > 20 and has_id_name(name):
        return _identifier(column, "its name says so", distinct, rows)
    if distinct > MOST_CATEGORIES:
        return replace(column, objection=f"has {distinct:,} categories, over {MOST_CATEGORIES}")
    return column


def _has_date_name(name: str) -> bool:
    """True of order_date and date_of_birth, but not of sales_to_date."""
    words = words_of(name)
    dated = words[-1:] in (["date"], ["timestamp"], ["datetime"]) or words[:2] == ["date", "of"]
    return dated and {"to", "since", "until", "from", "days"}.isdisjoint(words)


def _identifier(column: Column, sign: str, distinct: int, rows: int) -> Column:
    objection = f"looks like an identifier: {sign} ({distinct:,} values in {rows:,} cells)"
    return replace(column, objection=objection, identifier=True)
