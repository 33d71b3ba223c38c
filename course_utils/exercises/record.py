"""Remember the latest verdict on each exercise, and show a lesson's verdicts together."""

from dataclasses import dataclass

from IPython.display import display

from .markup import GREEN, GREY, Page, panel, paragraph, prose
from .syllabus import LESSONS, require_lesson
from .verdict import Verdict

_latest: dict[str, Verdict] = {}
_on_screen: set[Progress] = set()


@dataclass(frozen=True, repr=False)
class Progress:
    lesson: int

    @property
    def names(self) -> list[str]:
        return [exercise.name for exercise in LESSONS[self.lesson]]

    def page(self) -> Page:
        passed = sum(bool(_latest.get(name)) for name in self.names)
        title = f"Lesson {self.lesson}: {passed} of {len(self.names)} exercises passed"
        lines = [
            f"`{name}`: {_latest[name].status if name in _latest else '○ not checked yet'}"
            for name in self.names
        ]
        content = "".join(map(paragraph, [f"<b>{title}</b>", *map(prose, lines)]))
        colour = GREEN if passed == len(self.names) else GREY
        return Page(panel(content, colour), "\n".join([title, *lines]))

    def show(self, update: bool) -> None:
        # Jupyter redraws every output that has this id, wherever it is in the notebook.
        display(self.page(), display_id=f"course-progress-{self.lesson}", update=update)

    def _ipython_display_(self) -> None:
        _on_screen.add(self)
        self.show(update=False)

    def __repr__(self) -> str:
        return self.page().text


def progress(lesson: int) -> Progress:
    """Show which of a lesson's exercises pass. The view follows every later `check`."""
    require_lesson(lesson, LESSONS)
    return Progress(lesson)


def remember(verdict: Verdict) -> None:
    _latest[verdict.exercise] = verdict
    for view in _on_screen:
        if verdict.exercise in view.names:
            view.show(update=True)
