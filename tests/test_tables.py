"""read_table on text files: each form gives the right values, or a message that names the cause."""

import io
import itertools
import json
import unicodedata

import numpy as np
import pandas as pd
import pytest

from course_utils.tables import line_of, read_table

CLEAN = {
    "name": ["Zoé", "André", "Cœur", "Éloïse"],
    "mass": [1.5, 22.25, None, -0.125],
    "count": [3, 14, 15, 9],
    "class": ["yes", "no", "yes", "no"],
}
LINES = ["name,mass,count,class", "Zoé,1.5,3,yes", "André,22.25,14,no", "Cœur,NA,15,yes"]
LINES += ["Éloïse,-0.125,9,no"]
TEXT = "\n".join(LINES) + "\n"


@pytest.fixture
def read(tmp_path):
    def read_content(content, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read_content


def contents(frame):
    return {name: [None if pd.isna(cell) else cell for cell in frame[name]] for name in frame}


def notes(frame):
    return " ".join(frame.attrs["notes"])


def test_reference_files(reference):
    for case in json.loads((reference / "files/expected.json").read_text(encoding="utf-8")):
        frame = read_table(reference / "files" / case["file"])
        target = case["target"] if case["header"] else f"column {case['target'] + 1}"
        assert frame.shape == (case["rows"], case["columns"])
        assert frame[target].astype(str).value_counts().to_dict() == case["class_counts"]
        assert frame.isna().sum().sum() == case["missing_cells"]


@pytest.mark.parametrize("name", ["penguins", "admissions", "wisconsin", "digits"])
def test_shipped_data_agree_with_pandas(name, request):
    path = request.config.rootpath / "data" / f"{name}.csv"
    pd.testing.assert_frame_equal(read_table(path), pd.read_csv(path))


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " ", "   ", ", ", " ; "])
@pytest.mark.parametrize(
    "title", ["", "Survey\n", "Our survey, 2024\n\n", "# Made: 2024\n# By: us\n"]
)
def test_separators_decimal_marks_and_titles(read, separator, title):
    for mark in "." if "," in separator else ".,":
        frame = read(title + TEXT.replace(",", separator).replace(".", mark))
        assert contents(frame) == CLEAN
        assert [dtype.kind for dtype in frame.dtypes] == ["O", "f", "i", "O"]
        assert line_of(frame, 0) == title.count("\n") + 2


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_no_header(read, separator):
    text = "\n".join(LINES[1:]).replace(",", separator)
    frame = read(text if separator == "," else text.replace(".", ","))
    assert list(frame) == ["column 1", "column 2", "column 3", "column 4"]
    assert list(contents(frame).values()) == list(CLEAN.values())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, encoding, newline):
    assert contents(read(TEXT.replace("\n", newline).encode(encoding))) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_short_accented_files(read, encoding):
    words = ["é", "Größe", "ÉTÉ", "señor", "°C", "µm²", "a–b", "“x”", "Ærø", "€", "±½"]
    for pair in itertools.combinations(words, 2):
        assert tuple(read(f"{pair[0]},{pair[1]}\n1,2\n".encode(encoding))) == pair


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + TEXT.replace(",", ";"),
        TEXT.replace("\n", ",\n"),
        TEXT.replace("\n", ",\n", 1),
        TEXT.replace("\n", "\n\n"),
        TEXT.replace(",", ",,"),
        "".join(f",{line}\n" for line in LINES),
        ",,,\n" + TEXT + ",,,\n   \n",
        '"' + TEXT.replace(",", '","').replace("\n", '"\n"')[:-1],
        unicodedata.normalize("NFD", TEXT),
        TEXT.replace("NA", "?"),
        TEXT.replace("NA", "None"),
        TEXT.replace("NA", "#DIV/0!"),
        TEXT.replace("Zoé", "Zoé\0"),
        TEXT.replace("-", "−").replace("14", "１４"),
        TEXT + "Total,23.625,41,\n",
        TEXT + "\nSource: a survey, 2024\n",
        TEXT + "(4 rows)\n",
        "Who,,What,\n" + TEXT,
        "Author:,Someone\nYear:,2024\n" + TEXT,
        TEXT.replace("\n", "\n,kg,pieces,\n", 1),
        TEXT.replace("\n", "\n,kg,,\n", 1),
        TEXT.replace("\n", "\n----,----,-----,-----\n", 1),
        "\n".join([*LINES[:3], "", "Second site", LINES[0], *LINES[3:]]),
        TEXT.replace("22.25,14", "22.25 14"),
        "# " + TEXT.replace(",", " "),
        "```csv\n" + TEXT.replace(",", ";") + "```\n",
    ],
)
def test_untidy_files_give_the_clean_table(read, text):
    assert contents(read(text)) == CLEAN


@pytest.mark.parametrize("name", ["[a]*?.csv", "it's.txt", "bare", "text.xlsx", "x.csv.gz", "é 贾"])
def test_any_file_name(read, name):
    try:
        frame = read(TEXT, name)
    except OSError:
        pytest.skip("this system forbids the name")
    assert contents(frame) == CLEAN


