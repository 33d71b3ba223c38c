"""Tables whose cells are set apart by spaces, which may also occur inside a cell."""

import re
import statistics
from collections.abc import Iterator

import numpy as np

from .grid import Row
from .values import is_value

WIDE_GAP = re.compile(r"\S  +\S")


def is_spaced(lines: list[str]) -> bool:
    """Tell a table with spaces between its cells from one column of phrases."""
    counts = {len(line.split()) for line in lines}
    if len(counts) == 1:
        return counts != {1}
    tabular = [
        WIDE_GAP.search(line) or any(map(is_value, line.split()))
        for line in lines
        if len(line.split()) > 1 and not is_value(line.strip())
    ]
    return 2 * sum(map(bool, tabular)) > len(lines)


def without_comment_marks(lines: list[str]) -> list[str]:
    """Make each opening "# …" line one cell, unless it is a header as NumPy writes it."""
    for row, line in enumerate(lines[:-1]):
        if not line.startswith("# "):
            break
        below = lines[row + 1].split()
        is_header = ":" not in line and "#" not in below and len(line.split()) == len(below) + 1
        lines[row] = " " + line[1:] if is_header else '"' + line.strip().replace('"', "'") + '"\n'
    return lines


def aligned_rows(lines: list[str]) -> Iterator[Row] | None:
    """Cut lines where all of them are blank. Return None if splitting at spaces is the way."""
    counts = [len(line.split()) for line in lines]
    usual = statistics.mode([count for count in counts if count] or [0])
    wide = [row for row, line in enumerate(lines) if WIDE_GAP.search(line)]
    if 2 * len(wide) <= np.count_nonzero(counts):
        return None
    first, last = wide[0], wide[-1]
    while first and counts[first - 1] >= usual:
        first -= 1
    while last + 1 < len(lines) and counts[last + 1] >= usual:
        last += 1
    table = lines[first : last + 1]
    if set(counts[first : last + 1]) <= {0, usual} or any('"' in line for line in table):
        return None
    spans = _spans(table)
    if any(WIDE_GAP.search(line[span]) for line in table for span in spans):
        return None
    return (
        (row + 1, [line[span] for span in spans] if first <= row <= last else [line])
        for row, line in enumerate(lines)
    )


def _spans(table: list[str]) -> list[slice]:
    """Return the stretch of characters that each column covers."""
    top, below = np.zeros((2, max(map(len, table)) + 1), bool)
    for row, line in enumerate(table):
        for word in re.finditer(r"\S+", line):
            (below if row else top)[word.start() : word.end()] = True
    edges = np.flatnonzero(np.diff(top | below, prepend=False)).reshape(-1, 2).tolist()
    starts = {start for start, _ in edges}
    spans: list[slice] = []

    def is_column(span: slice) -> bool:
        return bool(top[span].any() and below[span].any())

    # A stretch that lacks a name or data joins a neighbour one space away, the right one if it can.
    for start, stop in edges:
        span = slice(start, stop)
        leans_left = not is_column(span) and stop + 1 not in starts
        if spans and spans[-1].stop + 1 == start and (leans_left or not is_column(spans[-1])):
            span = slice(spans.pop().start, stop)
        spans.append(span)
    return spans
