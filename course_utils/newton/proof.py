"""Cheap proofs, in double precision, that the theta at which a search ended is the minimum."""

from math import fsum

import numpy as np

from ..inputs import Array
from .curvature import SMALL_GAP, SMALL_SHARE, shifts_a_light_row, thin_gap
from .objective import Objective, summed_losses
from .sample import thin_stride


def proven_cost(objective: Objective, theta: Array) -> float | None:
    """Theta's cost, if a cheap proof shows that it is the minimum."""
    m = objective.m
    if objective.penalized and objective.layout.keeps_rows:
        margins = objective.all_margins(theta)
        odds = np.exp(margins)
        if penalty_gap(objective, theta, margins, odds) < SMALL_GAP * m:
            return objective.with_penalty(theta, summed_losses(margins, odds))
        del margins, odds  # to make room
    if thin_stride(objective) > 1:
        block_losses: list[float] = []
        point = objective.at(theta, block_losses)
        if not objective.penalized and objective.separated_by(point.margins):
            return None
        if thin_gap(objective, point) < SMALL_GAP * m:
            return objective.with_penalty(theta, fsum(block_losses))  # the same in any order
    return None


def penalty_gap(objective: Objective, theta: Array, margins: Array, odds: Array) -> float:
    """The most by which theta's cost can exceed the minimum.

    Let a shift in the intercept cancel its own slope. The penalty alone curves the rest by λ.
    """
    errors = 1 / (1 + odds)
    residuals, weights = -objective.signs * errors, errors * (1 - errors)
    del errors  # to make room
    slope = residuals.sum()
    shift = slope / weights.sum()
    if not abs(shift) < SMALL_SHARE:
        return np.inf
    rest = objective.penalty * theta + objective.column_sums(residuals - shift * weights)
    step = rest / objective.lam
    gap = (shift * slope + step.dot(rest)) / 2
    small = gap < SMALL_GAP * objective.m
    return np.inf if small and shifts_a_light_row(objective, margins, step) else gap
