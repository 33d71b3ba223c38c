"""The tables that ship in data/, as arrays. Their origin and credit are in data/README.md."""

import csv
from dataclasses import dataclass

import numpy as np

from .inputs import Array
from .locations import DATA


@dataclass(frozen=True)
class Dataset:
    features: Array  # (m, n)
    y: np.ndarray  # (m,): 0 and 1 for two classes, the labels themselves for more
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]  # in the order of np.unique(y)


def admissions() -> Dataset:
    """100 made-up applicants: two exam marks, and y = 1 for admitted."""
    _, rows = _read("admissions")
    return _numeric(rows, ("exam 1", "exam 2"), ("not admitted", "admitted"))


def microchips() -> Dataset:
    """120 made-up chips: two test results, and y = 1 for accepted."""
    _, rows = _read("microchips")
    return _numeric(rows, ("test 1", "test 2"), ("rejected", "accepted"))


def digits() -> Dataset:
    """1,797 handwritten digits: 8 × 8 pixels from 0 to 16, row by row, and y from 0 to 9."""
    header, rows = _read("digits")
    return _numeric(rows, tuple(header[:-1]), tuple("0123456789"))


def wisconsin() -> Dataset:
    """569 breast masses: 30 measurements of cell nuclei, and y = 1 for malignant."""
    header, rows = _read("wisconsin")
    return _numeric(rows, tuple(header[:-1]), ("benign", "malignant"))


def penguins() -> Dataset:
    """The 342 penguins that were measured: four measurements, and y is the species' name."""
    header, rows = _read("penguins")
    first, species = header.index("bill_length_mm"), header.index("species")
    measured = [row for row in rows if row[first] != "NA"]
    y = np.array([row[species] for row in measured])
    return Dataset(
        np.array([row[first : first + 4] for row in measured], dtype=float),
        y,
        ("bill length (mm)", "bill depth (mm)", "flipper length (mm)", "body mass (g)"),
        tuple(np.unique(y).tolist()),
    )


def _read(name: str) -> tuple[list[str], list[list[str]]]:
    header, *rows = csv.reader((DATA / f"{name}.csv").read_text(encoding="utf-8").splitlines())
    return header, rows


def _numeric(rows: list[list[str]], features: tuple[str, ...], classes: tuple[str, ...]) -> Dataset:
    table = np.array(rows, dtype=float)
    return Dataset(table[:, :-1], table[:, -1].astype(int), features, classes)
