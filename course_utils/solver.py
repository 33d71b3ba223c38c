"""Find the theta of lowest cost. The checks are here, and the method is in `newton`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .inputs import (
    Array,
    as_labels,
    as_lambda,
    as_matrix,
    as_theta,
    require_finite,
    require_intercept,
)
from .limits import require_size
from .newton.descend import minimize
from .newton.objective import Objective
from .newton.plain import try_plain
from .newton.separation import Separable
from .newton.subspace import try_subspace
from .newton.threads import cores_for


class NoMinimumError(ValueError):
    """The cost keeps falling as the weights grow, so no theta is best."""


@dataclass(frozen=True)
class Fit:
    theta: Array  # (n + 1,)
    cost: float  # J at theta, penalty included
    iterations: int


def fit(X: ArrayLike, y: ArrayLike, lam: float = 0.0, start: ArrayLike | None = None) -> Fit:
    """The theta that minimizes `cost(theta, X, y, lam)`, to within 1e-8 in cost.

    X needs its column of ones, but no scaling. `start` is a guess at theta, which changes the
    time taken and not the answer. If several thetas are equally good, as with a repeated column
    at lam = 0, repeats share their weight and a constant column gets none.

    Raises NoMinimumError if lam is 0 and some boundary has no example on its wrong side.
    """
    X, lam = as_problem(X, lam)
    y = as_labels(y, X)
    if np.count_nonzero(y) in (0, len(y)):
        raise ValueError(f"y holds one class only: every label is {y[0]:g}. Give examples of both.")
    return solve(X, y, lam, None if start is None else as_theta(start, X, "start"))


def as_problem(X: ArrayLike, lam: float) -> tuple[Array, float]:
    """X and lam, checked. A NaN in X is reported by `solve`, which finds it at no extra cost."""
    X = as_matrix(X)
    require_size(len(X), X.shape[1] - 1, "The features", "Use fewer rows or columns.")
    lam = as_lambda(lam, X)
    if lam == 0:  # otherwise as_lambda has checked
        require_intercept(X)
    return X, lam


def solve(X: Array, y: np.ndarray, lam: float, start: Array | None) -> Fit:
    """`fit` for arguments that have been checked."""
    penalty = np.full(X.shape[1], lam)
    penalty[0] = 0
    objective = Objective(X, 2.0 * y - 1.0, penalty)
    # Far from the boundary e^margin overflows to infinity, which gives the right error, 0.
    with cores_for(X), np.errstate(all="ignore"):
        try:
            theta, cost, iterations = (
                try_plain(objective, start)
                or try_subspace(objective, start)
                or minimize(objective, start)
            )
        except Separable:
            require_finite(X, "X")
            raise NoMinimumError(
                "The classes are separable: some boundary has no example on its wrong side, though "
                "examples may lie on it. So the cost keeps falling as the weights grow, and has no "
                "minimum. Any λ > 0 cures this: try lam=1."
            ) from None
    return Fit(theta, cost / len(y), iterations)
