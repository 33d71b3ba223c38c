import os
import shutil

import nbformat
import pytest

from course_utils import launch
from course_utils.copies import copy_lessons
from course_utils.locations import NOTEBOOKS
from course_utils.stills import WIDGET_VIEW, before_saving

LESSONS = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))


def test_copies_every_lesson_and_keeps_edits(tmp_path, capsys):
    folder = tmp_path / "mes leçons" / "été"
    launch.main([str(folder), "--copy-only"])
    assert all((folder / n).read_bytes() == (NOTEBOOKS / n).read_bytes() for n in LESSONS)
    (folder / LESSONS[0]).write_text("my work")
    launch.main([str(folder), "--copy-only"])
    assert (folder / LESSONS[0]).read_text() == "my work"
    assert "newer" not in capsys.readouterr().out


def test_an_upgrade_names_changed_lessons_and_renaming_gets_the_new_one(
    tmp_path, monkeypatch, capsys
):
    shipped, folder = shutil.copytree(NOTEBOOKS, tmp_path / "shipped"), tmp_path / "mine"
    monkeypatch.setattr(launch, "NOTEBOOKS", shipped)
    launch.main([str(folder), "--copy-only"])
    changed, redrawn = LESSONS[:2]
    (folder / changed).write_text("my work")
    for name in changed, redrawn:
        notebook = nbformat.read(shipped / name, 4)
        next(cell for cell in notebook.cells if cell.get("outputs")).outputs.clear()
        notebook.cells[0].source += " More." * (name == changed)
        nbformat.write(notebook, shipped / name)

    launch.main([str(folder), "--copy-only"])
    said = capsys.readouterr().out
    assert changed in said and "rename yours" in said and redrawn not in said

    (folder / changed).rename(folder / "mine.ipynb")
    assert copy_lessons(shipped, folder) == ([changed], [])
    assert (folder / changed).read_bytes() == (shipped / changed).read_bytes()
    assert (folder / "mine.ipynb").read_text() == "my work"
    assert copy_lessons(shipped, folder) == ([], [])


@pytest.mark.parametrize("writes", range(4))
def test_an_interrupted_copy_leaves_only_whole_lessons(tmp_path, monkeypatch, writes):
    allowed = iter(range(writes))

    def interrupt(_):
        if next(allowed, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "fsync", interrupt)
        copy_lessons(NOTEBOOKS, tmp_path)
    files = [path for path in tmp_path.iterdir() if path.is_file()]
    assert len(files) == writes // 2
    assert all(path.read_bytes() == (NOTEBOOKS / path.name).read_bytes() for path in files)
    assert copy_lessons(NOTEBOOKS, tmp_path) == (LESSONS[writes // 2 :], [])


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Cannot copy the lessons to .*file"):
        launch.main([str(tmp_path / "file"), "--copy-only"])


@pytest.mark.parametrize(
    ("words", "folder", "passed_on"),
    [
        ("", "my-course", []),
        ("--port 8890", "my-course", ["--port=8890"]),
        ("--no-browser mine --port 8890", "mine", ["--no-browser", "--port=8890"]),
        ("--allow-root mine", "mine", ["--allow-root"]),
        ("--copy-only mine", "mine", []),
        ("mine --ServerApp.port=1", "mine", ["--ServerApp.port=1"]),
    ],
)
def test_other_options_go_to_jupyterlab(words, folder, passed_on):
    ours, others = launch.parse(words.split())
    assert (str(ours.folder), others) == (folder, passed_on)


@pytest.mark.parametrize("wrapped", [True, False])
def test_saving_keeps_stills_in_lessons_only(wrapped):
    outputs = [{"data": {WIDGET_VIEW: {}, "image/png": ""}}, {"data": {WIDGET_VIEW: {}}}]
    cell = {"source": "import course_utils" if wrapped else "import other", "outputs": outputs}
    before_saving({"type": "notebook", "content": {"cells": [cell]}})
    assert [WIDGET_VIEW in output["data"] for output in outputs] == [not wrapped, True]
