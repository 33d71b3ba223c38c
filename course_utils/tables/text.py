"""Split a text file into cells."""

import csv
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer
import duckdb

from .grid import SHRINK, Grid, Row, make_grid

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
SAMPLE_CHARACTERS = 200_000
SAMPLE_LINES = 200
MAX_LINE_CHARACTERS = 2_000_000
QUOTED = re.compile(r'(?<![^,;|\s])"[^"]*(?:""[^"]*)*"')
COMMA_NUMBER = re.compile(r"(?<![^;|\s])[-+−$€£]?[\d.]+,\d+(?:[eE][-+]?\d+)?[%€]?(?![^;|\s])")


def read_text(content: bytes, separator: str | None) -> Grid:
    found = charset_normalizer.from_bytes(
        content, cp_isolation=list(ENCODINGS), threshold=100, preemptive_behaviour=False
    ).best()
    text = str(found or "")
    if found is None or re.search(r"[\x00-\x08]", text[:SAMPLE_CHARACTERS]):
        raise ValueError(
            "This is not an xlsx workbook, nor text in UTF-8, UTF-16 or Windows-1252. "
            "Save the table as CSV (UTF-8) or xlsx."
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    # Excel's way to declare the separator. The emptied line keeps its place in the count.
    if declared := re.match(r'"?sep=(.)"?\1*\n', text, re.IGNORECASE):
        separator = separator or declared[1]
        text = text[declared.end() - 1 :]
    separator = separator or _find_separator(text[:SAMPLE_CHARACTERS])
    notes = [
        f"Read as {ENCODINGS.get(found.encoding, 'UTF-8')} text, "
        f"with cells separated by {SEPARATORS.get(separator, repr(separator))}."
    ]
    return make_grid(_rows(text, separator), separator, notes)


def _find_separator(sample: str) -> str:
    # Quoted text and decimal commas are hidden, as their commas would pass for separators.
    lines = [line for line in QUOTED.sub("x", sample).split("\n") if line.strip()][:SAMPLE_LINES]
    lines = [COMMA_NUMBER.sub("0", line) if re.search(r"[;|\s]", line) else line for line in lines]
    if not lines:
        return ","
    settings = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    with tempfile.TemporaryDirectory() as folder, duckdb.connect(config={**settings}) as database:
        copy = Path(folder, "sample.csv")
        copy.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="")
        [(separator, columns)] = database.execute(
            "SELECT Delimiter, len(Columns) FROM sniff_csv(?, quote='', escape='', comment='', "
            "all_varchar=true, header=false, ignore_errors=true)",
            [str(copy)],
        ).fetchall()
    if columns > 1:
        return separator
    words = Counter(len(line.split()) for line in lines).most_common(1)[0][0]
    return " " if words > 1 else ","


def _lines(text: str) -> Iterator[str]:
    for line in re.finditer(r".*\n|.+", text):
        if line.end() - line.start() > MAX_LINE_CHARACTERS:
            raise ValueError(f"A line has over {MAX_LINE_CHARACTERS:,} characters. {SHRINK}")
        yield line[0]


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = _lines(text)
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line} cannot be split into cells: {error}.") from None
