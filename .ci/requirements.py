"""Hold the installs to pyproject.toml: python requirements.py lowest|from-conda CHECKOUT"""

import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path

CONDA_NAMES = {"duckdb": "python-duckdb", "matplotlib": "matplotlib-base"}


def print_lowest(settings: dict) -> None:
    """Pin what it takes to build, run and test the course at the lowest version allowed."""
    project = settings["project"]
    for requirement in (
        *settings["build-system"]["requires"],
        *project["dependencies"],
        *project["optional-dependencies"]["test"],
    ):
        assert ">=" in requirement, f"{requirement} has no lower bound"
        print(requirement.replace(">=", "=="))


def check_conda(settings: dict, checkout: Path) -> None:
    """environment.yml has the same bounds, and left pip nothing to install but the course."""
    import yaml  # comes with JupyterLab, so it is absent until an install is done

    project = settings["project"]
    wanted = {"pip", "python" + project["requires-python"]}
    for requirement in project["dependencies"]:
        name, bound = requirement.split(">=")
        wanted.add(f"{CONDA_NAMES.get(name, name)}>={bound}")
    entries = yaml.safe_load((checkout / "environment.yml").read_bytes())["dependencies"]
    listed = {entry for entry in entries if isinstance(entry, str)}
    assert listed == wanted, f"environment.yml and pyproject.toml differ in {listed ^ wanted}"

    by_pip = {d.name for d in distributions() if (d.read_text("INSTALLER") or "").strip() == "pip"}
    assert by_pip == {project["name"]}, f"pip installed {by_pip}"


if __name__ == "__main__":
    command, checkout = sys.argv[1], Path(sys.argv[2])
    settings = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))
    if command == "lowest":
        print_lowest(settings)
    else:
        check_conda(settings, checkout)
