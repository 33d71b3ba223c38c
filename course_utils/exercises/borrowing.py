"""Find faults that lie outside the function, in what it borrows from the notebook.

Each suspicion is put to the test: the borrowed thing is replaced for a moment, and blamed only
if the function then passes.
"""

import dis
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice, product
from numbers import Real
from types import CodeType
from typing import Any

import numpy as np

from ..attempt import namespace
from .exercise import Exercise
from .syllabus import EXERCISES
from .verdict import Finding

MOST_TRIES = 40


def borrowed(function: Callable[..., Any]) -> dict[str, Any]:
    """The notebook's variables that the function reads, itself or through other functions."""
    notebook, found = namespace(function), {}
    waiting = [getattr(inspect.unwrap(function), "__code__", None)]
    while waiting and (code := waiting.pop()):
        waiting += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        for instruction in dis.get_instructions(code):
            name = instruction.argval
            if instruction.opname == "LOAD_GLOBAL" and name in notebook and name not in found:
                value = found[name] = notebook[name]
                if inspect.isfunction(value) and value.__globals__ is notebook:
                    waiting.append(value.__code__)
    return found


def faulty_helpers(exercise: Exercise, function: Callable[..., Any]) -> dict[str, Any]:
    """The learner's answers to other exercises that this one calls and that do not pass."""
    return {
        name: helper
        for name, helper in borrowed(function).items()
        if name in EXERCISES
        and name != exercise.name
        and callable(helper)
        and not all(trial.passed for trial in EXERCISES[name].run(helper))
    }


def passes_with(
    exercise: Exercise, function: Callable[..., Any], values: Callable[[tuple], dict[str, Any]]
) -> bool:
    """`values` gives the notebook's variables to replace, from a case's arguments."""
    for number, case in enumerate(exercise.cases):
        with _replaced(namespace(function), values(case.arguments)):
            if not exercise.trial(function, number).passed:
                return False
    return True


def uses_global(exercise: Exercise, function: Callable[..., Any]) -> Finding | None:
    data = {n: v for n, v in borrowed(function).items() if isinstance(v, np.ndarray | list | Real)}
    options = [[*_stand_ins(exercise, value), None] for value in data.values()]  # None: leave it
    tries = sorted(islice(product(*options), 2000), key=lambda chosen: -chosen.count(None))
    for chosen in tries[1 : MOST_TRIES + 1]:
        swaps = {name: option for name, option in zip(data, chosen, strict=True) if option}

        def values(arguments: tuple, swaps: dict[str, Any] = swaps) -> dict[str, Any]:
            return {name: np.copy(pick(arguments))[()] for name, (_, pick) in swaps.items()}

        if passes_with(exercise, function, values):
            uses = " and ".join(f"`{name}` in place of {what}" for name, (what, _) in swaps.items())
            return Finding(
                "uses_global",
                f"The function reads from the rest of the notebook: it uses {uses}. That works on "
                "the lesson's data and on no other. Take everything from the arguments.",
            )
    return None


def reads_arrays(function: Callable[..., Any]) -> list[Finding]:
    """Worth saying of any answer that fails, even if mending it would not be enough."""
    names = [f"`{n}`" for n, value in borrowed(function).items() if isinstance(value, np.ndarray)]
    advice = (
        f"The function reads {' and '.join(names)} from the rest of the notebook. It is tried on "
        "other data than the lesson's, so it must take everything from its arguments."
    )
    return [Finding("uses_global", advice)] if names else []


def _stand_ins(exercise: Exercise, value: Any) -> Iterator[tuple[str, Callable[[tuple], Any]]]:
    """What a variable like this one might have been meant to be."""
    dimensions = 1 if isinstance(value, list) else np.ndim(value)
    for i, name in enumerate(exercise.parameters):
        argument = exercise.cases[0].arguments[i]
        if np.ndim(argument) == dimensions and not callable(argument):
            yield f"its argument `{name}`", lambda given, i=i: given[i]  # type: ignore[misc]
    if isinstance(value, int | np.integer):
        table = int(np.argmax([np.ndim(argument) for argument in exercise.cases[0].arguments]))
        if np.ndim(exercise.cases[0].arguments[table]):
            size = f"a size taken from `{exercise.parameters[table]}`"
            yield size, lambda given: np.size(given[table], 0) if np.ndim(given[table]) else 1
            yield size, lambda given: np.atleast_1d(given[table]).shape[-1]
            yield size, lambda given: np.atleast_1d(given[table]).shape[-1] - 1


@contextmanager
def _replaced(notebook: dict[str, Any], values: dict[str, Any]) -> Iterator[None]:
    originals = {name: notebook[name] for name in values}
    try:
        notebook.update(values)
        yield
    finally:
        notebook.update(originals)
