"""Mistakes in the numerical gradient (lesson 4)."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ...inputs import Array
from .catalogue import Slip, Way, one_step

Function = Callable[[Array], float]
NUDGES = (1e-5, 1e-4, 1e-6, 1e-7, 1e-3, 1e-8)  # a learner may have chosen any of these


def _values(f: Function, theta: Array, nudge: float) -> Array:
    """f after each parameter in turn is nudged."""
    return np.array([f(point) for point in theta + nudge * np.eye(len(theta))])


def _rise(f: Function, theta: Array, nudge: float) -> Array:
    return _values(f, theta, nudge) - _values(f, theta, -nudge)


def _central(nudge: float, f: Function, theta: Array) -> Array:
    return _rise(f, theta, nudge) / (2 * nudge)


def _along(moves: Array, f: Function, theta: Array, nudge: float) -> Array:
    return np.array([f(theta + move) - f(theta - move) for move in nudge * moves]) / (2 * nudge)


def _left_nudged(nudge: float, f: Function, theta: Array, side: int) -> Array:
    starts = theta + side * nudge * np.tri(len(theta), k=-1)
    return np.array([_central(nudge, f, start)[j] for j, start in enumerate(starts)])


def _slip(name: str, advice: str, *ways: Way) -> Slip:
    return Slip(name, advice, *(partial(way, nudge) for way in ways for nudge in NUDGES))


CATALOGUE = one_step(
    partial(_central, 1e-5),
    _slip(
        "one_sided",
        "This difference is one-sided: it compares a nudged point with θ itself. That is close on "
        "a gentle curve and off on a sharp one. Nudge both ways, and most of the error cancels.",
        lambda e, f, theta: (_values(f, theta, e) - f(theta)) / e,
        lambda e, f, theta: (f(theta) - _values(f, theta, -e)) / e,
    ),
    _slip(
        "one_nudge_apart",
        "The slopes are about half their size: the two points are one nudge apart, and you divide "
        "by two. One of the points is θ itself, perhaps because the nudge down only undoes the "
        "nudge up.",
        lambda e, f, theta: (_values(f, theta, e) - f(theta)) / (2 * e),
        lambda e, f, theta: (f(theta) - _values(f, theta, -e)) / (2 * e),
    ),
    _slip(
        "slopes_doubled",
        "The slopes are twice their size. The two points lie on either side of θ, so how far "
        "apart are they?",
        lambda e, f, theta: _rise(f, theta, e) / e,
    ),
    _slip(
        "not_divided_by_nudge",
        "The change in `f` is not divided by the nudge. A slope is rise over run, and the run "
        "needs brackets: `/ 2 * epsilon` multiplies by the nudge.",
        lambda e, f, theta: _rise(f, theta, e),
        lambda e, f, theta: _rise(f, theta, e) / 2,
        lambda e, f, theta: _rise(f, theta, e) / 2 * e,
    ),
    _slip(
        "difference_reversed",
        "Every slope has the wrong sign. The rise is `f` at the higher θ minus `f` at the lower.",
        lambda e, f, theta: -_central(e, f, theta),
    ),
    _slip(
        "not_a_difference",
        "What is divided is not the difference between the two values of `f`. Subtract one from "
        "the other, in brackets, and then divide.",
        lambda e, f, theta: (_values(f, theta, e) + _values(f, theta, -e)) / (2 * e),
        lambda e, f, theta: _values(f, theta, e) - _values(f, theta, -e) / (2 * e),
    ),
    _slip(
        "all_nudged_at_once",
        "All the parameters are nudged at once, which gives the sum of their slopes. Move one and "
        "hold the others still.",
        lambda e, f, theta: _along(np.ones((1, len(theta))), f, theta, e),
        lambda e, f, theta: _along(np.ones((len(theta), len(theta))), f, theta, e),
    ),
    _slip(
        "nudge_not_undone",
        "Earlier nudges are still in place when later slopes are measured. Start each parameter "
        "from the original θ, with a new copy or a new array of zeros.",
        lambda e, f, theta: _along(np.tri(len(theta)), f, theta, e),
        partial(_left_nudged, side=-1),
        partial(_left_nudged, side=1),
    ),
    Slip(
        "nudge_too_large",
        "The nudge is too large, so this is the slope across a stretch of the curve and not at θ. "
        "Use about 1e-5, which is 0.00001.",
        *(partial(_central, nudge) for nudge in (1e5, 1.0, 0.5, 0.1, 0.05, 0.01)),
    ),
    Slip(
        "nudge_too_small",
        "The nudge is so small that rounding swamps the difference between the two values of `f`. "
        "Use about 1e-5.",
        *(partial(_central, nudge) for nudge in (1e-12, 1e-13, 1e-14, 1e-15, 1e-16)),
    ),
)
