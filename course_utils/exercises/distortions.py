"""Wrong results that are the right ones, rearranged or cut short. These fit any exercise."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .exercise import Trial
from .verdict import Finding


def _blanked(expected: np.ndarray, kept: slice) -> np.ndarray:
    result = np.zeros_like(expected)
    result[kept] = expected[kept]
    return result


def _on_arrays(change: Callable[[np.ndarray], Any]) -> Callable[[Trial], Any]:
    return lambda t: change(t.expected) if t.expected.ndim else t.expected


def _whole_input(trial: Trial) -> bool:
    return np.asarray(next(iter(trial.given.values()))).dtype.kind == "i"


# A name, the advice, and the ways to get the learner's result from the right one.
DISTORTIONS: list[tuple[str, str, list[Callable[[Trial], Any]]]] = [
    (
        "transposed",
        "The numbers are right, but rows and columns have changed places.",
        [lambda t: t.expected.T],
    ),
    (
        "flattened",
        "The result is one long vector where a table is wanted. `np.hstack`, `np.concatenate`, "
        "`np.append` and `.ravel()` all lay vectors end to end.",
        [_on_arrays(np.ravel), _on_arrays(lambda e: e.T.ravel())],
    ),
    (
        "sign",
        "Every result has the right size and the wrong sign. Look for a lost minus, or a "
        "subtraction that is the wrong way round.",
        [lambda t: -t.expected],
    ),
    (
        "all_zero",
        "Every result is 0. Something cancels or is never filled in. Look for an array of whole "
        "numbers that drops fractions, for `//`, or for two names that share one array: `b = a` "
        "makes no copy, and nor does `b = a[:]`. Use `a.copy()`.",
        [lambda t: 0 * t.expected],
    ),
    (
        "signs_lost",
        "The sizes are right, but every negative result is made positive. Look for an `abs`.",
        [lambda t: abs(t.expected)],
    ),
    (
        "truncated",
        "The fractions are cut off. An array of whole numbers does this to whatever is stored in "
        "it, and `np.zeros_like` or `.copy()` of whole numbers makes such an array. So do `int` "
        "and `//`.",
        [
            lambda t: np.trunc(t.expected),
            lambda t: np.floor(t.expected),
            lambda t: np.trunc(t.expected) if _whole_input(t) else t.expected,
        ],
    ),
    (
        "first_only",
        "Only the first entry of the result is there. A `return` inside a loop can do this: it "
        "ends the function on the first pass.",
        [
            _on_arrays(lambda e: e[0]),
            _on_arrays(lambda e: e[:1]),
            _on_arrays(lambda e: _blanked(e, np.s_[:1])),
        ],
    ),
    (
        "last_only",
        "Only the last entry of the result is there. In a loop, each pass must store its answer "
        "in a place of its own, and what holds them must be made before the loop.",
        [
            _on_arrays(lambda e: e[-1]),
            _on_arrays(lambda e: e[-1:]),
            _on_arrays(lambda e: _blanked(e, np.s_[-1:])),
            _on_arrays(lambda e: np.broadcast_to(e[-1], e.shape)),
        ],
    ),
    (
        "first_skipped",
        "The first entry of the result is missing or left at 0. Python counts from 0.",
        [_on_arrays(lambda e: e[1:]), _on_arrays(lambda e: _blanked(e, np.s_[1:]))],
    ),
    (
        "last_skipped",
        "The last entry of the result is missing or left at 0. A range or a slice stops just "
        "before its end.",
        [_on_arrays(lambda e: e[:-1]), _on_arrays(lambda e: _blanked(e, np.s_[:-1]))],
    ),
    (
        "too_few_rows",
        "There are only as many results as `X` has columns. Each row is an example and "
        "needs its own.",
        [
            lambda t: (
                t.expected[: t.given["X"].shape[1]]
                if "X" in t.given and t.expected.ndim
                else t.expected
            )
        ],
    ),
    (
        "collapsed",
        "The right entries are added up or averaged into one number. Return them all.",
        [lambda t: t.expected.sum(), lambda t: t.expected.mean()],
    ),
]


def distorted(trials: list[Trial]) -> Finding | None:
    for name, advice, ways in DISTORTIONS:
        if any(all(trial.gave(way(trial)) for trial in trials) for way in ways):
            return Finding(name, advice)
    return None