def test_aligned_text_with_gaps_and_spaces_in_cells(read):
    table = {"body mass": [1.5, None, -3.25], "n": [1, 22, 3], "kind": ["not fire", "fire", "fire"]}
    text = pd.DataFrame(table).to_string(index=False, na_rep="")
    assert contents(read("Fires\n\n" + text)) == table


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1\n2.5\n", {"x": [1, 2.5]}),
        ("1\n2.5\n", {"column 1": [1, 2.5]}),
        ("x\n1,5\n2,25\n3\n", {"x": [1.5, 2.25, 3]}),
        ("name\nAda King\nAl Fox\n", {"name": ["Ada King", "Al Fox"]}),
        ("Title\n\nname\nAda\nAl\n", {"name": ["Ada", "Al"]}),
        ("a|b\nx;y|1\nx;y|2\nx;z|3\n", {"a": ["x;y", "x;y", "x;z"], "b": [1, 2, 3]}),
        ("a,b\n1,5\n2,25\n", {"a": [1, 2], "b": [5, 25]}),
        ("1,5;2,5\n3,5;4,5\n", {"column 1": [1.5, 3.5], "column 2": [2.5, 4.5]}),
        ("town,land\nOslo,Norway\nBern,CH\n", {"town": ["Oslo", "Bern"], "land": ["Norway", "CH"]}),
        ("a,x\nb,x\na,y\n", {"column 1": ["a", "b", "a"], "column 2": ["x", "x", "y"]}),
        ("at,2019,2020\nA,1,2\nB,3,4\n", {"at": ["A", "B"], "2019": [1, 3], "2020": [2, 4]}),
        ("?,?\n1,2\n3,4\n", {"column 1": [None, 1, 3], "column 2": [None, 2, 4]}),
        (",a\n0,5\n1,6\n", {"column 1": [0, 1], "a": [5, 6]}),
        ('"a" "b"\n"1" 5 "x y"\n"2" 6 "z"\n', {"column 1": [1, 2], "a": [5, 6], "b": ["x y", "z"]}),
        ("a,a,a (2)\n1,2,3\n", {"a": [1], "a (3)": [2], "a (2)": [3]}),
        ("a,b\n#1,2\n#3,4\n", {"a": ["#1", "#3"], "b": [2, 4]}),
        ("a,b\n1,\n2,\n", {"a": [1, 2], "b": [None, None]}),
        ("a,b,c\n1,2,x\n3,4\n5,6,y\n", {"a": [1, 3, 5], "b": [2, 4, 6], "c": ["x", None, "y"]}),
        (
            "who,n\nAl Fox,1\nBo Li,2\nAda King,\n",
            {"who": ["Al Fox", "Bo Li", "Ada King"], "n": [1, 2, None]},
        ),
        ("who\tn\nFox, Al\t1\nLi, Bo\t2\n", {"who": ["Fox, Al", "Li, Bo"], "n": [1, 2]}),
        ('size,n\n5" nail,1\n6" nail,2\n', {"size": ['5" nail', '6" nail'], "n": [1, 2]}),
        ("<b>x</b>,=1+1\n$5 to $10,1\n", {"<b>x</b>": ["$5 to $10"], "=1+1": [1]}),
    ],
)
def test_small_tables(read, text, expected):
    assert contents(read(text)) == expected


JANUARY = [pd.Timestamp(2024, 1, 31), pd.Timestamp(2024, 1, 5)]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1 234,5", "2'000"], [1234.5, 2000]),
        (["1,234,567", "12,34,567"], [1234567, 1234567]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["1.234", "5.678"], [1.234, 5.678]),
        (["12.5%", "7 %"], [0.125, 0.07]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["$1", "€2"], ["$1", "€2"]),
        (["1e-3", "-inf"], [0.001, -np.inf]),
        (["1"] * 30_000 + ["1.6"], [1] * 30_000 + [1.6]),
        (["01", "12"], [1, 12]),
        (["007", "120"], ["007", "120"]),
        (["12345678901234567891", "1"], ["12345678901234567891", "1"]),
        (["1,5", "2,5", "oops", "?"], ["1.5", "2.5", "oops", None]),
        (["1_000", "2", "3"], ["1_000", "2", "3"]),
        (["None", "Low", "N/A"], ["None", "Low", None]),
        (["None", "-", "N/A"], ["None", "-", None]),
        (["1.5", "-", "None", "MISSING", ".", "2"], [1.5, None, None, None, None, 2]),
        (["1.5", "mIssing", "2"], [1.5, None, 2]),
        (["007", "-", "120"], ["007", "-", "120"]),
        (["TRUE", "false", ""], ["True", "False", None]),
        (["2024-01-31", "2024-01-05", ""], [*JANUARY, None]),
        (["31/01/2024", "05/01/2024"], JANUARY),
        (["1/31/24", "1/5/24"], JANUARY),
        (["31.01.2024", "5.1.2024"], JANUARY),
        (["31 Jan 2024", "5 Jan 2024"], JANUARY),
        (["January 31, 2024", "January 5, 2024"], JANUARY),
        (["2024-01-31T10:30:00"], [pd.Timestamp(2024, 1, 31, 10, 30)]),
        (["01/02/2024", "03/04/2024"], ["01/02/2024", "03/04/2024"]),
        (["24-01-31", "24-01-05"], ["24-01-31", "24-01-05"]),
        (["2024-01-31", "2024-13-45"], ["2024-01-31", "2024-13-45"]),
    ],
    ids=lambda cells: str(cells[:2]),
)
def test_cells(read, cells, expected):
    frame = read("id,x\n" + "".join(f'{row},"{cell}"\n' for row, cell in enumerate(cells)))
    assert contents(frame)["x"] == expected


