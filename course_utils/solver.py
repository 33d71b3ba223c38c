"""Find the theta of lowest cost. The checks are here, and the method is in `newton`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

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
from .newton.objective import Objective, Stuck
from .newton.path import Path, suits_path
from .newton.route import find_minimum
from .newton.separation import Separable
from .newton.threads import cores, cores_for
from .newton.whitening import surveyed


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
    y = as_labels(y, X) == 1
    if np.count_nonzero(y) in (0, len(y)):
        raise ValueError(f"y holds one class only: every label is {y[0]:d}. Give examples of both.")
    return solve(X, y, lam, None if start is None else as_theta(start, X, "start"))


def as_problem(X: ArrayLike, lam: float) -> tuple[Array, float]:
    """X and lam, checked. A NaN in X is reported by `solve`, which finds it at no extra cost."""
    X = as_matrix(X)
    require_size(len(X), X.shape[1] - 1, "The features", "Use fewer rows or columns.")
    lam = as_lambda(lam, X)
    if lam == 0:  # otherwise as_lambda has checked
        require_intercept(X)
    return X, lam


def solve(
    X: Array, y: np.ndarray, lam: float, start: Array | None, known: dict[str, Any] | None = None
) -> Fit:
    """`fit` for arguments that have been checked. `y` holds True and False."""
    # Far from the boundary e^margin overflows to infinity, which gives the right error, 0.
    with cores_for(X), np.errstate(all="ignore"):
        objective = _objective(X, y, lam)
        objective.known = known
        try:
            theta, cost, iterations = find_minimum(objective, start)
        except Separable:
            require_finite(X, "X")
            raise NoMinimumError(
                "The classes are separable: some boundary has no example on its wrong side, though "
                "examples may lie on it. So the cost keeps falling as the weights grow, and has no "
                "minimum. Any λ > 0 cures this: try lam=1."
            ) from None
        except Stuck:
            require_finite(X, "X")
            raise ValueError(f"Rounding errors hide the minimum. {_remedy(objective)}") from None
    return Fit(theta, float(cost) / len(y), iterations)


def solve_each(X: Array, targets: Iterable[np.ndarray], lams: Sequence[float]) -> Iterator[Array]:
    """The theta of `solve` for each y in `targets` and, within that, for each λ above 0.

    Each fit starts where the one before it ended, and shares what it has learnt about X.
    """
    known: dict[str, Any] = {}
    jobs = [_solve_along(X, y, lams, known) for y in targets]
    # On a small X threads queue for the interpreter. A few paths do as well by sharing out rows.
    if X.size > 300_000 and len(jobs) > (5 if suits_path(*X.shape) else 1):
        return cores.side_by_side(jobs)
    return chain.from_iterable(jobs)


def _solve_along(
    X: Array, y: np.ndarray, lams: Sequence[float], known: dict[str, Any]
) -> Iterator[Array]:
    theta, path = None, None
    for lam in lams:
        found = None
        if theta is not None and suits_path(*X.shape):
            with cores_for(X), np.errstate(all="ignore"):
                objective = _objective(X, y, lam)
                path = path or Path(objective, theta)
                found = path.minimum(objective)
        if found is None:
            found, path = solve(X, y, lam, theta, known).theta, None
        theta = found
        yield theta


def _objective(X: Array, y: np.ndarray, lam: float) -> Objective:
    penalty = np.full(X.shape[1], lam)
    penalty[0] = 0
    return Objective(X, 2 * y.astype(np.int8) - 1, penalty)


def _remedy(objective: Objective) -> str:
    centre, factors, _ = surveyed(objective)
    row = factors.argmin()
    if factors[row] > 1e-3:
        return "Standardize the features, or raise λ."
    column = np.abs(objective.X[row] - centre).argmax()
    return (
        f"X[{row}, {column}] is {objective.X[row, column]:g}, and its row lies far beyond the "
        "others. If that is a code for a missing value, replace it or drop the row. "
        "If it is a high power of a feature, lower the degree or raise λ."
    )
