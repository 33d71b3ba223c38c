"""Cut a grid down to its rows of data. Whatever is left out or mended gets a note."""

import re

import numpy as np

from .grid import Grid
from .header import SAMPLE_ROWS, Top
from .values import is_value, is_word

TOTAL = re.compile(r"((grand |sub)?total[es]?|sum|summe|gesamt):?", re.IGNORECASE)
MAX_FOOTER_ROWS = 30


def find_table(grid: Grid, header: bool | None) -> list[str]:
    """Leave only data in the grid, and return the names of its columns."""
    top = Top(grid)
    start = top.start()
    if header is None:
        header = top.holds_names(start)
    grid.notes += [f"Skipped {grid.quote(row)}, a title." for row in range(start)]
    if header:
        grid.notes.append(f"The column names are on {grid.place(start)}.")
        names, width = grid.cells[start].tolist(), int(grid.widths[start])
        grid.keep(slice(start + 1, None))
        _skip_repeated_headers(grid, names)
        _skip_units(grid, top.numeric)
    else:
        grid.notes.append(f"There is no header: the data start on {grid.place(start)}.")
        grid.keep(slice(start, None))
        names = [""] * grid.cells.shape[1]
        width = int(np.quantile(grid.widths, 0.75, method="higher"))
    if not len(grid.cells):
        raise ValueError("The file has a header but no rows of data.")
    if top.usual_filled > 1:
        _skip_footer(grid, top.numeric)

    if _has_row_labels(grid, names, width):
        names, width = ["", *names[:-1]], width + 1
    _refuse_long_rows(grid, width)
    used = (grid.cells != "").any(axis=0) | np.array(names, bool)
    _mend_short_rows(grid, int(np.flatnonzero(used)[-1]) + 1, top.numeric)
    if unused := np.count_nonzero(~used[:width]):
        grid.notes.append(f"Columns skipped for having neither a name nor data: {unused}.")
    if not used.all():
        grid.cells = grid.cells[:, used]
    return _unique([name for name, keep in zip(names, used, strict=True) if keep], grid.notes)


def _skip_repeated_headers(grid: Grid, names: list[str]) -> None:
    """Where tables are stacked, drop each later header and the title just above it."""
    first = int(np.argmax(np.array(names, bool)))
    rows = np.flatnonzero(grid.cells[:, first] == names[first])
    rows = rows[(grid.cells[rows] == names).all(axis=1)]
    if not len(rows) or sum(map(is_word, names)) < 2:
        return
    above = {row - 1: list(filter(None, grid.cells[row - 1])) for row in rows.tolist() if row}
    titles = [row for row, cells in above.items() if len(cells) == 1 and is_word(cells[0])]
    grid.notes.append(f"Skipped the header where it is repeated, on {grid.place(rows)}.")
    if titles:
        grid.notes.append(f"Skipped the title above it, on {grid.place(titles)}.")
    grid.keep(~np.isin(np.arange(len(grid.cells)), [*rows, *titles]))


def _skip_units(grid: Grid, numeric: np.ndarray) -> None:
    """Drop a row under the header that only underlines it, or gives the numbers their units."""
    if len(grid.cells) < 2:
        return
    cells = grid.cells[0]
    units = cells[numeric & (cells != "")]
    is_rule = re.fullmatch(r"[-=][-=+ ]+", "".join(cells))
    # One word among numbers may be a stray in a row of data, unless the row holds nothing else.
    enough = len(units) > 1 or np.count_nonzero(cells != "") == 1 < len(cells)
    has_units = enough and not any(map(is_value, units)) and any(map(is_word, units))
    recurs = ((grid.cells[1:SAMPLE_ROWS] == cells) & (cells != "")).any()
    if (is_rule or has_units) and not recurs:
        grid.notes.append(f"Skipped {grid.quote(0)}, which gives units or underlines the header.")
        grid.keep(slice(1, None))


