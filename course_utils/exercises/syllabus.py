"""Every exercise, by lesson and by name."""

from collections.abc import Collection

from . import lesson1, lesson2, lesson3, lesson4, lesson5, lesson6, lesson7, lesson8
from .exercise import Exercise

_MODULES = [lesson1, lesson2, lesson3, lesson4, lesson5, lesson6, lesson7, lesson8]
LESSONS: dict[int, list[Exercise]] = {
    number: module.EXERCISES for number, module in enumerate(_MODULES, start=1)
}
EXERCISES = {exercise.name: exercise for lesson in LESSONS.values() for exercise in lesson}


def find(name: str) -> Exercise:
    if not isinstance(name, str) or name not in EXERCISES:
        raise ValueError(
            f"No exercise is called {name!r}. An exercise is known by its function's name, so keep "
            f"the name that the lesson gave it. The names are: {', '.join(EXERCISES)}."
        )
    return EXERCISES[name]


def require_lesson(number: int, lessons: Collection[int]) -> None:
    if not isinstance(number, int) or number not in lessons:
        raise ValueError(f"Give a lesson's number, from 1 to {max(lessons)}, and not {number!r}.")