@pytest.mark.parametrize("mark", ".,")
def test_three_decimals_need_evidence_or_an_option(read, mark):
    text = f"a;b\n7;950\n8;1{mark}234\n"
    other = {".": ",", ",": "."}[mark]
    with pytest.raises(ValueError, match="column 'b', line 3.*decimal="):
        read(text)
    assert read(text, decimal=mark)["b"][1] == 1.234
    assert read(text, decimal=other)["b"][1] == 1234
    frame = read(text.replace("7", f"7{other}5"))
    assert frame["b"][1] == 1234
    assert "was read as 1234" in notes(frame)


@pytest.mark.parametrize(
    "text", ["P1,a\nP2,b\nP3,c\n", "x,1,7\n4,5,6\n7,8,9\n", "0,1,2\n.5,.1,.2\n.3,.4,.6\n"]
)
def test_a_doubtful_header_needs_the_option(read, text):
    with pytest.raises(ValueError, match="line 1.*header=True"):
        read(text)
    assert len(read(text, header=True)) == 2
    assert len(read(text, header=False)) == 3


def test_separator_option(read):
    assert contents(read(TEXT.replace(",", ":"), separator=":")) == CLEAN


def test_what_is_left_out_is_noted(read):
    said = notes(read("My title\n\n" + TEXT + "Total,23.625,41,\n"))
    for part in [
        "UTF-8",
        "commas",
        "line 1 ('My title')",
        "1 empty row",
        "line 8 ('Total",
        "point",
    ]:
        assert part in said


def test_lines_are_counted_through_quoted_breaks_and_survive_pandas(read):
    frame = read('Title\na,b\n1,"x\ny"\n\n2,z\n3,z\n')
    assert frame["b"][0] == "x\ny"
    assert [line_of(frame, row) for row in range(3)] == [3, 6, 7]
    assert line_of(pd.concat([frame[["a"]], frame[["b"]]], axis=1), 1) == 6
    with pytest.raises(IndexError):
        line_of(frame, 3)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("\n ,\n", "empty"),
        ("a,b\n", "no rows"),
        (np.random.default_rng(0).bytes(2000), "not an xlsx workbook, nor text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "not an xlsx workbook, nor text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old \.xls"),
        (b"PK\x03\x04 cut short", "damaged"),
        (TEXT.replace("André", '"André'), "quote.*line 3"),
        (TEXT.replace("André", '"André').replace("Cœur", '"Cœur'), "quote.*line 3"),
        (TEXT.replace("22.25", "22,25"), "5 cells on line 3"),
        (TEXT.replace("22.25,", ""), "line 3.*which is missing"),
        ("a,b\n39,1,x\n40,5,y\n", "3 cells on line 2"),
        ("a b c\n1 2 3\n4 5\n6 7 8\n", "line 3.*which is missing"),
        ("x," * 2001 + "x\n" + "1," * 2001 + "1\n", "limit is 2,000"),
        ("1," * 1_100_000, "over 2,000,000 characters"),
        ("x," * 1999 + "x\n" + "1\n" * 50_001, "limit is 100,000,000 cells"),
    ],
    ids=range(16),
)
def test_refusals(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, separator="," if len(content) > 100_000 else None)


@pytest.mark.parametrize("option", [{"header": 0}, {"decimal": ";"}, {"separator": "::"}])
def test_bad_options(read, option):
    with pytest.raises(ValueError, match=f"{next(iter(option))} must be"):
        read(TEXT, **option)


def test_a_folder_and_a_huge_file_are_refused(tmp_path):
    with pytest.raises(ValueError, match="not a file"):
        read_table(tmp_path)
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(ValueError, match="limit is 200,000,000 bytes"):
        read_table(tmp_path / "huge")


def test_a_long_file_is_read_exactly(read):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(30_000, 4)), columns=list("abcd"))
    text = io.StringIO()
    table.to_csv(text, sep=";", decimal=",", index=False)
    pd.testing.assert_frame_equal(read(text.getvalue()), table, check_exact=True)
