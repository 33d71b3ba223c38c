"""Two hints and the solution, each folded until the learner asks for it."""

import inspect
from collections.abc import Callable
from typing import Any

from .exercise import Exercise
from .markup import Page, block, folded, panel, paragraph, prose
from .syllabus import find


def hints(name: str | Callable[..., Any]) -> Page:
    """Show help with an exercise, as in `hints("sigmoid")`."""
    exercise = find(getattr(name, "__name__", str(name)))
    gentle, strong = (paragraph(prose(hint)) for hint in exercise.hints)
    folds = [
        folded("A hint", gentle),
        folded("A stronger hint", strong),
        folded("The solution", block(solution_source(exercise))),
    ]
    return Page(panel("".join(folds)), f"Two hints and the solution for {exercise.heading}.")


def solution_source(exercise: Exercise) -> str:
    """The solution as a learner would type it, without the type annotations."""
    _, body = inspect.getsource(exercise.solution).split(":\n", maxsplit=1)
    return f"def {exercise.heading}:\n{body}"
