"""Judge a learner's function by what it does."""

import sys
from collections.abc import Callable
from typing import Any

from ..attempt import describe_error
from .clashes import shapes_on_line
from .diagnosis import diagnose
from .evidence import evidence
from .exercise import Exercise
from .patterns import rounded
from .record import remember
from .syllabus import EXERCISES, find
from .verdict import NOT_ATTEMPTED, Verdict


def check(function: Callable[..., Any]) -> Verdict:
    """Try an exercise's function on inputs chosen to expose mistakes, and say what was found."""
    if not callable(function):
        raise TypeError(
            f"check needs the function itself, and was given a value of type "
            f"{type(function).__name__}. Write its name with no brackets or quotes, as in "
            "check(sigmoid)."
        )
    name = getattr(function, "__name__", type(function).__name__)
    if name not in EXERCISES:  # a lambda or a decorator hides the name that the learner gave
        variables = sys._getframe(1).f_locals
        name = next((known for known in EXERCISES if variables.get(known) is function), name)
    verdict = judge(find(name), function)
    remember(verdict)
    return verdict


def judge(exercise: Exercise, function: Callable[..., Any]) -> Verdict:
    trials = exercise.run(function)
    if all(trial.passed for trial in trials) and not rounded(trials):
        return Verdict(exercise.name, True, None, ())

    findings = diagnose(exercise, function, trials)
    mistake = "+".join(finding.name for finding in findings) or None
    advice = tuple(finding.advice for finding in findings)
    if mistake and mistake.endswith(NOT_ATTEMPTED):
        return Verdict(exercise.name, False, mistake, advice)

    # An error is the first thing to mend; failing that, the smallest case that went wrong.
    shown = min(trials, key=lambda trial: (trial.outcome.error is None, trial.passed))
    details = evidence(shown)
    if (error := shown.outcome.error) is not None:
        lines = [describe_error(function, error), shapes_on_line(function, error)]
        details = "\n".join(filter(None, lines)) + "\n\n" + details
        advice = advice or ("The function raised an error on the input below.",)
    advice = advice or (
        f"It should return {exercise.returns}. Work through the input below, printing each step, "
        "to find where yours goes another way.",
    )
    return Verdict(exercise.name, False, mistake, advice, details)
