"""Judge a learner's function by what it does."""

from collections.abc import Callable
from typing import Any

from .evidence import evidence
from .record import remember
from .syllabus import find
from .verdict import NOT_ATTEMPTED, Verdict


def check(function: Callable[..., Any]) -> Verdict:
    """Try an exercise's function on inputs chosen to expose mistakes, and say what was found."""
    exercise = find(function.__name__)
    trials = exercise.run(function)
    failed = [trial for trial in trials if not trial.passed]
    if not failed:
        verdict = Verdict(exercise.name, True, None, ())
    elif isinstance(failed[0].outcome.error, NotImplementedError):
        advice = (
            "Replace the `raise NotImplementedError` line with your code, and run the cell again."
        )
        verdict = Verdict(exercise.name, False, NOT_ATTEMPTED, (advice,))
    else:
        verdict = Verdict(exercise.name, False, None, (), evidence(failed[0]))
    remember(verdict)
    return verdict
