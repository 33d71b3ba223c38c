"""From failed trials to named mistakes: the most specific explanation that fits comes first."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..attempt import failing_line
from . import patterns
from .borrowing import faulty_helpers, passes_with, reads_arrays, uses_global
from .clashes import has_spare_axis, wrong_shape
from .distortions import distorted
from .errors import explain_error, wrong_signature
from .exercise import Exercise, Trial, numbers
from .mistakes import CATALOGUES
from .syllabus import EXERCISES
from .verdict import NOT_ATTEMPTED, Finding

UNTOUCHED = Finding(
    NOT_ATTEMPTED, "Replace the `raise NotImplementedError` line with your code, and run the cell."
)


def diagnose(
    exercise: Exercise, function: Callable[..., Any], trials: list[Trial]
) -> list[Finding]:
    """An empty list means that the mistake is not one that we can name."""
    if unwritten := _unwritten(exercise, function, trials):
        return [unwritten]
    if finding := wrong_signature(exercise, function) or uses_global(exercise, function):
        return [finding]
    helpers = faulty_helpers(exercise, function)
    if not helpers:
        return _from_behaviour(exercise, function, trials) + reads_arrays(function)

    names = " and ".join(f"`{name}`" for name in helpers)
    solutions = {name: EXERCISES[name].solution for name in helpers}
    if not passes_with(exercise, function, lambda _: solutions):
        advice = f"This also calls your {names}, where `check` finds a fault. Mend that first."
        return [*_from_behaviour(exercise, function, trials), Finding("helper", advice)]
    advice = f"This function is right, but it calls your {names}, and the fault is there."
    for name, helper in helpers.items():
        for finding in _from_behaviour(EXERCISES[name], helper, EXERCISES[name].run(helper)):
            advice += f" In `{name}`: {finding.advice}"
    return [Finding("helper", advice)]


def _unwritten(
    exercise: Exercise, function: Callable[..., Any], trials: list[Trial]
) -> Finding | None:
    error = trials[0].outcome.error
    if not isinstance(error, NotImplementedError):
        return None
    found = failing_line(function, error)
    owner = found[0].f_code.co_name if found else exercise.name
    if owner == exercise.name or owner not in EXERCISES:
        return UNTOUCHED
    return Finding(
        "helper_not_attempted",
        f"This calls your `{owner}`, which is not written yet. Finish that exercise and run its "
        "cell, then run this one again.",
    )


def _from_behaviour(
    exercise: Exercise, function: Callable[..., Any], trials: list[Trial]
) -> list[Finding]:
    findings = []
    if changed := dict.fromkeys(name for trial in trials for name in trial.changed):
        advice = (
            f"The function changes its caller's {' and '.join(f'`{name}`' for name in changed)}. "
            "`b = a` and slices share one array, and `-=` or `b[0] = …` writes into it. Compute a "
            "new array, or work on a `.copy()`."
        )
        findings.append(Finding("input_changed", advice))
    with np.errstate(all="ignore"):
        if finding := patterns.rounded(trials):
            return [*findings, finding]
        if all(trial.right for trial in trials):
            return findings
        if raised := next((trial for trial in trials if trial.outcome.error is not None), None):
            found = [
                _symptom(exercise, trials)
                or patterns.partly_right(trials)
                or explain_error(trials, raised)
            ]
        elif odd := next((trial for trial in trials if trial.got is None), None):
            found = [_not_numbers(exercise, odd)]
        else:
            found = [*_wrong_numbers(exercise, function, trials)]
    return findings + [finding for finding in found if finding]


def _not_numbers(exercise: Exercise, trial: Trial) -> Finding:
    value, wanted = trial.outcome.value, f"It should return {exercise.returns}."
    if value is None and trial.outcome.printed:
        advice = "The function prints, but returns nothing. `print` only shows a value to you; "
        return Finding("printed_not_returned", advice + "`return` hands it to the caller.")
    if value is None:
        advice = "The function returns None: it ends without a `return`, or returns a name that "
        return Finding("nothing_returned", advice + f"holds None. {wanted}")
    if _has_answer_among_others(trial):
        return _extra_values(exercise)
    parts = value if isinstance(value, list | np.ndarray) and np.iterable(value) else []
    kinds = {type(part).__name__ for part in [value, *parts]}
    if kinds & {"OptimizeResult", "Fit", "OneVsAll"}:
        return Finding(
            "report_not_theta",
            "This is the optimizer's whole report, and θ is only one part of it: `.x` from "
            f"`minimize`, and `.theta` from `cu.fit`. {wanted}",
        )
    advice = f"The result, of type `{type(value).__name__}`, is not a number or an even array of "
    return Finding("not_numbers", advice + f"numbers. {wanted}")


def _has_answer_among_others(trial: Trial) -> bool:
    parts = trial.outcome.value if isinstance(trial.outcome.value, tuple) else ()
    return any(replace(trial, got=numbers(part)).right for part in parts)


def _extra_values(exercise: Exercise) -> Finding:
    advice = f"The right answer is there, among other things. Return only {exercise.returns}."
    return Finding("extra_values", advice)


def _wrong_numbers(
    exercise: Exercise, function: Callable[..., Any], trials: list[Trial]
) -> list[Finding | None]:
    misshapen = [trial for trial in trials if trial.got.shape != trial.expected.shape]
    if misshapen and all(map(has_spare_axis, misshapen)):
        flat = [replace(t, got=t.got.reshape(t.expected.shape)) for t in trials]
        rest = [] if all(t.right for t in flat) else _wrong_numbers(exercise, function, flat)
        return [*rest, wrong_shape(misshapen)]
    if all(map(_has_answer_among_others, trials)):
        return [_extra_values(exercise)]

    catalogue = CATALOGUES[exercise.name]
    ordinary = trials[: catalogue.ordinary]
    if not all(trial.right for trial in ordinary):
        trials = ordinary  # overflow on the other cases would hide the mistake in the formula
    explanations = catalogue.explanations(trials)
    if [len(slips) for slips in explanations] == [1]:
        return [*explanations[0]]
    if simple := patterns.input_returned(trials) or distorted(trials):
        return [_symptom(exercise, trials) or simple]
    if len(explanations) == 1:
        return [*explanations[0]]
    return [
        _any_of(explanations)
        or _symptom(exercise, trials)
        or patterns.off_by_a_constant(trials)
        or patterns.partly_right(trials)
        or patterns.ignored_argument(function, trials)
        or patterns.all_the_same(trials)
        or wrong_shape(trials)
        or patterns.not_finite(trials)
    ]


def _symptom(exercise: Exercise, trials: list[Trial]) -> Finding | None:
    symptoms = CATALOGUES[exercise.name].symptoms
    return next((symptom.finding for symptom in symptoms if symptom.shows(trials)), None)


def _any_of(explanations: list[tuple[Finding, ...]]) -> Finding | None:
    """When different mistakes give the same results, say so and blame none of them alone."""
    if not 2 <= len(explanations) <= 3:
        return None
    names = ["+".join(finding.name for finding in findings) for findings in explanations]
    stories = [" ".join(finding.advice for finding in findings) for findings in explanations]
    advice = "More than one mistake gives exactly these results. Perhaps this: "
    return Finding(" or ".join(names), advice + " Or else this: ".join(stories))
