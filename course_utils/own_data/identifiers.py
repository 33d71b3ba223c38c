"""Tell columns that name a row from columns that measure it."""

import re

import numpy as np

from ..inputs import Array

ID_WORDS = {"id", "uuid", "guid", "identifier"}
# These end the names of identifiers ("order number") but also of measurements ("price index").
WEAK_ID_WORDS = {"no", "nr", "num", "number", "key", "code", "ref", "phone"}
ROW_NAMES = {"index", "idx", "row", "unnamed 0", "rownames"}
SUBJECTS = {"patient", "subject", "participant", "person", "customer", "client", "user", "student"}
ROW_NUMBERS = "its whole numbers lie close together yet never repeat, as row numbers do"


def words_of(name: str) -> list[str]:
    """PassengerId and passenger_id both give ["passenger", "id"]."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def is_unnamed(name: str) -> bool:
    return re.fullmatch(r"column \d+", name) is not None


def has_id_name(name: str) -> bool:
    words = words_of(name)
    return bool(words) and not ID_WORDS.isdisjoint([words[0], words[-1]])


def names_a_subject(name: str) -> bool:
    """True of visitor_id, patient and "Customer No.", but not of customer_age."""
    words = [word for word in words_of(name) if word not in {*WEAK_ID_WORDS, "name"}]
    return has_id_name(name) or (len(words) == 1 and words[0] in SUBJECTS)


def why_identifier(name: str, values: Array, distinct: int) -> str | None:
    """The sign by which a column of numbers, without its gaps, is an identifier, if it is one.

    That its values all differ is no sign, since measurements often do.
    """
    if distinct < 5 or (values != np.round(values)).any():
        return None
    rows, words, span = len(values), words_of(name), values.max() - values.min() + 1
    if has_id_name(name) and distinct > min(20, rows / 2):
        return "its name says so"
    if distinct < 0.9 * rows:
        return None
    if " ".join(words) in ROW_NAMES or (words and words[-1] in WEAK_ID_WORDS):
        return "its name says so"
    # Measurements packed this closely would give about rows² / (2 × span) equal pairs.
    if distinct == rows and (rows**2 / (2 * span) >= 10 or (np.diff(values) == 1).all()):
        return ROW_NUMBERS
    # Amounts, such as populations, can have 8 or 9 digits too, but they spread more widely.
    long = values.min() >= 1e9 or values.min() >= max(1e7, 2 * span)
    if long and len(f"{values.min():.0f}") == len(f"{values.max():.0f}"):
        return "its numbers are long and all of one length, like serial numbers or timestamps"
    if name == "column 1" and np.median(values) >= 1e5:
        return "it comes first, has no name and holds long whole numbers"
    return None
