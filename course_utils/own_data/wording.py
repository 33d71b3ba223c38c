"""The pieces from which messages about a table are built."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..tables import line_of


def count(number: int | np.integer, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shorten(text: str, length: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def some(items: Sequence[str], shown: int = 3) -> str:
    """The first few items, and how many more there are."""
    more = f" and {len(items) - shown:,} more" if len(items) > shown else ""
    return ", ".join(items[:shown]) + more


def name_cells(table: pd.DataFrame, name: str, marked: np.ndarray) -> str:
    """Quote the first marked cells of a column, each with its line in the file."""
    rows = np.flatnonzero(marked)
    places = [
        f"{shorten(str(table[name].iloc[row]))!r} on line {_line(table, row)}"
        for row in rows[:3].tolist()
    ]
    return ", ".join(places) + (f" and {len(rows) - 3:,} more" if len(rows) > 3 else "")


def _line(table: pd.DataFrame, row: int) -> int:
    # Rows keep their index labels when a learner filters or sorts the table that was read.
    labelled = "lines" in table.attrs and table.index.dtype.kind == "i"
    return line_of(table, table.index[row] if labelled else row)
