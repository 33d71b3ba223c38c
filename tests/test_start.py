"""start.py asks for the right Python, and replaces an environment only when it must."""

import subprocess
import sys
import tomllib

import pytest

import start


def test_every_way_of_installing_asks_for_the_same_python():
    bound = ">={}.{}".format(*start.OLDEST)
    settings = tomllib.loads((start.ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert settings["project"]["requires-python"] == bound
    assert f"- python{bound}\n" in (start.ROOT / "environment.yml").read_text(encoding="utf-8")


def test_an_old_python_is_told_so(monkeypatch):
    monkeypatch.setattr(start, "OLDEST", (99, 0))
    with pytest.raises(SystemExit, match="needs Python"):
        start.main([])


@pytest.mark.parametrize(
    ("python", "oldest", "replaced"),
    [(sys.executable, (3, 0), False), (sys.executable, (99, 0), True), ("absent", (3, 0), True)],
    ids=["sound", "too old", "missing"],
)
def test_only_an_unusable_environment_is_replaced(monkeypatch, tmp_path, python, oldest, replaced):
    commands = []
    (tmp_path / "pip.py").touch()  # for environments that were made without pip, as uv's are
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command[2]))
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(start, "PYTHON", python)
    monkeypatch.setattr(start, "OLDEST", oldest)
    start.install("")
    assert commands == (["venv", "pip"] if replaced else ["pip"])


def test_an_environment_that_only_lacks_pip_is_not_cleared(monkeypatch, tmp_path):
    commands = []
    (tmp_path / "pip.py").write_text("raise ImportError")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command))
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(start, "PYTHON", sys.executable)
    start.install("")
    assert commands[0] == [sys.executable, "-m", "venv", tmp_path]
