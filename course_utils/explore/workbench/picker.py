"""Pick a file from the learner's folder, and say how to read it."""

import itertools
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ...locations import DATA
from ..controls import button

PENGUINS = DATA / "penguins.csv"
NOT_TABLES = {".ipynb", ".py", ".pyc", ".md", ".png", ".jpg", ".pdf"}
MOST_FILES = 500
AUTO = ("automatic", "")  # not None, which a menu takes to mean that nothing is chosen
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "spaces": " ", "bar": "|", "colon": ":"}


def menu(label: str, options: Any = (), width: int = 395) -> widgets.Dropdown:
    """Options are shown as they are, unlike a widget's label, which JupyterLab typesets."""
    look = {"layout": {"width": f"{width}px"}, "style": {"description_width": "90px"}}
    return widgets.Dropdown(description=label, options=options, **look)


def row(*children: widgets.DOMWidget) -> widgets.Box:
    return widgets.Box(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def list_files(folder: Path) -> Iterator[Path]:
    """Files that may hold a table, in the folder and one level below it."""
    for parent, folders, names in os.walk(folder):
        inside = Path(parent).relative_to(folder)
        folders[:] = [] if inside.parts else sorted(f for f in folders if not f.startswith("."))
        for name in sorted(names):
            if not name.startswith((".", "~$")) and Path(name).suffix.lower() not in NOT_TABLES:
                yield inside / name


class FilePicker:
    """`path` is relative to the notebook's folder. `changed` is called for each new choice."""

    def __init__(self, path: Path | None, changed: Callable[[], None]) -> None:
        self.changed, self._first, self._quiet = changed, path, False
        self.file = menu("file", width=500)
        self.settings = {
            "header": menu("header", [AUTO, ("True: names", True), ("False: data", False)], 200),
            "decimal": menu("decimal", [AUTO, (". (point)", "."), (", (comma)", ",")], 200),
            "separator": menu("separator", [AUTO, *SEPARATORS.items()], 200),
            "sheet": widgets.Text(
                description="sheet",
                placeholder="its name",
                continuous_update=False,
                layout={"width": "200px"},
                style={"description_width": "90px"},
            ),
        }
        self._list(path)
        self.refresh_button = button("Refresh", self.refresh)
        self.widget = widgets.VBox(
            [row(self.file, self.refresh_button), row(*self.settings.values())]
        )
        self.file.observe(self._new_file, "value")
        for setting in self.settings.values():
            setting.observe(lambda _: None if self._quiet else changed(), "value")

    @property
    def path(self) -> Path | None:
        return self.file.value or None

    @property
    def options(self) -> dict[str, Any]:
        """For `read_table`."""
        return {name: s.value for name, s in self.settings.items() if s.value != ""}

    def refresh(self) -> None:
        """List the folder again, and take the chosen file afresh: it may have been edited."""
        self._list(self.path)
        self.changed()

    def _list(self, chosen: Path | None) -> None:
        found = itertools.islice(list_files(Path.cwd()), MOST_FILES)
        paths = dict.fromkeys([self._first, PENGUINS, *found, chosen])
        labels = {None: "choose a file", PENGUINS: "the course's penguins"}
        self._quiet = True
        self.file.options = [(labels.get(path) or str(path), path or "") for path in paths]
        self.file.index = list(paths).index(chosen)
        self._quiet = False

    def _new_file(self, _: Any) -> None:
        if self._quiet:
            return
        self._quiet = True  # what settled the last file's doubts would misread this one
        for setting in self.settings.values():
            setting.value = ""
        self._quiet = False
        self.changed()
