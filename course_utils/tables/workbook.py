"""Read one sheet of an xlsx workbook as cells of text."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..limits import require_size
from .grid import Grid, make_grid, require_bytes

# Cells that are only formatted close at once, with "/>", and take no memory.
CELL_COLUMN = re.compile(rb"""\sr=["']([A-Za-z]+)\d[^<>]*+(?<!/)>""")
CELL_ROW = re.compile(rb"""\sr=["'][A-Za-z]*(\d+)[^<>]*+(?<!/)>""")
SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]*>\s*<[\w:]*v>(\d+)""")
ROW_END = re.compile(rb"</(?:\w+:)?row>")


def read_workbook(content: bytes, sheet: str | int | None, decimal: str | None) -> Grid:
    try:
        _require_small(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        with_data = {}
        for name in _sheet_names(book, sheet):
            page = book.get_sheet_by_name(name)
            if page.height:
                with_data[name] = page.height
                chosen = page
    except (zipfile.BadZipFile, zlib.error, CalamineError, RuntimeError, EOFError) as error:
        raise ValueError(f"The workbook is damaged ({error}). Save it again.") from None
    if not with_data:
        raise ValueError("The sheet is empty: it has no rows of data.")
    if len(with_data) > 1:
        raise ValueError(
            f"Several sheets hold data: {', '.join(map(repr, with_data))}. "
            f"Choose one, as in sheet={next(iter(with_data))!r}."
        )
    rows = ([_as_text(cell, decimal or ".") for cell in row] for row in chosen.iter_rows())
    return make_grid(enumerate(rows, 1), None, [f"Read the sheet {chosen.name!r} of a workbook."])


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
        if b"sheetData" not in xml:
            continue
        rows = columns = text_bytes = 0
        for count, row in enumerate(ROW_END.split(xml)):
            rows = max(rows, count, *map(int, CELL_ROW.findall(row)))
            last = max(map(_column_number, CELL_COLUMN.findall(row)), default=0)
            columns = max(columns, last, row.count(b"c>"))
            shared = map(int, SHARED_TEXT.findall(row))
            text_bytes += sum(lengths[index] for index in shared if index < len(lengths))
        require_size(rows, columns, "The sheet", "Delete the cells that lie far from the table.")
        require_bytes(text_bytes, "The sheet's text")


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number


def _as_text(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", decimal)
    return str(cell)
