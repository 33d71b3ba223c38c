"""Write a table as a CSV file that is new, and that a spreadsheet will not run."""

import csv
import itertools
import os
import re
from pathlib import Path

import numpy as np
import pandas as pd

from .problem import Progress

FORMULA = re.compile(r"[\t\r\n]|\s*[-+=@－＋＝＠]")
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
BLOCK_ROWS = 10_000


def as_text(cell: object) -> object:
    """A leading apostrophe tells a spreadsheet that what follows is no formula."""
    risky = isinstance(cell, str) and FORMULA.match(cell) and not NUMBER.fullmatch(cell)
    return f"'{cell}" if risky else cell


def save_predictions(
    table: pd.DataFrame,
    path: str | os.PathLike[str] = "predictions.csv",
    progress: Progress = lambda _: None,
) -> Path:
    """Write to `path` or, if that is taken, to name-2.csv and so on. Return the path used."""
    path = _claim(Path(path))
    try:
        # The byte-order mark makes Excel read UTF-8. Quoting all text keeps "a;=1+1" one cell.
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
            writer.writerow(map(as_text, table.columns))
            for start in range(0, len(table), BLOCK_ROWS):
                progress(start / len(table))
                block = table.iloc[start : start + BLOCK_ROWS]
                writer.writerows(zip(*(_cells(cells) for _, cells in block.items()), strict=True))
    except BaseException:
        path.unlink()  # half a file would pass for a whole one
        raise
    return path


def _claim(wanted: Path) -> Path:
    """Create an empty file under the first free name, in one step that nothing can come between."""
    path = wanted
    for number in itertools.count(2):
        if not os.path.lexists(path):
            path.touch(exist_ok=False)
            break
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path


def _cells(column: pd.Series) -> list[object]:
    cells = column.to_numpy(object, copy=True)
    if column.dtype.kind == "f":
        values = column.to_numpy(float, na_value=np.nan)
        whole = (values == np.round(values)) & (np.abs(values) < 2**53)
        cells[whole] = values[whole].astype(np.int64)  # 181, as the file had it, and not 181.0
    cells[column.isna().to_numpy()] = ""
    return cells.tolist() if column.dtype.kind in "biuf" else list(map(as_text, cells))
