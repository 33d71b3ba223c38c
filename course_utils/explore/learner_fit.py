"""Minimize a learner's regularized cost with their gradient, and say how it went."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..inputs import Array
from ..model import hessian
from .explorer import NoAnswer
from .learner import NotFinite, run
from .phrases import number

WALL = 1e3  # a cost that makes the optimizer step back from where the learner's gives NaN


class Outcome(NamedTuple):
    theta: Array
    verdict: str  # a sentence for the learner
    correct: bool = False


def fit_with(
    cost: Callable[..., Any],
    gradient: Callable[..., Any],
    X: Array,
    y: np.ndarray,
    lam: float,
    right: Array,
) -> Outcome:
    """Where L-BFGS ends from θ = 0, and how that compares with the `right` θ."""
    start = np.zeros_like(right)

    # Steps are measured in units of the true curvature, so that a fit takes tens of calls
    # instead of hundreds. Where it ends is still up to the learner's functions alone.
    curvature = hessian(right, X) + (lam + 1e-10) / len(y) * np.eye(len(right))
    units = np.linalg.inv(np.linalg.cholesky(curvature)).T
    met_nan = False

    def objective(step: Array) -> tuple[float, Array]:
        nonlocal met_nan
        theta = units @ step
        try:
            value = float(run(cost, (), theta, X, y, lam))
            slopes = run(gradient, theta.shape, theta, X, y, lam)
        except NotFinite:
            if not step.any():  # there is nowhere to step back to
                raise
            met_nan = True
            return WALL, start
        return value, units.T @ slopes

    from scipy.optimize import minimize  # slow to import, and needed only here

    options = {"gtol": 1e-7, "ftol": 0, "maxfun": 120}
    with np.errstate(all="ignore"):
        result = minimize(objective, start, jac=True, method="L-BFGS-B", options=options)
    theta = units @ result.x

    if result.fun < 0:
        raise NoAnswer("Your cost fell below 0, which J never does. Check the sign of each term.")
    if abs(result.jac).max() < 1e-5:
        if np.allclose(theta, right, rtol=0, atol=1e-3 * abs(right).max()):
            return Outcome(theta, "Your functions lead to the correct θ.", correct=True)
        return Outcome(
            theta,
            f"Your functions lead to a wrong θ. The correct one has θ₀ = {number(right[0])}.",
        )
    if met_nan:
        cause = "It met NaN or infinity, as the textbook cost does at large scores (lesson 3)."
    elif result.nfev > options["maxfun"]:
        cause = "It ran out of steps; is a term of the wrong size, or missing?"
    else:
        cause = "Your cost did not fall where your gradient said it would."
    return Outcome(theta, f"This is where the optimizer gave up, not a minimum. {cause}")
