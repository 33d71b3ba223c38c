"""Read a column's cells as numbers or as categories. No cell's meaning depends on another's."""

import numpy as np
import pandas as pd

from ..inputs import Array

LARGEST = 1e100  # well short of where a number's square overflows


def as_numbers(cells: pd.Series) -> tuple[Array, np.ndarray]:
    """Floats with NaN for gaps, and a mask of the stray cells, which have become NaN too."""
    if cells.dtype.kind == "M":
        cells = (cells.dt.tz_localize(None) - pd.Timestamp(0)) / pd.Timedelta(days=1)
    if cells.dtype.kind in "biuf":
        values = cells.to_numpy(float, na_value=np.nan)
    else:
        codes, distinct = pd.factorize(cells)
        parsed = pd.to_numeric(np.asarray(distinct, object), errors="coerce")
        values = np.append(parsed.astype(float), np.nan)[codes]  # a gap has the code -1
    usable = np.abs(values) < LARGEST
    return np.where(usable, values, np.nan), cells.notna().to_numpy() & ~usable


def spell(cell: object) -> str:
    """A cell as text, without padding. One gap turns a column's 2 into 2.0, so that is undone."""
    if (
        isinstance(cell, float | np.floating)
        and float(cell).is_integer()
        and abs(float(cell)) < 2**53
    ):
        cell = int(cell)
    return " ".join(str(cell).split())


def as_categories(cells: pd.Series) -> tuple[np.ndarray, list[str], int]:
    """Each row's category number (-1 for a gap), the categories' names, and how many were respelt.

    Spellings that differ only in case or padding are one category, named by the commonest.
    """
    codes, distinct = pd.factorize(cells, sort=cells.dtype.kind in "biuf")
    if cells.dtype.kind in "iu":  # one spelling each, and an ID column has many
        return codes, list(map(str, distinct.tolist())), 0
    counts = np.bincount(codes[codes >= 0], minlength=len(distinct))
    spellings = [spell(cell) for cell in distinct.tolist()]
    keys = [spelling.casefold() for spelling in spellings]
    commonest = {keys[index]: index for index in np.argsort(counts, kind="stable") if keys[index]}
    in_order = filter(None, keys) if cells.dtype.kind in "biuf" else sorted(commonest)
    numbers = {key: number for number, key in enumerate(dict.fromkeys(in_order))}
    merged = np.array([numbers.get(key, -1) for key in keys] + [-1])[codes]
    respelt = int((merged >= 0).sum() - counts[list(commonest.values())].sum())
    return merged, [spellings[commonest[key]] for key in numbers], respelt


def match_categories(cells: pd.Series, known: tuple[str, ...]) -> np.ndarray:
    """Each cell as it is spelt in `known`, or as it stands if it is not there; NaN for a gap."""
    codes, names, _ = as_categories(cells)
    by_text = {name.casefold(): name for name in known}
    # A file is typed column by column, so what is the code "01" in one is the number 1 in another.
    by_number = dict(zip(as_numbers(pd.Series(known, dtype=object))[0], known, strict=True))
    numbers = as_numbers(pd.Series(names, dtype=object))[0]
    matched = [
        by_text.get(name.casefold()) or by_number.get(number if abs(number) < 2**53 else None, name)
        for name, number in zip(names, numbers, strict=True)
    ]
    return np.array([*matched, np.nan], dtype=object)[codes]
