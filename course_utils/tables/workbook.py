"""Read one sheet of an xlsx workbook as cells of text."""

import io
import re
import unicodedata
import zipfile
import zlib
from functools import partial
from string import ascii_uppercase, digits

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ..limits import MAX_FILE_BYTES, require_size
from .grid import Grid, make_grid, require_bytes

# A sheet is loaded as a full rectangle. More cells than this can only be mostly empty ones.
MAX_SHEET_CELLS = MAX_FILE_BYTES // 10
ROW_START = re.compile(rb"<(?:\w+:)?row\b")
PLAIN_ROW_START = re.compile(rb"<row\b")  # several times quicker to find
# A cell that is only formatted closes at once, with "/>", and takes no memory.
ADDRESS = re.compile(rb"""r=["']([A-Za-z]*\d+)[^<>]*+(?<!/)>""")
ODD_CELL = re.compile(rb"<c(?! r=)")
NO_ADDRESS = re.compile(rb"[<:]c\b(?![^<>]*?\sr=)")
SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]*>\s*<[\w:]*v>(\d+)""")


def read_workbook(content: bytes, sheet: str | int | None, decimal: str | None) -> Grid:
    try:
        _require_small(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        page, notes = _only_table(book, _sheet_names(book, sheet))
    except (zipfile.BadZipFile, zlib.error, CalamineError, RuntimeError, EOFError) as error:
        raise ValueError(f"The workbook is damaged ({error}). Save it again.") from None
    mark = decimal or "."
    rows = ([_as_text(cell, mark) for cell in row] for row in page.iter_rows())
    return make_grid(enumerate(rows, 1), None, notes)


def _only_table(book: CalamineWorkbook, names: list[str]) -> tuple[CalamineSheet, list[str]]:
    load = partial(book.get_sheet_by_name, load_merged_cells=False)  # those take a second reading
    tables: list[str] = []
    remarks: list[str] = []
    for name in names:
        page = load(name)
        if page.height:
            (tables if page.width > 1 else remarks).append(name)
    candidates = tables or remarks
    if not candidates:
        raise ValueError("The sheet is empty: it has no rows of data.")
    if len(candidates) > 1:
        raise ValueError(
            f"Several sheets hold data: {', '.join(map(repr, candidates))}. "
            f"Choose one, as in sheet={candidates[0]!r}."
        )
    [name] = candidates
    notes = [f"Read the sheet {name!r} of a workbook."]
    notes += [f"Skipped the sheet {other!r}: it has one column." for other in remarks if tables]
    return page if page.name == name else load(name), notes


def _sheet_names(book: CalamineWorkbook, sheet: str | int | None) -> list[str]:
    sheets = [one for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
    names = [one.name for one in sheets]
    if sheet is None:
        return [one.name for one in sheets if one.visible == SheetVisibleEnum.Visible]
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return [names[sheet]]
    if sheet not in names:
        raise ValueError(f"There is no sheet {sheet!r}. The sheets are {str(names)[1:-1]}.")
    return [str(sheet)]


def _require_small(archive: zipfile.ZipFile) -> None:
    """Measure the workbook without loading it: a tiny file can describe an enormous sheet."""
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError("This is an archive but no xlsx workbook. Unpack it, or save it as xlsx.")
    require_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
    lengths = [
        len(text)
        for name in archive.namelist()
        if name.lower().endswith("sharedstrings.xml")
        for text in re.split(rb"<(?:\w+:)?si\b", archive.read(name))[1:]
    ]
    for part in archive.infolist():
        xml = archive.read(part)
        if b"sheetData" in xml:
            _require_small_sheet(xml, lengths)


def _require_small_sheet(xml: bytes, shared_lengths: list[int]) -> None:
    """Go by the cells themselves, since the size that a sheet declares is often wrong."""
    rows = unaddressed = text_bytes = 0
    letters: set[bytes] = set()  # each row's column letters, which most rows share
    for count, row in enumerate((ROW_START if b":row" in xml else PLAIN_ROW_START).split(xml)):
        if b"v>" not in row and b"is>" not in row:
            continue
        addresses = b" ".join(ADDRESS.findall(row)).upper()
        letters.add(addresses.translate(None, digits.encode()))
        numbers = addresses.translate(None, ascii_uppercase.encode()).split()
        rows = max(rows, count, *map(int, set(numbers)))
        if ODD_CELL.search(row) or (b":" in row and b":c" in row):
            unaddressed = max(unaddressed, len(NO_ADDRESS.findall(row)))
        shared = map(int, SHARED_TEXT.findall(row))
        text_bytes += sum(shared_lengths[index] for index in shared if index < len(shared_lengths))
    columns = max(map(_column_number, set(b" ".join(letters).split())), default=0) + unaddressed
    remedy = "Delete the cells that lie far from the table, or save it as CSV."
    require_size(rows, columns, "The sheet", remedy)
    if rows * columns > MAX_SHEET_CELLS:
        raise ValueError(
            f"The sheet spans {rows:,} rows × {columns:,} columns; "
            f"the limit is {MAX_SHEET_CELLS:,} cells. {remedy}"
        )
    require_bytes(text_bytes, "The sheet's text")


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _as_text(cell: object, decimal: str) -> str:
    if not isinstance(cell, float):
        return unicodedata.normalize("NFC", str(cell))
    text = repr(cell).removesuffix(".0").replace(".", decimal)
    return text + "0" if text[-4:-3] == decimal else text  # unlike 1.234, 1.2340 has one meaning
