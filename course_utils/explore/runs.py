"""Lesson 4: follow a learner's steps, and say in words how a run of gradient descent went."""

from collections.abc import Callable

import numpy as np

from ..inputs import Array
from .explorer import NoAnswer
from .phrases import number

ARRIVED, NEAR = 1e-8, 1e-3  # how far above the lowest cost
LATE = 20  # a run is judged by this many of its last steps
RUNAWAY = 1e12


def follow(step: Callable[[Array], Array], start: Array, steps: int) -> tuple[Array, str]:
    """The path, start first, and the reason if it had to stop early."""
    thetas = [start]
    for count in range(1, steps + 1):
        try:
            with np.errstate(over="ignore"):
                theta = step(thetas[-1])
        except NoAnswer as reason:
            return np.array(thetas), f"The run stopped at step {count}. {reason}"
        if abs(theta).max() > RUNAWAY:
            return np.array(thetas), (
                f"This run diverges: θ grew past 10¹² at step {count}. The true gradient is "
                "bounded and cannot do that here, so look at your function."
            )
        thetas.append(theta)
    return np.array(thetas), ""


def verdict(thetas: Array, costs: Array, lowest: float) -> str:
    """How the whole run went. Only a run that reached the lowest cost has an answer."""
    gaps, rose = costs - lowest, np.diff(costs) > 1e-12
    if gaps[-1] < ARRIVED:
        arrival = np.flatnonzero(gaps >= ARRIVED).max(initial=-1) + 1
        detour = ", although the cost rose on the way" if rose.any() else ""
        return f"This run converges: it reaches the lowest cost at step {arrival}{detour}."
    late = costs[-LATE:]
    short = number(gaps[-1], 3) if gaps[-1] >= NEAR else "less than 0.001"
    if abs(thetas[-1] - thetas[-2]).max() < 1e-9:
        story = f"stalls: θ has stopped moving, with the cost {short} above the lowest"
    elif rose[-LATE:].all():
        story = f"diverges: it goes uphill, and the cost ends at {number(costs[-1], 3)}"
    elif rose[-LATE:].any():
        story = (
            f"diverges: its steps overshoot, and at the end the cost still bounces between "
            f"{number(late.min(), 3)} and {number(late.max(), 3)}"
        )
    elif rose.any():
        story = f"overshoots, then works its way back: the cost ends {short} above the lowest"
    elif gaps[-1] < NEAR:
        story = f"is nearly there: the cost is still falling, and ends {short} above the lowest"
    else:
        story = f"crawls: the cost falls at every step, but ends {short} above the lowest"
    return f"This run {story}.\nIts last θ is not the answer."