def _skip_footer(grid: Grid, numeric: np.ndarray) -> None:
    end = rows = len(grid.cells)
    while end > max(1, rows - MAX_FOOTER_ROWS) and _is_footer(grid, end - 1, numeric):
        end -= 1
    grid.notes += [f"Skipped {grid.quote(row)}, a footer." for row in range(end, rows)]
    grid.keep(slice(end))


def _is_footer(grid: Grid, row: int, numeric: np.ndarray) -> bool:
    cells = grid.cells[row]
    filled = np.flatnonzero(cells != "")
    word, above = cells[filled[0]], grid.cells[:row, filled[0]]
    if not is_word(word) or (above == word).any():
        return False
    if TOTAL.fullmatch(word):
        return not any(map(is_word, cells[filled[1:]]))
    short = grid.widths[row] < grid.widths[: min(row, SAMPLE_ROWS) // 2 + 1].min()
    after_gap = grid.lines[row] > grid.lines[row - 1] + 1
    labelled = ":" in word and ":" not in above[0]  # as in "Source: …"
    if len(filled) == 1:
        return short or after_gap or labelled or numeric[filled[0]]
    return short and (labelled or (after_gap and not any(map(is_value, cells[numeric]))))


def _has_row_labels(grid: Grid, names: list[str], width: int) -> bool:
    """R and pandas print a label before each row, and no name for it in the header."""
    if not names[0] or np.any(grid.widths != width + 1) or not (grid.cells[:, width] != "").any():
        return False
    labels = grid.cells[:, 0].tolist()
    counted = labels == [str(row) for row in range(1, len(labels) + 1)]
    if not counted and (grid.separator not in (" ", "\t") or len(set(labels)) < len(labels)):
        return False
    grid.notes.append("The header is one name short, so the first column is taken for row labels.")
    return True


def _refuse_long_rows(grid: Grid, width: int) -> None:
    rows = np.flatnonzero((grid.cells[:, width:] != "").any(axis=1)).tolist()
    if rows:
        raise ValueError(
            f"There are {grid.widths[rows[0]]} cells on {grid.quote(rows[0])}, but the table is "
            f"{width} wide. Put quotes around a cell that contains the separator, or, if the "
            f"separator is not {grid.separator!r}, name it with separator=."
        )


def _mend_short_rows(grid: Grid, width: int, numeric: np.ndarray) -> None:
    numbers = np.flatnonzero(numeric).tolist()
    before_words = np.flatnonzero(numeric[:-1] & ~numeric[1:]).tolist()
    padded, mended = [], []
    for row in np.flatnonzero(grid.widths < width).tolist():
        cells = grid.cells[row].tolist()
        joined = [column for column in numbers if " " in cells[column]]
        parts = cells[joined[0]].split() if len(joined) == 1 else []
        if len(parts) == 2 and grid.widths[row] + 1 == width and all(map(is_value, parts)):
            cells[joined[0] : joined[0] + 1] = parts
            grid.cells[row] = cells[:-1]
            mended.append(row)
        elif grid.separator == " " or any(is_word(cells[column]) for column in before_words):
            raise ValueError(
                f"The table has {width} columns, but {grid.quote(row)} has {grid.widths[row]}, and "
                "it is not clear which is missing. Write NA in the gap, or delete the line."
            )
        else:
            padded.append(row)
    if mended:
        grid.notes.append(f"A space between two numbers is a separator on {grid.place(mended)}.")
    if padded:
        grid.notes.append(f"Too few cells on {grid.place(padded)}: the last ones count as missing.")


def _unique(names: list[str], notes: list[str]) -> list[str]:
    unique: dict[str, None] = {}
    written = set(names)
    for position, original in enumerate(names, 1):
        name = base = " ".join(original.split()) or f"column {position}"
        copy = 1
        while name in unique or (name != original and name in written):
            copy += 1
            name = f"{base} ({copy})"
        if copy > 1:
            notes.append(f"The name {base!r} is taken, so column {position} is called {name!r}.")
        unique[name] = None
    return list(unique)
