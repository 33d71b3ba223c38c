"""Five optimizers on one problem, and the work that each does on its way to the minimum.

One unit of work is one evaluation of the cost with its gradient: 2m(n + 1) multiplications.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.optimize import minimize

from .features import add_intercept
from .inputs import Array
from .model import (
    cost_from_scores,
    gradient_from_scores,
    hessian,
    log_loss,
    logistic,
    loss_gradient,
)
from .solver import Fit, fit

ROWS = 500
BUDGET = 500  # units of work
FINISH = 1e-8  # a run has finished once its cost is this near the minimum

# With tolerances of zero SciPy carries on, so that every method runs to the same finish line.
SCIPY_METHODS = {
    "CG": ("CG", {"gtol": 0}),
    "BFGS": ("BFGS", {"gtol": 0}),
    "L-BFGS": ("L-BFGS-B", {"gtol": 0, "ftol": 0}),
}
# Learning rates to try, as shares of the limit past which descent cannot settle at the minimum.
ALPHA_SHARES = np.linspace(0.99, 0.51, 17)


def newton_work(m: int, n: int) -> float:
    """What a Newton step needs beyond the gradient: building H, then solving with it."""
    return (m * (n + 1) ** 2 + (n + 1) ** 3 / 3) / (2 * m * (n + 1))


def draw_problem(n: int, ratio: float) -> tuple[Array, Array]:
    """X and y for n made-up features, whose spreads rise by equal factors from 1 to `ratio`."""
    rng = np.random.default_rng(0)
    features = rng.normal(size=(ROWS, n))
    y = rng.random(ROWS) < logistic(0.5 + 2 * features.sum(axis=1) / np.sqrt(n))
    return add_intercept(features * np.geomspace(1, ratio, n)), y.astype(float)


class RunOver(Exception):
    """The run has crossed the finish line or spent its budget."""


class Run:
    """One optimizer's record: after each evaluation, its work and its lowest J − min J so far."""

    def __init__(self, X: Array, y: Array, minimum: float) -> None:
        self.X, self.y, self.minimum = X, y, minimum
        self.spent = 0.0
        self.work: list[float] = []
        self.gaps: list[float] = []

    @property
    def finished(self) -> bool:
        return self.gaps[-1] <= FINISH

    def evaluate(self, theta: Array) -> tuple[float, Array]:
        z = self.X @ theta
        cost = cost_from_scores(z, theta, self.y, 0)
        self.spent += 1
        self.work.append(self.spent)
        self.gaps.append(min([cost - self.minimum, *self.gaps[-1:]]))
        if self.finished or self.spent >= BUDGET:
            raise RunOver
        return cost, gradient_from_scores(z, theta, self.X, self.y, 0)

    def by_descent(self, alpha: float) -> Run:
        theta = np.zeros(self.X.shape[1])
        with suppress(RunOver):
            while True:
                theta -= alpha * self.evaluate(theta)[1]
        return self

    def by_scipy(self, method: str, options: dict[str, int]) -> Run:
        start, options = np.zeros(self.X.shape[1]), options | {"maxiter": BUDGET}
        with suppress(RunOver):
            minimize(self.evaluate, start, jac=True, method=method, options=options)
        return self

    def by_newton(self) -> Run:
        m, columns = self.X.shape
        theta = np.zeros(columns)
        with suppress(RunOver):
            while True:
                theta -= np.linalg.solve(hessian(theta, self.X), self.evaluate(theta)[1])
                self.spent += newton_work(m, columns - 1)
        return self


@dataclass(frozen=True)
class Race:
    runs: dict[str, Run]
    alpha: float  # the learning rate that served gradient descent best


def best_rate(X: Array, y: Array, best: Fit) -> float:
    """The learning rate that finishes soonest, or failing that ends nearest."""
    curvature = hessian(best.theta, X)
    alphas = ALPHA_SHARES * 2 / np.linalg.eigvalsh(curvature)[-1]
    thetas, y = np.zeros((X.shape[1], len(alphas))), y[:, None]  # a column for each rate
    for _ in range(BUDGET - 1):
        thetas -= alphas * loss_gradient(X @ thetas, X, y)
        # Near the finish line J is a parabola, which is far quicker to evaluate.
        misses = thetas - best.theta[:, None]
        if np.vecdot(misses, curvature @ misses, axis=0).min() / 2 <= FINISH:
            break
    return float(alphas[log_loss(X @ thetas, y).sum(axis=0).argmin()])


@cache
def race(n: int, ratio: float) -> Race:
    X, y = draw_problem(n, ratio)
    best = fit(X, y)
    alpha = best_rate(X, y, best)
    runs = {"gradient descent": Run(X, y, best.cost).by_descent(alpha)}
    for name, (method, options) in SCIPY_METHODS.items():
        runs[name] = Run(X, y, best.cost).by_scipy(method, options)
    runs["Newton"] = Run(X, y, best.cost).by_newton()
    return Race(runs, alpha)
