"""A lesson's quiz: buttons in a running notebook, and folded answers in an unrun one."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import ipywidgets as widgets

from .markup import GREEN, ORANGE, block, folded, panel, paragraph, prose
from .syllabus import require_lesson

QUIZZES = {int(file.stem): file for file in (Path(__file__).parent / "quizzes").glob("*.toml")}

# Each button is stretched over its row, so that a click on the option's text chooses it too.
STYLE = """<style>
.course-quiz .widget-html-content { line-height: 1.5; font-size: var(--jp-content-font-size1); }
.course-quiz code, .course-quiz pre { font-family: var(--jp-code-font-family); font-size: 13px; }
.course-option { position: relative; align-items: baseline; }
.course-option > .widget-html { position: static; flex: 1; }
.course-option > button { position: static; flex: none; width: 50px; margin-right: 8px; }
.course-option > button::after { content: ""; position: absolute; inset: 0; z-index: 1; }
.course-option:hover { background: var(--jp-layout-color2); }
.course-quiz.jupyter-widgets-disconnected::before {
  content: "Run this cell to answer the quiz.";
  font: bold 13px sans-serif; color: var(--jp-content-font-color1);
}
</style>"""


@dataclass(frozen=True)
class Option:
    letter: str
    text: str
    why: str
    right: bool = False

    def explanation(self) -> str:
        mark = f"✓ {self.letter} is right." if self.right else f"✗ {self.letter} is not right."
        return panel(paragraph(f"<b>{mark}</b> {prose(self.why)}"), GREEN if self.right else ORANGE)


@dataclass(frozen=True)
class Question:
    number: int
    options: list[Option]
    text: str
    code: str = ""

    def heading(self) -> str:
        code = block(self.code.strip("\n")) if self.code else ""
        return paragraph(f"<b>Question {self.number}.</b> {prose(self.text)}") + code

    def still(self) -> str:
        folds = [
            folded(f"<b>{option.letter}.</b> {prose(option.text)}", option.explanation())
            for option in self.options
        ]
        return f'<div style="margin: 0 0 18px 0">{self.heading()}{"".join(folds)}</div>'

    def live(self) -> widgets.VBox:
        feedback = widgets.HTML()

        def row(option: Option) -> widgets.HBox:
            def choose(button: widgets.Button) -> None:
                button.description = f"{'✓' if option.right else '✗'} {option.letter}"
                feedback.value = option.explanation()

            button = widgets.Button(description=option.letter, tooltip=option.text)
            button.on_click(choose)
            label = widgets.HTML(prose(option.text))
            return widgets.HBox([button, label]).add_class("course-option")

        rows = [widgets.HTML(self.heading()), *map(row, self.options), feedback]
        return widgets.VBox(rows, layout={"margin": "0 0 14px 0"})


class Quiz:
    def __init__(self, source: str) -> None:
        """`source` is TOML, in the form of the files in quizzes/."""
        self.questions = []
        for number, entry in enumerate(tomllib.loads(source)["question"], start=1):
            options = [Option(ascii_uppercase[i], **o) for i, o in enumerate(entry.pop("option"))]
            self.questions.append(Question(number, options, **entry))
        style = widgets.HTML(STYLE, layout={"display": "none"})
        self.widget = widgets.VBox(
            [*(question.live() for question in self.questions), style],
            layout={"max_width": "800px"},
        ).add_class("course-quiz")

    def __repr__(self) -> str:
        return f"A quiz of {len(self.questions)} questions."

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """The widget, and a version that needs no kernel for wherever widgets cannot run."""
        note = paragraph("Choose an answer, then open it to see whether it is right.")
        still = panel(note + "".join(question.still() for question in self.questions))
        return self.widget._repr_mimebundle_() | {"text/html": still, "text/plain": repr(self)}


def quiz(lesson: int) -> Quiz:
    """Show a lesson's quiz, as in `quiz(1)`."""
    require_lesson(lesson, QUIZZES)
    return Quiz(QUIZZES[lesson].read_text(encoding="utf-8"))
