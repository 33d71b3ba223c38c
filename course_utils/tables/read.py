"""From a path to a DataFrame that remembers how it was read."""

import json
import os
from pathlib import Path

import numpy as np
import pandas as pd

from .columns import typed_columns
from .grid import require_bytes
from .layout import find_table
from .text import read_text
from .workbook import read_workbook

XLSX_START = b"PK\x03\x04"
XLS_START = b"\xd0\xcf\x11\xe0"


def read_table(
    path: str | os.PathLike[str],
    *,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    separator: str | None = None,
) -> pd.DataFrame:
    """Read a table, whatever the file is called. `frame.attrs["notes"]` says how it was read.

    An option is needed only where the file is ambiguous, and then a ValueError asks for it:
    `header`, whether the first row holds names; `decimal`, "." or ","; `sheet`, a name or a
    position counted from 0; `separator`, one character, with " " for any run of spaces.
    """
    if header not in (None, True, False) or type(header) is int:
        raise ValueError(f"header must be True, False or None, not {header!r}.")
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f'separator must be one character, such as ";", not {separator!r}.')

    path = Path(path).expanduser()
    if path.exists() and not path.is_file():
        raise ValueError(f"{path.name!r} is not a file. Choose a CSV, text or xlsx file.")
    require_bytes(path.stat().st_size, "The file")
    content = path.read_bytes()
    if content.startswith(XLS_START):
        raise ValueError(
            "This is an old .xls workbook, or one with a password. "
            "Save it as .xlsx or CSV, without a password."
        )
    if content.startswith(XLSX_START):
        grid = read_workbook(content, sheet, decimal)
    else:
        grid = read_text(content, separator)

    names = find_table(grid, header)
    frame = pd.DataFrame(typed_columns(grid, names, decimal), copy=False)
    # pandas copies and compares attrs at every step, which costs nothing for a string.
    jumps = np.flatnonzero(np.diff(grid.lines, prepend=-1) != 1)
    runs = [jumps.tolist(), grid.lines[jumps].tolist(), len(frame)]
    frame.attrs = {"notes": grid.notes, "lines": json.dumps(runs)}
    return frame


def line_of(frame: pd.DataFrame, row_position: int) -> int:
    """Return the line of the file, or row of the sheet, on which a row starts, counted from 1.

    `row_position` counts from 0 in the frame as it was read, so it is also the row's index label.
    A frame that came from elsewhere is taken to have had one header line.
    """
    if "lines" not in frame.attrs:
        return int(row_position) + 2
    starts, lines, rows = json.loads(frame.attrs["lines"])
    if not 0 <= row_position < rows:
        raise IndexError(f"There is no row {row_position}: the table has rows 0 to {rows - 1}.")
    run = np.searchsorted(starts, row_position, side="right") - 1
    return int(lines[run] + row_position - starts[run])
