"""Mistakes in the exercises of lesson 5."""

import numpy as np

from ... import model
from ...inputs import Array
from ...solver import fit
from ..exercise import Trial
from .catalogue import Catalogue, Slip, Step, Symptom, Way, one_step
from .descent import UPHILL


def _cost_change(trial: Trial) -> float:
    """From the start, where the cost is log 2, to the learner's θ. NaN if that is no θ."""
    if np.shape(trial.got) != trial.expected.shape:
        return np.nan
    X, y = trial.given.values()
    return model.cost_from_scores(X @ trial.got, trial.got, y, 0) - np.log(2)


MINIMIZE = one_step(
    lambda X, y: fit(X, y).theta,
    Slip(
        "cost_returned",
        "This is the lowest cost, which the result keeps in `.fun`. The θ that reaches it is in "
        "another of the result's fields.",
        lambda X, y: fit(X, y).cost,
    ),
    Slip(
        "penalty_added",
        "This is the minimum of a penalized cost. A third number in `args` is taken as λ, and this "
        "exercise has no penalty.",
        lambda X, y: fit(X, y, 1).theta,
        lambda X, y: fit(X, y, 0.1).theta,
    ),
    symptoms=[
        Symptom(
            "never_moved",
            "θ is still all zeros, or nearly. Either you return something other than the θ in the "
            "result, such as the start or the final gradient, or `minimize` could not take a step "
            "because the cost and the gradient it was given disagree. Its `.message` will say.",
            lambda trials: all(map(_tiny, trials)),
        ),
        Symptom(
            "worse_than_start",
            "This θ has a higher cost than the zeros that you start from. `minimize` looks for the "
            "lowest value of what it is given, so check the signs of that function and of what you "
            "return.",
            lambda trials: all(_cost_change(trial) > 0 for trial in trials),
        ),
        Symptom(
            "not_converged",
            "This θ has a lower cost than the start, but it is not the minimum. Either the search "
            "was stopped early, by `maxiter` or a loose `tol`, or it was not given the plain cost "
            "and its gradient. Look at the result's `.success` and `.message`.",
            lambda trials: all(_cost_change(trial) < 0 for trial in trials),
        ),
    ],
)


def _tiny(trial: Trial) -> bool:
    return np.shape(trial.got) == trial.expected.shape and bool(abs(trial.got).max() < 1e-4)


CURVATURE = Step(
    lambda h, y: h * (1 - h),
    Slip(
        "hessian_unweighted",
        "The Hessian is built from XᵀX alone, as in linear regression. Here each example is "
        "multiplied by its factor in S, the slope of the sigmoid at its score.",
        lambda h, y: np.ones_like(h),
    ),
    Slip(
        "hessian_weights",
        "The Hessian has the wrong factors in S. Each factor is the slope of the "
        "sigmoid, h(1 − h): it is used once, belongs to its own example and does not involve y.",
        lambda h, y: h,
        lambda h, y: 1 - h,
        lambda h, y: h * h,
        lambda h, y: h * (1 + h),
        lambda h, y: (h * (1 - h)) ** 2,
        lambda h, y: h - y,
        lambda h, y: (h - y) ** 2,
        lambda h, y: h * (1 - y),
        lambda h, y: np.full_like(h, h @ (1 - h)),
        lambda h, y: np.full_like(h, h @ (1 - h) / len(h)),
    ),
    Slip(
        "hessian_from_scores",
        "The factors in S are made from the scores z. They need the probabilities h.",
        lambda h, y: np.log(h / (1 - h)) * (1 - np.log(h / (1 - h))),
    ),
)
SOLVE = Step(
    np.linalg.solve,
    Slip(
        "hessian_not_inverted",
        "The gradient is multiplied by the Hessian. Newton's method does the opposite, so that "
        "sharp curvature gives a short step: solve the linear system.",
        lambda H, slopes: H @ slopes,
    ),
    Slip(
        "hessian_elementwise",
        "The Hessian is used element by element, or by its diagonal alone. Undoing a matrix means "
        "solving a linear system with all of it; `/` and `*` do not do that.",
        lambda H, slopes: slopes / H,
        lambda H, slopes: (1 / H) @ slopes,
        lambda H, slopes: slopes / np.diag(H),
        lambda H, slopes: np.linalg.inv(H) * slopes,
    ),
    Slip(
        "hessian_unused",
        "This is a plain gradient step. Newton's step also takes account of the curvature, "
        "through the Hessian.",
        lambda H, slopes: slopes,
    ),
)
LENGTH = Step(
    lambda step, m: step,
    Slip(
        "step_m_times_short",
        "The step is m times too short, as when the gradient is a mean and the Hessian is a sum. "
        "Both must be divided by m, or neither.",
        lambda step, m: step / m,
    ),
    Slip(
        "step_m_times_long",
        "The step is m times too long, as when the Hessian is a mean and the gradient is a sum. "
        "Both must be divided by m, or neither.",
        lambda step, m: step * m,
    ),
)
MOVE = Step(
    lambda theta, step: theta - step,
    Slip("uphill", UPHILL, lambda theta, step: theta + step),
    Slip(
        "step_not_theta",
        "This is the step alone. Return the place where it ends: the old θ, moved.",
        lambda theta, step: step,
        lambda theta, step: -step,
    ),
)


def _newton_step(
    curvature: Way, solve: Way, length: Way, move: Way, theta: Array, X: Array, y: Array
) -> Array:
    h, m = model.logistic(X @ theta), len(y)
    step = solve(X.T * curvature(h, y) @ X / m, X.T @ (h - y) / m)
    return move(theta, length(step, m))


CATALOGUES = {
    "minimize_cost": MINIMIZE,
    "newton_step": Catalogue(_newton_step, [CURVATURE, SOLVE, LENGTH, MOVE]),
}
