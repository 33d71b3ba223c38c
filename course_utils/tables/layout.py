"""Cut a grid down to its rows of data. Whatever is left out or mended gets a note."""

import re

import numpy as np

from .grid import Grid
from .header import Top
from .values import is_gap, is_value

TOTAL = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|totale?|mean|average):?", re.IGNORECASE)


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
    else:
        grid.notes.append(f"There is no header: the data start on {grid.place(start)}.")
        names, width = [""] * grid.cells.shape[1], int(np.bincount(grid.widths)[::-1].argmax())
        width = int(grid.widths.max()) - width
    grid.keep(slice(start + header, None))
    if header:
        _skip_repeated_headers(grid, names)
    if not len(grid.cells):
        raise ValueError("The file has a header but no rows of data.")
    _skip_footer(grid, top.numeric)

    if header and not names[-1] and _has_row_labels(grid, names, width):
        names, width = ["", *names[:-1]], width + 1
    _refuse_long_rows(grid, width)
    used = (grid.cells != "").any(axis=0) | np.array(names, bool)
    _mend_short_rows(grid, int(np.flatnonzero(used)[-1]) + 1, top.numeric)
    if not used.all():
        grid.notes.append(f"Columns skipped for having neither a name nor data: {(~used).sum()}.")
        grid.cells = grid.cells[:, used]
    return _unique([name for name, keep in zip(names, used, strict=True) if keep], grid.notes)


def _skip_repeated_headers(grid: Grid, names: list[str]) -> None:
    """Where tables are stacked, drop each later header and the title just above it."""
    first = int(np.argmax(np.array(names, bool)))
    rows = np.flatnonzero(grid.cells[:, first] == names[first])
    rows = rows[(grid.cells[rows] == names).all(axis=1)]
    if not len(rows) or sum(map(bool, names)) < 2:
        return
    titles = [row - 1 for row in rows if row and _is_remark(grid.cells[row - 1])]
    grid.notes += [f"Skipped {grid.quote(row)}, a title." for row in titles]
    grid.notes.append(f"Skipped the header where it is repeated, on {grid.place(rows)}.")
    grid.keep(~np.isin(np.arange(len(grid.cells)), [*rows, *titles]))


def _is_remark(cells: np.ndarray) -> bool:
    filled = cells[cells != ""]
    return len(filled) == 1 and not is_value(filled[0]) and not is_gap(filled[0])


def _skip_footer(grid: Grid, numeric: np.ndarray) -> None:
    if (grid.cells[:200] != "").sum(axis=1).max() < 2:
        return
    end = len(grid.cells)
    while end > 1 and _is_footer(grid, end - 1, numeric):
        end -= 1
    grid.notes += [f"Skipped {grid.quote(row)}, a footer." for row in range(end, len(grid.cells))]
    grid.keep(slice(end))


def _is_footer(grid: Grid, row: int, numeric: np.ndarray) -> bool:
    cells = grid.cells[row]
    words = [column for column, cell in enumerate(cells) if not is_gap(cell) and not is_value(cell)]
    if len(words) != 1 or cells[: words[0]].any():
        return False
    word, above = cells[words[0]], grid.cells[:row, words[0]]
    if (above == word).any():
        return False
    set_apart = grid.lines[row] > grid.lines[row - 1] + 1 or numeric[words[0]]
    if _is_remark(cells):
        return set_apart or grid.widths[row] < grid.widths[0] or ":" in word or " " in word
    return bool(TOTAL.fullmatch(word))


def _has_row_labels(grid: Grid, names: list[str], width: int) -> bool:
    """R writes a label before each row, and no cell for it in the header."""
    if not names[0] or np.any(grid.widths != width + 1) or not grid.cells[:, width].any():
        return False
    if len(set(grid.cells[:, 0].tolist())) < len(grid.cells):
        return False
    grid.notes.append("The header is one name short, so the first column is taken for row labels.")
    return True


def _refuse_long_rows(grid: Grid, width: int) -> None:
    rows = np.flatnonzero((grid.cells[:, width:] != "").any(axis=1))
    if len(rows):
        raise ValueError(
            f"There are {grid.widths[rows[0]]} cells on {grid.quote(rows[0])}, but the table has "
            f"{width} columns. Put quotes around a cell that contains the separator, or, if the "
            f"separator is not {grid.separator!r}, name it with separator=."
        )


def _mend_short_rows(grid: Grid, width: int, numeric: np.ndarray) -> None:
    padded = []
    for row in np.flatnonzero(grid.widths < width):
        cells = grid.cells[row, : grid.widths[row]].tolist()
        joined = [column for column, cell in enumerate(cells) if numeric[column] and " " in cell]
        parts = cells[joined[0]].split() if len(joined) == 1 else []
        if parts and len(cells) + len(parts) - 1 == width and all(map(is_value, parts)):
            cells[joined[0] : joined[0] + 1] = parts
            grid.cells[row, :width] = cells
            grid.notes.append(
                f"A separator is missing on {grid.place(row)}: {' '.join(parts)!r} was read as "
                f"{len(parts)} cells."
            )
        elif grid.separator == " " or _is_shifted(cells, numeric):
            raise ValueError(
                f"The table has {width} columns, but {grid.quote(row)} has only {len(cells)}, and "
                "it is not clear which is missing. Write NA in the gap, or delete the line."
            )
        else:
            padded.append(row)
    if padded:
        grid.notes.append(f"Too few cells on {grid.place(padded)}: the last ones count as missing.")


def _is_shifted(cells: list[str], numeric: np.ndarray) -> bool:
    """Has a word slid into a column of numbers?"""
    return any(
        not is_gap(cell) and not is_value(cell)
        for cell, is_numeric in zip(cells, numeric, strict=False)
        if is_numeric
    )


def _unique(names: list[str], notes: list[str]) -> list[str]:
    unique: list[str] = []
    for position, written in enumerate(names, 1):
        name = base = re.sub(r"\s*\n\s*", " ", written) or f"column {position}"
        copy = 1
        while name in unique or (name != written and name in names):
            copy += 1
            name = f"{base} ({copy})"
        if copy > 1:
            notes.append(f"The name {base!r} is taken, so column {position} is called {name!r}.")
        unique.append(name)
    return unique
