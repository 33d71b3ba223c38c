"""How gaps, numbers and dates are spelled."""

import re
from functools import cache, partial

import pandas as pd

MISSING = frozenset(
    ["", "?", "NA", "N/A", "n/a", "N.A.", "n.a.", "NaN", "nan", "NAN", "NaT", "<NA>", "NULL"]
    + ["null", r"\N", "#N/A", "#NULL!", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?"]
)
# Among words these may be answers ("None" is a dose); among numbers or dates they are gaps.
MISSING_AMONG_NUMBERS = frozenset(
    ["none", "na", "n/a", "null", "missing", "-", "--", "–", "—", "."]
)
USUAL_GAPS = MISSING | {
    spelling for gap in MISSING_AMONG_NUMBERS for spelling in (gap, gap.title(), gap.upper())
}
CURRENCIES = "$€£¥₹"
SPACERS = " '’\u00a0\u202f\u2009"
THOUSANDS = {".": "," + SPACERS, ",": "." + SPACERS}  # for each decimal mark
FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")


def _number_pattern(decimal: str) -> re.Pattern[str]:
    gap = f"[{THOUSANDS[decimal]}]"
    whole = rf"[1-9]\d{{0,2}}(?:{gap}\d{{3}})+|[1-9]\d?(?:{gap}\d\d)+{gap}\d{{3}}|\d+"
    currency = rf"(?:[{CURRENCIES}][ \u00a0]?)?"
    return re.compile(
        rf"{currency}(?P<sign>[-+−]?){currency}(?=[{decimal}]?\d)(?P<whole>{whole})?"
        rf"(?:[{decimal}](?P<fraction>\d*))?(?:(?P<power>[eE][-+]?\d+)|"
        rf"[ \u00a0\u202f]?(?P<unit>[%{CURRENCIES}]))?",
        re.ASCII,
    )


NUMBER = {decimal: _number_pattern(decimal) for decimal in ".,"}
NO_DIGIT = re.compile(r"\D")
INFINITY = re.compile(r"[-+]?inf(inity)?", re.IGNORECASE)
DATE = re.compile(
    r"(?P<day>\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}"
    r"|(?:\d{1,4}[-/. ]+[A-Za-z]{3,9}|[A-Za-z]{3,9} \d\d?)[-/., ]+\d{2,4})"
    r"(?:[T, ]+\d\d?:\d\d.{0,20})?"
)
DATE_GAP = re.compile(r"[-/., ]+")
DATE_ORDERS = ["%Y %m %d"] + [
    f"{day} {year}"
    for day in ["%d %m", "%m %d", "%d %b", "%d %B", "%b %d", "%B %d"]
    for year in ["%Y", "%y"]
]


def _as_number(cell: str, decimal: str) -> re.Match[str] | None:
    return NUMBER[decimal].fullmatch(cell if cell.isascii() else cell.translate(FULL_WIDTH))


def is_number(cell: str, decimal: str) -> bool:
    return bool(_as_number(cell, decimal) or INFINITY.fullmatch(cell))


def plain_number(cell: str, decimal: str) -> str | None:
    """Respell a number as Python would, "1.234,5" as "1234.5". Return None for anything else."""
    if not (found := _as_number(cell, decimal)):
        return cell if INFINITY.fullmatch(cell) else None
    sign, whole, fraction, power, unit = found.groups("")
    if not whole.isdigit():
        whole = NO_DIGIT.sub("", whole) or "0"
    power = "e-2" if unit == "%" else power
    return sign.replace("−", "-") + whole + (fraction and "." + fraction) + power


def is_gap(cell: str) -> bool:
    return cell in MISSING or cell.lower() in MISSING_AMONG_NUMBERS


def is_value(cell: str) -> bool:
    """Is this a number or a date, and so unlikely to be a name?"""
    return is_number(cell, ".") or is_number(cell, ",") or bool(DATE.fullmatch(cell))


def is_word(cell: str) -> bool:
    return not is_gap(cell) and not is_value(cell)


def date_readings(cells: list[str]) -> list[pd.DatetimeIndex]:
    """Return each different way in which all the cells can be read as dates."""
    days, times = [], []
    spaced = cache(partial(DATE_GAP.sub, " "))  # many times share one day
    for cell in cells:
        found = DATE.fullmatch(cell)
        if not found:
            return []
        days.append(spaced(found["day"]))
        times.append("2000-01-01 " + cell[found.end("day") :].lstrip("T, "))
    clock = pd.to_datetime(times, format="mixed", errors="coerce", utc=True).tz_localize(None)
    readings: list[pd.DatetimeIndex] = []
    for order in DATE_ORDERS + ["%y %m %d"] * ("-" in cells[0]):
        if pd.isna(pd.to_datetime(days[0], format=order, errors="coerce")):
            continue
        dates = pd.to_datetime(days, format=order, errors="coerce")
        dates = (dates + (clock - pd.Timestamp(2000, 1, 1))).as_unit("us")
        if not dates.hasnans and not any(map(dates.equals, readings)):
            readings.append(dates)
    return readings
