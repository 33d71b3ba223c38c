"""What an exercise is made of, and what happened when an answer was tried on it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..attempt import Attempt, attempt
from ..inputs import Array


class Case:
    """One input. A result may be off by `tolerance` times the largest expected number."""

    def __init__(self, *arguments: Any, tolerance: float = 1e-6) -> None:
        self.arguments, self.tolerance = arguments, tolerance


@dataclass(frozen=True)
class Exercise:
    solution: Callable[..., Any]  # shown by `hints`, and the truth for `check`
    returns: str  # completes "It should return …"
    hints: tuple[str, str]
    cases: list[Case]  # small ones first: the first that fails is shown to the learner

    @property
    def name(self) -> str:
        return self.solution.__name__

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def heading(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    @cached_property
    def answers(self) -> list[Array]:
        return [np.asarray(self.solution(*case.arguments), float) for case in self.cases]

    def run(self, function: Callable[..., Any]) -> list[Trial]:
        return [self.trial(function, number) for number in range(len(self.cases))]

    def trial(self, function: Callable[..., Any], number: int) -> Trial:
        case = self.cases[number]
        given = dict(zip(self.parameters, case.arguments, strict=True))
        outcome = attempt(function, *case.arguments)
        return Trial(given, case.tolerance, self.answers[number], outcome, numbers(outcome.value))


@dataclass(frozen=True)
class Trial:
    """The learner's function on one case."""

    given: dict[str, Any]
    tolerance: float
    expected: Array
    outcome: Attempt
    got: Any  # the result as a float array, or None if it is not numbers

    def gave(self, result: Any) -> bool:
        """Whether the learner's result is this one, in shape and in value."""
        return self.got is not None and close(self.got, np.asarray(result, float), self.tolerance)

    @cached_property
    def right(self) -> bool:
        return self.gave(self.expected)

    @cached_property
    def changed(self) -> list[str]:
        """The arguments that the function wrote to. Undoing a change may leave rounding error."""
        pairs = zip(self.given.items(), self.outcome.arguments, strict=True)
        return [
            name
            for (name, before), after in pairs
            if isinstance(before, np.ndarray | list) and not _same(before, after)
        ]

    @property
    def passed(self) -> bool:
        return self.right and not self.changed


def numbers(value: Any) -> Array | None:
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":
            array = np.array(array.tolist())
    except TypeError, ValueError:  # rows of unequal length
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def close(got: Array, wanted: Array, tolerance: float) -> bool:
    """NaN and infinity count as one value: which of them appears is an accident of the algebra."""
    if got.shape != wanted.shape:
        return False
    finite = np.isfinite(wanted)
    if not finite.all():
        if np.isfinite(got[~finite]).any():
            return False
        got, wanted = got[finite], wanted[finite]
    return bool((abs(got - wanted) <= tolerance * abs(wanted).max(initial=0) + 1e-12).all())


def _same(before: Any, after: Any) -> bool:
    old, new = numbers(before), numbers(after)
    if old is None or new is None:
        return np.array_equal(before, after)
    return close(new, old, 1e-12)
