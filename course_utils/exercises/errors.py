"""Say what an exception means, in the terms of the exercise."""

import inspect
import re
import traceback
from annotationlib import Format
from collections.abc import Callable
from typing import Any

from .clashes import shapes_clash
from .exercise import Exercise, Trial
from .meanings import MEANINGS
from .verdict import Finding


def wrong_signature(exercise: Exercise, function: Callable[..., Any]) -> Finding | None:
    try:
        # As text, since a learner's annotation may name something that was never imported.
        signature = inspect.signature(function, annotation_format=Format.STRING)
        names = list(signature.bind(*exercise.parameters).arguments)
    except ValueError:  # a built-in function may not say what it takes
        return None
    except TypeError:
        names = []
    if names and (names == exercise.parameters or set(names) != set(exercise.parameters)):
        return None
    return Finding(
        "signature",
        f"The function is called as `{exercise.heading}`, and yours takes other arguments or has "
        "them in another order. Put back the first line that the exercise gave you.",
    )


def explain_error(trials: list[Trial], trial: Trial) -> Finding | None:
    """`trial` is the first of `trials` that raised."""
    error = trial.outcome.error
    *_, (frame, _) = traceback.walk_tb(getattr(error, "__traceback__", None))
    text = f"{frame.f_globals.get('__name__')} {type(error).__name__}: {error}"
    if finding := shapes_clash(text, trial):
        return finding
    if trial.expected.ndim == 0 and any(t.right and t.expected.ndim for t in trials):
        return Finding(
            "arrays_only",
            "This works on an array and fails on a single number, which has no length, shape or "
            "elements. NumPy's arithmetic serves both, with no loop.",
        )
    for pattern, name, advice in MEANINGS:
        if match := re.search(pattern, text):
            return Finding(name, advice.format(*match.groups()))
    return None
