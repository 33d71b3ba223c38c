"""Give each column a type: numbers, dates or text."""

import re
from collections import Counter
from itertools import islice

import numpy as np
import pandas as pd

from .grid import Grid, shorten
from .values import CURRENCIES, MISSING, USUAL_GAPS, date_readings, is_gap, plain_number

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
    if 2 * sum(any(plain_number(cell, mark) for mark in MARKS) for cell in sample) < len(sample):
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
    fits = (mark for cell in cells for mark in MARKS if plain_number(cell, mark))
    votes = Counter(islice(fits, 200))
    return max(MARKS, key=votes.__getitem__) if votes else None


def _reads_either_way(cell: str) -> bool:
    return bool(EITHER_WAY.fullmatch(cell) and plain_number(cell, "."))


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
    numbers = _plain_numbers(cells, decimal)
    if numbers is not None:
        return numbers
    codes, distinct = pd.factorize(np.array(cells, object))
    converted = _typed_spellings(distinct.tolist(), np.bincount(codes), name, decimal, notes)
    return converted.take(codes).reset_index(drop=True)


def _plain_numbers(cells: list[str], decimal: str) -> pd.Series | None:
    """The quick way, for a column that holds nothing but numbers such as -1.5, and gaps."""
    if USUAL_GAPS.issuperset(cells):
        return None  # with no number beside them, words such as None are answers
    if not USUAL_GAPS.isdisjoint(cells):
        cells = ["nan" if cell in USUAL_GAPS else cell for cell in cells]
    text = "\n" + "\n".join(cells)
    if text.replace("\nnan", "").encode().translate(None, f"0123456789+-eE\n{decimal}".encode()):
        return None
    if decimal not in text and (re.search(r"\n0\d\d", text) or max(map(len, cells)) > 15):
        return None  # perhaps codes
    if decimal == ",":
        cells = [cell.replace(",", ".") for cell in cells]
    try:
        return _numeric(cells)
    except ValueError:
        return None


def _numeric(cells: list[str]) -> pd.Series:
    array = np.fromiter(map(float, cells), float, len(cells))
    whole = np.all((array == np.round(array)) & (np.abs(array) < 2**53))
    return pd.Series(array.astype(np.int64) if whole else array)


def _typed_spellings(
    cells: list[str], counts: np.ndarray, name: str, decimal: str, notes: list[str]
) -> pd.Series:
    """Convert a column's distinct cells, of which `counts` says how often each occurs."""
    present = [cell for cell in cells if not is_gap(cell)]
    readings = date_readings(present) if present else []
    undated = [] if readings else present
    numbers = {cell: number for cell in undated if (number := plain_number(cell, decimal))}
    text = {cell: cell.replace("\xa0", " ") for cell in cells if cell not in MISSING}
    units = set("".join(numbers)) & set(CURRENCIES + "%")
    share = pd.Series(counts, cells, float)[present]

    if present and all(map(str.isdigit, present)) and any(map(CODE.fullmatch, present)):
        notes.append(f"Column {name!r} stays text, to keep its leading zeros or its many digits.")
    elif len(units) > 1:
        notes.append(f"Column {name!r} stays text: it mixes {' and '.join(sorted(units))}.")
    elif len(numbers) == len(present) and (present or not text):
        if units:
            meaning = "5% is 0.05" if "%" in units else f"the {min(units)} is left off"
            notes.append(f"Column {name!r} was read as numbers: {meaning}.")
        return _numeric([numbers.get(cell, "nan") for cell in cells])
    elif 2 * share[list(numbers)].sum() > share.sum():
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
