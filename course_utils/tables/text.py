"""Split a text file into cells."""

import csv
import re
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import charset_normalizer
import duckdb

from ..limits import MAX_CELLS
from .aligned import aligned_rows, is_spaced, without_comment_marks
from .grid import SHRINK, Grid, Row, make_grid

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
SAMPLE_CHARACTERS = 200_000
SAMPLE_LINES = 200
MAX_LINE_CHARACTERS = 2_000_000
QUOTED = re.compile(r'(?<![^,;|\s])"[^"]*(?:""[^"]*)*"')
COMMA_NUMBER = re.compile(r"(?<![^;|\s])[-+−$€£]?[\d.]+,\d+(?:[eE][-+]?\d+)?[%€]?(?![^;|\s])")


def read_text(content: bytes, separator: str | None) -> Grid:
    # With so high a threshold every encoding that fits is a match, and the strictest one wins.
    matches = charset_normalizer.from_bytes(
        content, cp_isolation=list(ENCODINGS), threshold=100, preemptive_behaviour=False
    )
    found = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    text = str(found or "")
    sample = text[:SAMPLE_CHARACTERS]
    if found is None or len(re.findall(r"[\x00-\x08]", sample)) > 1 + len(sample) / 100:
        raise ValueError(
            "This is not an xlsx workbook, nor text in UTF-8, UTF-16 or Windows-1252. "
            "Save the table as CSV (UTF-8) or xlsx."
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").rstrip("\x1a")
    text = unicodedata.normalize("NFC", text)  # é has two spellings, which look the same
    # Excel's way to declare the separator. The emptied line keeps its place in the count.
    if declared := re.match(r'"?sep=(.)"?\1*\n', text, re.IGNORECASE):
        separator = separator or declared[1]
        text = text[declared.end() - 1 :]
    separator = separator or _find_separator(text[:SAMPLE_CHARACTERS])
    if separator != " " and text.count(separator) > MAX_CELLS:
        raise ValueError(f"The table has more than {MAX_CELLS:,} cells, the limit. {SHRINK}")
    notes = [
        f"Read as {ENCODINGS.get(found.encoding, 'UTF-8')} text, "
        f"with cells separated by {SEPARATORS.get(separator, repr(separator))}."
    ]
    if separator != " ":
        return make_grid(_rows(_lines(text), separator, notes), separator, notes)
    lines = without_comment_marks(list(_lines(text)))
    rows = aligned_rows(lines) or _rows((line.strip() + "\n" for line in lines), " ", notes)
    return make_grid(rows, separator, notes)


def _find_separator(sample: str) -> str:
    # Quoted text, decimal commas and the commas of prose are hidden: they separate nothing.
    lines = [line for line in QUOTED.sub("x", sample).split("\n") if line.strip()][:SAMPLE_LINES]
    hidden = [COMMA_NUMBER.sub("0", line) for line in lines]
    if not lines or (re.fullmatch(r"[^,;|\t]+", lines[0]) and all(map(str.isdigit, hidden[1:]))):
        return ";"  # nothing, or one name above numbers such as 1,5
    lines = [old if new == "0" else new for old, new in zip(lines, hidden, strict=True)]
    lines = [line.replace(", ", " ") if re.search(r"[;|\t]", line) else line for line in lines]
    lines = _typical_first(lines)  # DuckDB goes by the first line, which must not be a title

    offline = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    with tempfile.TemporaryDirectory() as folder, duckdb.connect(config={**offline}) as database:
        copy = Path(folder, "sample.csv")
        copy.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="")
        [(separator, columns)] = database.execute(
            "SELECT Delimiter, len(Columns) FROM sniff_csv(?, quote='', escape='', comment='', "
            "all_varchar=true, header=false, ignore_errors=true)",
            [str(copy)],
        ).fetchall()
    return " " if columns == 1 and is_spaced(lines) else separator


def _typical_first(lines: list[str]) -> list[str]:
    """Sort lines by how widespread their rarest possible separator is, then by their pattern."""
    marks = {line: re.sub(r"[^,;|\t]+", "", line) or " " for line in lines}
    spread = Counter(mark for line in lines for mark in set(marks[line]))
    uses = Counter(marks[line] for line in lines)

    def typicality(line: str) -> tuple[int, int, bool]:
        pattern = marks[line]
        return min(spread[mark] for mark in set(pattern)), uses[pattern], pattern != " "

    return sorted(lines, key=typicality, reverse=True)


def _lines(text: str) -> Iterator[str]:
    for line in re.finditer(r".*\n|.+", text):
        if line.end() - line.start() > MAX_LINE_CHARACTERS:
            raise ValueError(f"A line has over {MAX_LINE_CHARACTERS:,} characters. {SHRINK}")
        yield line[0]


def _rows(lines: Iterable[str], separator: str, notes: list[str]) -> Iterator[Row]:
    record: list[str] = []  # the lines of the row being read

    def recorded() -> Iterator[str]:
        for line in lines:
            record.append(line)
            yield line

    line, spanning = 1, []
    try:
        for cells in csv.reader(recorded(), delimiter=separator, skipinitialspace=True):
            if len(record) > 1:
                # A stray quote would swallow the rows below it, so here quotes must be in order.
                tidy = "".join(record) if separator == " " else re.sub(" +", "", "".join(record))
                list(csv.reader([tidy], delimiter=separator, strict=True))
                spanning.append(line)
            yield line, cells
            line += len(record)
            record.clear()
    except csv.Error:
        raise ValueError(
            f'A quote (") on line {line} is not closed where its cell ends, or the cell has over '
            f"{csv.field_size_limit():,} characters. Mend that line."
        ) from None
    if spanning:
        notes.append(
            f"Rows with a line break inside quotes: {len(spanning):,}, the first on line "
            f"{spanning[0]}."
        )
