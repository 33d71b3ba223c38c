"""How far to go along a step, so that the cost falls."""

from functools import partial
from math import sqrt

import numpy as np

from ..inputs import Array
from .objective import Objective, Point


def stretched(drop: float, last_drop: float) -> float:
    """The length to try for Newton's step.

    The cost flattens as margins grow, so a step of length 1 falls short until the end is near,
    and then each drop is far smaller than the last.
    """
    return 1 + min(drop / last_drop, 0.4)


def line_search(
    objective: Objective, point: Point, step: Array, drop: float, length: float
) -> tuple[Point, float]:
    """Move by -length × step, or by less if that overshoots. Returns the point and the length.

    `drop` is how steeply the cost falls along the step at its start.
    """
    new = objective.at(point.theta - length * step)
    slope_left = step.dot(new.gradient)
    if slope_left >= 0:
        return new, length  # the cost is convex, so if it is still falling it fell all the way
    if slope_left > -0.9 * drop:
        # The curvature changes by a factor of e^reach at most, so a slight overshoot still gains.
        reach = max(np.abs(part).max() for part in objective.shifts(point, new.theta, new.margins))
        if -slope_left * (1 + reach) < 0.9 * drop:
            return new, length
        if objective.cost(new.theta, new.margins) < objective.cost(point.theta, point.margins):
            return new, length
    del new  # to make room
    length = _bisect(objective, point, step, drop, length)
    return objective.at(point.theta - length * step), length


def _bisect(objective: Objective, point: Point, step: Array, drop: float, far: float) -> float:
    """A length at which the cost still falls, but much less steeply.

    The overshoot may come from a row that the Hessian overlooked because it weighed nothing.
    Stopping where the slope eases brings that row into view for the next step.
    """
    gains, near = objective.margins(-step), 0.0
    pull, stiffness = step.dot(objective.penalty * point.theta), step.dot(objective.penalty * step)

    def fall(length: float, block: slice) -> float:
        gain = gains[block]
        return gain.dot(1.0 / (1.0 + np.exp(point.margins[block] + length * gain)))

    for _ in range(100):
        # Until some length is known to be short enough, shrink ever faster.
        length = sqrt(near) * sqrt(far) if near else far * min(max(far, 1e-10), 0.5)
        slope_left = objective.layout.total(partial(fall, length)) + pull - length * stiffness
        if 0 <= slope_left < 0.6 * drop:
            return length
        near, far = (length, far) if slope_left > 0 else (near, length)
    return near
