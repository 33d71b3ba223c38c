"""What holds for every lesson as it ships. nbval checks the outputs themselves."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from course_utils.locations import NOTEBOOKS
from course_utils.stills import WIDGET_VIEW
from tools.solved import solved

LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
STUB = "raise NotImplementedError"


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_stored_ready_to_read(path):
    notebook = nbformat.read(path, 4)
    assert notebook.metadata.kernelspec.name == "python3" and "widgets" not in notebook.metadata
    for cell in code_cells(notebook):
        assert cell.execution_count
        for output in cell.outputs:
            data = output.get("data", {})
            assert WIDGET_VIEW not in data and output.get("name") != "stderr"
            if any(kind.startswith("image/") for kind in data):
                assert len(data["text/plain"].split()) >= 8, "a picture needs a description"
        if re.search(r"Explorer\(.*\)$", cell.source):
            assert "image/jpeg" in cell.outputs[-1].data
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert all((NOTEBOOKS / name).exists() for name in re.findall(r"\]\((\w+\.ipynb)\)", prose))


@pytest.mark.parametrize("number", range(1, 9))
def test_a_lesson_has_exercises_with_hints_a_quiz_and_progress(number):
    code = "\n".join(cell.source for cell in code_cells(nbformat.read(LESSONS[number], 4)))
    names = re.findall(r"^check\((\w+)\)", code, re.MULTILINE)
    assert len(names) == code.count(STUB) >= 2
    assert names == re.findall(r'^hints\("(\w+)"\)', code, re.MULTILINE)
    assert f"quiz({number})" in code and code.endswith(f"progress({number})")


@pytest.mark.parametrize("number", range(9))
def test_run_all_completes_with_wrong_answers_and_stays_light(number, tmp_path):
    notebook = nbformat.read(LESSONS[number], 4)
    for index, cell in enumerate(code_cells(notebook)):
        cell.source = cell.source.replace(STUB, ["return 1 / 0", "return 'no'", "pass"][index % 3])
    report = "import sys; print(any(name in sys.modules for name in ('sklearn', 'pandas')))"
    notebook.cells.append(nbformat.v4.new_code_cell(report))
    NotebookClient(notebook).execute(cwd=tmp_path)
    assert notebook.cells[-1].outputs[0].text.strip() == str(number == 8)


@pytest.mark.parametrize("number", range(9))
def test_the_lessons_follow_one_pattern(number):
    cells = nbformat.read(LESSONS[number], 4).cells
    text = "\n".join(cell.source for cell in cells)
    assert re.search(r"\*\*About \d+ minutes\.\*\* By the end you can:", cells[0].source)
    headings = re.findall(r"^### Exercise: (.*)", text, re.MULTILINE)
    assert headings == [f"`{name}`" for name in re.findall(r"^check\((\w+)\)", text, re.MULTILINE)]
    for index, cell in enumerate(cells):
        if re.fullmatch(r"\w+Explorer\(\)", cell.source):
            assert "**Guess first:**" in cells[index - 1].source
            assert re.match(r"\w.*\n\n\*\*Try these.*<details>", cells[index + 1].source, re.DOTALL)


@pytest.mark.parametrize("number", range(1, 9))
def test_the_shown_solutions_pass_in_their_lesson(number, tmp_path):
    notebook = nbformat.read(LESSONS[number], 4)
    for cell in code_cells(notebook):
        cell.source = solved(cell.source)
    NotebookClient(notebook).execute(cwd=tmp_path)
    progress = code_cells(notebook)[-1].outputs[-1].data["text/plain"]
    assert re.search(r"(\d) of \1 exercises passed", progress)
