"""Plain gradient descent, keeping every step so that the path can be drawn."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_count, as_labels, as_lambda, as_matrix, as_theta, require_finite
from .limits import MAX_CELLS
from .model import cost_from_scores, gradient_from_scores


@dataclass(frozen=True)
class Descent:
    """A path, start first. Its end is where the steps ran out, which need not be the minimum."""

    thetas: Array  # (steps + 1, n + 1)
    costs: Array  # (steps + 1,)

    @property
    def theta(self) -> Array:
        return self.thetas[-1]

    @property
    def cost(self) -> float:
        return float(self.costs[-1])


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float,
    steps: int,
    lam: float = 0.0,
    start: ArrayLike | None = None,
) -> Descent:
    """Take `steps` steps with learning rate `alpha`, from `start` or from theta = 0."""
    X = as_matrix(X)
    require_finite(X, "X")
    y, lam, steps = as_labels(y, X), as_lambda(lam, X), as_count(steps, "steps")
    theta = np.zeros(X.shape[1]) if start is None else as_theta(start, X, "start")
    if not isinstance(alpha, Real) or not 0 < float(alpha) < math.inf:
        raise ValueError(f"alpha (the learning rate) is {alpha!r}. Use a finite number above 0.")
    if steps * len(theta) > MAX_CELLS:
        raise ValueError(f"The path would hold over {MAX_CELLS:,} numbers. Take fewer steps.")

    thetas, costs = np.empty((steps + 1, len(theta))), np.empty(steps + 1)
    with np.errstate(all="ignore"):
        for step in range(steps + 1):
            z = X @ theta
            thetas[step], costs[step] = theta, cost_from_scores(z, theta, y, lam)
            if not math.isfinite(costs[step]):
                raise ValueError(f"The cost overflowed at step {step}. Use a smaller alpha.")
            theta = theta - alpha * gradient_from_scores(z, theta, X, y, lam)
    return Descent(thetas, costs)
