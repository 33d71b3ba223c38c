"""read_table on xlsx workbooks."""

import datetime
import re
import zipfile

import openpyxl
import pandas as pd
import pytest

from course_utils.tables import line_of, read_table

ROWS = [
    ["day", "mass", "count", "ok", "code"],
    [datetime.date(2024, 1, 2), 1.234, 3, True, "007"],
    [datetime.datetime(2024, 3, 4, 5, 6), 950, None, False, "120"],
]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "no extension"


def save(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def rewrite(path, part, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[part] = change(parts.get(part, b""))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def with_rows(path, rows):
    end = b"</sheetData>"
    return rewrite(save(path, data=ROWS), SHEET, lambda xml: xml.replace(end, rows + end))


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_a_workbook_reads_like_its_csv(path, tmp_path, decimal):
    text = tmp_path / "same.csv"
    text.write_text(
        "day,mass,count,ok,code\n2024-01-02,1.234,3,TRUE,007\n2024-03-04 05:06,950,,FALSE,120\n",
        encoding="utf-8",
    )
    frame = read_table(save(path, data=ROWS), decimal=decimal)
    pd.testing.assert_frame_equal(frame, read_table(text))
    assert frame["mass"].tolist() == [1.234, 950]
    assert frame["day"][1] == pd.Timestamp(2024, 3, 4, 5, 6)


def test_rows_are_numbered_as_in_the_sheet(path):
    rows = [[], [], [None, "A title"], [], *([None, *row] for row in ROWS)]
    frame = read_table(save(path, data=rows))
    assert list(frame) == ROWS[0]
    assert [line_of(frame, 0), line_of(frame, 1)] == [6, 7]


def test_number_cells_do_not_settle_numbers_stored_as_text(path):
    save(path, data=[["a", "b"], [1.5, "1,234"], [2.5, "5,678"]])
    with pytest.raises(ValueError, match="row 2.*decimal="):
        read_table(path)
    assert read_table(path, decimal=",").to_numpy().tolist() == [[1.5, 1.234], [2.5, 5.678]]


def test_sheets(path):
    assert len(read_table(save(path, blank=[], data=ROWS))) == 2
    assert len(read_table(save(path, about=[["Made in May"], ["By us"]], data=ROWS))) == 2
    save(path, first=ROWS, second=ROWS[:2])
    with pytest.raises(ValueError, match="'first', 'second'.*sheet='first'"):
        read_table(path)
    assert len(read_table(path, sheet="second")) == len(read_table(path, sheet=1)) == 1
    for sheet in ["third", 2]:
        with pytest.raises(ValueError, match="no sheet.*'first', 'second'"):
            read_table(path, sheet=sheet)
    with pytest.raises(ValueError, match="empty"):
        read_table(save(path, blank=[]))


@pytest.mark.parametrize(
    "rows",
    [
        b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>',
        b'<row r="4"><c s="0" r="CA1000000"><v>1</v></c></row>',
        b"<row>" + b"<c/>" * 3000 + b"<c><v>1</v></c></row>",
    ],
    ids=["corner", "sparse", "unaddressed"],
)
def test_a_far_cell_is_refused(path, rows):
    with pytest.raises(ValueError, match="The sheet.*limit.*far from the table"):
        read_table(with_rows(path, rows))


def test_formatting_and_a_declared_size_do_not_count(path):
    with_rows(path, b'<row r="1048576"><c r="XFD1048576" s="0"/></row>')
    rewrite(path, SHEET, lambda xml: re.sub(rb'ref="A1:E3"', b'ref="A1:XFD1048576"', xml))
    assert read_table(path).shape == (2, 5)


def test_what_unpacks_past_the_limit_is_refused(path):
    with pytest.raises(ValueError, match="Unpacked.*limit"):
        read_table(rewrite(save(path, data=ROWS), "padding", lambda _: bytes(200_000_000)))
    with_rows(path, b'<row><c t="s"><v>0</v></c></row>' * 10_000)
    strings = b"<sst><si><t>" + b"x" * 30_000 + b"</t></si></sst>"
    with pytest.raises(ValueError, match="sheet's text.*limit"):
        read_table(rewrite(path, "xl/sharedStrings.xml", lambda _: strings))


def test_other_archives_and_damage(path):
    with pytest.raises(ValueError, match="damaged"):
        read_table(rewrite(save(path, data=ROWS), SHEET, lambda xml: xml[: len(xml) // 2]))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("table.csv", "a,b\n1,2\n")
    with pytest.raises(ValueError, match="archive but no xlsx"):
        read_table(path)
