"""General rules: patterns in wrong results that mean the same in every exercise.

A rule speaks only if its pattern holds on every case.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..attempt import attempt
from .exercise import Trial
from .verdict import Finding


def rounded(trials: list[Trial]) -> Finding | None:
    """Asked even of results within tolerance, since a cost's tolerance would hide this."""
    for digits in range(1, 6):
        if all(np.array_equal(t.got, t.expected.round(digits)) for t in trials) and not all(
            np.allclose(t.got, t.expected, rtol=1e-12) for t in trials
        ):
            return Finding(
                "rounded",
                "The results are rounded. Return full precision, since later steps build on it, "
                "and round only what you print.",
            )
    return None


def input_returned(trials: list[Trial]) -> Finding | None:
    for name, value in trials[0].given.items():
        if np.asarray(value).dtype.kind in "if" and all(t.gave(t.given[name]) for t in trials):
            advice = (
                f"The result is `{name}` just as it came in. Return the new value you work out."
            )
            return Finding("input_returned", advice)
    return None


def ignored_argument(function: Callable[..., Any], trials: list[Trial]) -> Finding | None:
    """Change one argument at a time, in two ways, and see whether the result ever moves."""

    def unmoved(trial: Trial, name: str) -> bool:
        value = trial.given[name]
        others = [value[::-1], 1 - value] if np.ndim(value) else [value + 1, value / 3]
        results = [attempt(function, *(trial.given | {name: v}).values()).value for v in others]
        return np.isfinite(trial.got).all() and all(np.array_equal(r, trial.got) for r in results)

    for name, value in trials[0].given.items():
        is_numeric = isinstance(value, int | float | np.ndarray) and name != "labels"
        if is_numeric and all(unmoved(trial, name) for trial in trials):
            return Finding(
                "argument_ignored",
                f"The result stays the same when the numbers in `{name}` change. Check that the "
                "function uses this argument, and does not overwrite it or use something else.",
            )
    return None


def off_by_a_constant(trials: list[Trial]) -> Finding | None:
    """The result, or the step from theta, is a fixed multiple of the right one, or is shifted."""
    first = trials[0]
    if any(t.got.shape != t.expected.shape for t in trials) or not np.isfinite(first.got).all():
        return None
    offset = (first.got - first.expected).mean()
    if abs(offset) > 1e-3 and all(t.gave(t.expected + offset) for t in trials):
        advice = f"Every result is off by {offset:+.4g}. Look for a constant added or subtracted."
        return Finding("constant_offset", advice)

    def scaled(start: Callable[[Trial], Any], unit: Callable[[Trial], Any]) -> float:
        right = (first.expected - start(first)) * unit(first)
        ratio = np.sum((first.got - start(first)) * right) / np.sum(right**2)
        fits = all(t.gave(start(t) + ratio * unit(t) * (t.expected - start(t))) for t in trials)
        return ratio if fits and f"{ratio:.4g}" != "1" else 0

    if ratio := scaled(lambda t: 0, lambda t: 1):
        advice = f"Every result is {ratio:.4g} times the right one. Look for a constant factor."
        return Finding("constant_factor", advice)
    ratio = scaled(lambda t: 0, lambda t: len(t.given.get("y", [])))
    if 0 < ratio < 1 and (count := f"{1 / ratio:.3g}").isdigit():
        advice = f"The sum is divided by {count} whatever m is. Take m from the arguments."
        return Finding("fixed_m", advice)
    if np.shape(first.given.get("theta", ())) == first.expected.shape and "y" in first.given:
        if ratio := scaled(lambda t: t.given["theta"], lambda t: 1):
            advice = f"The step from θ is {ratio:.4g} times the right one. Look for a stray factor."
            return Finding("step_factor", advice)
        if ratio := scaled(lambda t: t.given["theta"], lambda t: 1 / t.given.get("alpha", 1)):
            advice = f"The learning rate is always {ratio:.4g}. Use the argument `alpha`."
            return Finding("fixed_alpha", advice)
    return None


def partly_right(trials: list[Trial]) -> Finding | None:
    """Right for one width of X, or in all but the same few columns."""
    if "X" in trials[0].given:
        widths = [t.given["X"].shape[1] for t in trials if t.right]
        others = [t.given["X"].shape[1] for t in trials if not t.right]
        if len(widths) > 1 and len(set(widths)) == 1 and widths[0] not in others:
            return Finding(
                "fixed_width",
                f"This is right when `X` has {widths[0]} columns and not otherwise. It must serve "
                "any number of features, so take that number from the arguments.",
            )
    shapes = {t.expected.shape[-1:] for t in trials}
    if len(shapes) == 1 and all(
        t.expected.ndim and np.shape(t.got) == t.expected.shape for t in trials
    ):
        agree = np.vstack([np.isclose(t.got, t.expected) for t in trials]).all(axis=0)
        if agree.any() and not agree.all():
            kind = "column" if trials[0].expected.ndim == 2 else "entry"
            places = " and ".join(f"{kind} {j}" for j in np.flatnonzero(~agree))
            advice = f"Counting from 0, the fault is in {places} of the result. The rest is right."
            return Finding("partly_wrong", advice)
    return None


def all_the_same(trials: list[Trial]) -> Finding | None:
    if all(
        t.got.shape == t.expected.shape and t.got.size > 1 and np.ptp(t.got) == 0 for t in trials
    ):
        return Finding(
            "all_the_same",
            "Every entry of the result is the same. In a loop, check that the index is used "
            "to pick the row or column; without one, look for a sum that has no `axis`.",
        )
    return None


def not_finite(trials: list[Trial]) -> Finding | None:
    if all(np.isfinite(trial.got).all() for trial in trials):
        return None
    return Finding(
        "not_finite",
        "The result holds NaN or infinity. These come from dividing by 0, from the log of 0 or of "
        "a negative number, and from a huge power. Print what goes into each log and division.",
    )
