"""Read a column of numbers all at once. One that is turned down here is read cell by cell."""

import re

import numpy as np
import pandas as pd

from .values import CURRENCIES, NUMBER, THOUSANDS, USUAL_GAPS

# Whether a cell is a number depends on where its zeros are, and on no other digit's value.
SHAPE = str.maketrans("23456789", "1" * 8)


def units_in(text: str) -> set[str]:
    return {unit for unit in CURRENCIES + "%" if unit in text}


def quick_numbers(cells: list[str], decimal: str) -> tuple[pd.Series, set[str]] | None:
    """For a column of nothing but numbers and gaps: the numbers, and at most one unit."""
    first = next((cell for cell in cells if cell not in USUAL_GAPS), "")
    if not NUMBER[decimal].fullmatch(first):
        return None  # text, or gaps alone: with no number beside them, words like None are answers
    if not USUAL_GAPS.isdisjoint(cells):
        cells = ["nan" if cell in USUAL_GAPS else cell for cell in cells]
    text = "\n" + "\n".join(cells)
    if text.count("\n") > len(cells):
        return None  # a cell has two lines
    if decimal not in text and (re.search(r"\n0\d\d", text) or max(map(len, cells)) > 15):
        return None  # perhaps codes
    units = units_in(text)
    plain = f"0123456789+-eE\n{decimal}".encode()
    ornate = bool(text.replace("\nnan", "").encode().translate(None, plain))  # as $1,200 is
    if ornate and (len(units) > 1 or not _all_numbers(text, decimal)):
        return None
    if ornate or decimal == ",":
        cells = _respelt(text, decimal).split()
    try:
        return numeric(cells), units
    except ValueError:
        return None


def _all_numbers(lines: str, decimal: str) -> bool:
    shapes = set(lines.translate(SHAPE).split("\n")[1:]) - {"nan"}
    return all(map(NUMBER[decimal].fullmatch, shapes))


def _respelt(numbers: str, decimal: str) -> str:
    for ornament in THOUSANDS[decimal] + CURRENCIES:
        numbers = numbers.replace(ornament, "")
    return numbers.replace(decimal, ".").replace("−", "-").replace("%", "e-2")


def numeric(cells: list[str]) -> pd.Series:
    array = np.fromiter(map(float, cells), float, len(cells))
    whole = np.all((array == np.round(array)) & (np.abs(array) < 2**53))
    return pd.Series(array.astype(np.int64) if whole else array)
