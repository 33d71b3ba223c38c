"""Give each column a type: numbers, dates or text."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

import numpy as np
import pandas as pd

from .grid import Grid, shorten
from .numbers import numeric, quick_numbers, units_in
from .values import MISSING, date_readings, is_gap, is_number, plain_number

MARKS = {".": "point", ",": "comma"}
EITHER_WAY = re.compile(r"[^\d.,\n]*+[1-9]\d{0,2}[.,]\d{3}[^\d.,\n]*+")  # 1,234 and 1.234
TELLING = re.compile(rf"\n(?!{EITHER_WAY.pattern}\n)([^.,\n]*+[.,].*)")  # any other with a mark
CODE = re.compile(r"0\d{2,}|\d{16,}")  # as numbers these would lose zeros or digits


def typed_columns(grid: Grid, names: list[str], decimal: str | None) -> dict[str, pd.Series]:
    shown = [decimal or _mark_shown(column) for column in grid.cells.T]
    in_use = {mark for mark in shown if mark in MARKS}
    columns = {}
    for index, name in enumerate(names):
        mark = shown[index]
        if mark == "either":
            mark = shown[index] = _settle_mark(grid, index, name, in_use)
        columns[name] = _typed(grid.cells[:, index].tolist(), name, mark or ".", grid.notes)
    for mark, word in MARKS.items():
        if mark in shown:
            grid.notes.append(f"Numbers were read with a decimal {word}.")
    gaps = sum(int(column.isna().sum()) for column in columns.values())
    if gaps:
        grid.notes.append(f"Missing cells (empty, or a mark such as ? or NA): {gaps:,}.")
    return columns


def _mark_shown(column: np.ndarray) -> str | None:
    """Return the decimal mark that a column uses, "either" if both fit, None if it has none."""
    sample = [cell for cell in column[:: len(column) // 200 + 1] if not is_gap(cell)]
    if 2 * sum(is_number(cell, ".") or is_number(cell, ",") for cell in sample) < len(sample):
        return None
    if mark := _commonest_mark("\n".join(sample)):
        return mark
    cells = column.tolist()
    text = "\n".join(cells)
    if "." not in text and "," not in text:
        return None
    return _commonest_mark(text) or ("either" if any(map(_reads_either_way, cells)) else None)


def _commonest_mark(lines: str) -> str | None:
    cells = (found[1] for found in TELLING.finditer(f"\n{lines}\n"))
    fits = (mark for cell in cells for mark in MARKS if is_number(cell, mark))
    votes = Counter(islice(fits, 200))
    return max(MARKS, key=votes.__getitem__) if votes else None


def _reads_either_way(cell: str) -> bool:
    return bool(EITHER_WAY.fullmatch(cell)) and is_number(cell, ".")


def _settle_mark(grid: Grid, index: int, name: str, in_use: set[str]) -> str:
    """Decide on a column of numbers like 1,234 from the rest of the file, or ask."""
    cells = grid.cells[:, index].tolist()
    commas = (row for row, cell in enumerate(cells) if "," in cell and _reads_either_way(cell))
    row = next(commas, None)
    if row is None:
        # Beside 950, 1.234 may be over a thousand; semicolons suggest a country that writes it so.
        doubtful = grid.separator == ";" or (grid.separator != "," and any(map(str.isdigit, cells)))
        if in_use == {"."} or not (doubtful or "," in in_use):
            return "."
        row = next(row for row, cell in enumerate(cells) if _reads_either_way(cell))
    cell = cells[row]
    if len(in_use) == 1 and grid.separator:  # a workbook's number cells show no mark
        [mark] = in_use
        grid.notes.append(
            f"In column {name!r}, {cell} was read as {plain_number(cell, mark)}, "
            f"since other columns have a decimal {MARKS[mark]}."
        )
        return mark
    raise ValueError(
        f"In column {name!r}, {grid.place(row)}, {shorten(cell)} is {plain_number(cell, '.')} "
        f'with decimal="." but {plain_number(cell, ",")} with decimal=",". '
        "Nothing in the file says which is meant, so give one of the two."
    )


def _typed(cells: list[str], name: str, decimal: str, notes: list[str]) -> pd.Series:
    if found := quick_numbers(cells, decimal):
        numbers, units = found
        notes += _unit_notes(name, units)
        return numbers
    codes, distinct = pd.factorize(np.array(cells, object))
    converted = _typed_spellings(distinct.tolist(), np.bincount(codes), name, decimal, notes)
    return converted.take(codes).reset_index(drop=True)


def _unit_notes(name: str, units: set[str]) -> list[str]:
    meanings = ("5% is 0.05" if unit == "%" else f"the {unit} is left off" for unit in units)
    return [f"Column {name!r} was read as numbers: {meaning}." for meaning in meanings]


def _typed_spellings(
    cells: list[str], counts: np.ndarray, name: str, decimal: str, notes: list[str]
) -> pd.Series:
    """Convert a column's distinct cells, of which `counts` says how often each occurs."""
    present = [cell for cell in cells if not is_gap(cell)]
    readings = date_readings(present) if present else []
    undated = [] if readings else present
    numbers = {cell: number for cell in undated if (number := plain_number(cell, decimal))}
    text = {cell: cell.replace("\xa0", " ") for cell in cells if cell not in MISSING}
    units = units_in("".join(numbers))

    def rows_of(spellings: Iterable[str]) -> int:
        count_of = dict(zip(cells, counts.tolist(), strict=True))
        return sum(count_of[cell] for cell in spellings)

    if present and all(map(str.isdigit, present)) and any(map(CODE.fullmatch, present)):
        notes.append(f"Column {name!r} stays text, to keep its leading zeros or its many digits.")
    elif len(units) > 1:
        notes.append(f"Column {name!r} stays text: it mixes {' and '.join(sorted(units))}.")
    elif len(numbers) == len(present) and (present or not text):
        notes += _unit_notes(name, units)
        return numeric([numbers.get(cell, "nan") for cell in cells])
    elif numbers and 2 * rows_of(numbers) > rows_of(present):
        stray = next(cell for cell in present if cell not in numbers)
        notes.append(f"Column {name!r} stays text: {shorten(stray)} is not a number.")
        text = {cell: numbers.get(cell, text[cell]) for cell in present}
    elif readings:
        if len(readings) == 1:
            notes.append(f"Column {name!r} holds dates: {present[0]} is {readings[0][0].date()}.")
            return pd.Series(readings[0], present).reindex(cells)
        notes.append(
            f"Column {name!r} stays text: in dates such as {present[0]}, "
            "the day cannot be told from the month."
        )
    elif {cell.lower() for cell in text} <= {"true", "false"}:
        text = {cell: cell.capitalize() for cell in text}  # as a workbook has them
    return pd.Series([text.get(cell, np.nan) for cell in cells])
