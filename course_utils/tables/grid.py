"""A file's cells as text, with the line that each row came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from ..limits import MAX_FILE_BYTES, require_size

TEXT = np.dtypes.StringDType()  # a quarter of the memory of Python's strings
BLOCK_CELLS = 50_000
SHRINK = "Save a copy with fewer rows or columns."

Row = tuple[int, list[str]]  # a line number and the cells on it


@dataclass
class Grid:
    cells: np.ndarray  # (rows, columns), stripped; short rows are padded with ""
    lines: np.ndarray  # (rows,): where each row starts in the file
    widths: np.ndarray  # (rows,): how many cells each row had before padding
    separator: str | None  # None for a workbook
    notes: list[str] = field(default_factory=list)

    def keep(self, rows: np.ndarray | slice) -> None:
        self.cells, self.lines, self.widths = self.cells[rows], self.lines[rows], self.widths[rows]

    def place(self, rows: int | Sequence[int] | np.ndarray) -> str:
        """Say where rows are in the file: "line 7", or "rows 3, 9" of a sheet."""
        lines = np.atleast_1d(self.lines[rows])
        word = ("line" if self.separator else "row") + ("s" if len(lines) > 1 else "")
        more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
        return f"{word} {', '.join(map(str, lines[:5]))}{more}"

    def quote(self, row: int) -> str:
        """Say where a row is and how it begins."""
        return f"{self.place(row)} ({shorten(', '.join(filter(None, self.cells[row])))})"


def shorten(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:60] + "…")


def require_bytes(size: int, what: str) -> None:
    if size > MAX_FILE_BYTES:
        raise ValueError(
            f"{what} takes {size:,} bytes; the limit is {MAX_FILE_BYTES:,} bytes. {SHRINK}"
        )


def make_grid(rows: Iterable[Row], separator: str | None, notes: list[str]) -> Grid:
    """Gather the rows that are not empty, and stop as soon as they pass a limit."""
    blocks: list[np.ndarray] = []
    block: list[list[str]] = []
    lines: list[int] = []
    widths: list[int] = []
    widest = empty = 0
    for line, cells in rows:
        if not any(map(str.strip, cells)):
            empty += 1
            continue
        widest = max(widest, len(cells))
        require_size(len(lines) + 1, widest, "The table", SHRINK)
        lines.append(line)
        widths.append(len(cells))
        block.append(cells)
        if len(block) * widest >= BLOCK_CELLS:
            blocks.append(_packed(block))
            block = []
    if not lines:
        raise ValueError("The file is empty: it has no rows of data.")
    if block:
        blocks.append(_packed(block))
    if empty:
        notes.append(f"Skipped {empty:,} empty row{'s' * (empty > 1)}.")

    grid = np.empty((len(lines), widest), TEXT)  # filled with ""
    end = len(lines)
    while blocks:
        last = blocks.pop()
        grid[end - len(last) : end, : last.shape[1]] = last
        end -= len(last)
    return Grid(grid, np.array(lines), np.array(widths), separator, notes)


def _packed(rows: list[list[str]]) -> np.ndarray:
    width = max(map(len, rows))
    cells = chain.from_iterable(row + [""] * (width - len(row)) for row in rows)
    return np.array(list(map(str.strip, cells)), TEXT).reshape(-1, width)
