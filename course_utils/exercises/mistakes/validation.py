"""Mistakes in choosing λ (lesson 6)."""

from functools import lru_cache
from typing import Any

import numpy as np

from ... import model
from ...inputs import Array
from ...solver import fit
from .catalogue import Slip, Way, one_step


@lru_cache(maxsize=128)
def _theta(X: tuple, y: tuple, lam: float) -> Array:
    return fit(X, y, lam).theta


def _loss(theta: Array, X: Array, y: Array, lam: float) -> float:
    return model.cost_from_scores(X @ theta, theta, y, 0)


def _lowest(lams: list[float], marks: list[float]) -> float:
    return lams[np.argmin(marks)]


def _way(mark: Way = _loss, pick: Way = _lowest, rows: Way = lambda *split: split) -> Way:
    """Choose λ, with any of three parts done differently."""

    def choose(lams: list[float], *split: Array) -> Any:
        X, y, X_marked, y_marked = rows(*split)
        thetas = [_theta(tuple(map(tuple, X)), tuple(y), lam) for lam in lams]
        pairs = zip(thetas, lams, strict=True)
        return pick(lams, [mark(theta, X_marked, y_marked, lam) for theta, lam in pairs])

    return choose


def _error_rate(theta: Array, X: Array, y: Array, lam: float) -> float:
    return np.mean((X @ theta >= 0) != y)


CATALOGUE = one_step(
    _way(),
    Slip(
        "always_smallest",
        "You always choose the smallest λ. That happens when each model is marked on rows that it "
        "was fitted to, where less penalty always looks better. Fit on the training rows alone, "
        "and mark on the validation rows.",
        lambda lams, *split: min(lams),
    ),
    Slip(
        "always_largest",
        "You always choose the largest λ, whatever the validation rows say. Check which rows the "
        "loss is measured on, and that you take the lowest loss.",
        lambda lams, *split: max(lams),
    ),
    Slip(
        "always_first",
        "You always choose the first λ in the list. Either the function returns during the loop's "
        "first pass, or no later λ ever wins, as when `lam` is not passed to `cu.fit`.",
        lambda lams, *split: lams[0],
    ),
    Slip(
        "always_last",
        "You always choose the last λ in the list. Check that you return the best λ and not the "
        "loop's variable, and that the lowest loss so far is kept up to date.",
        lambda lams, *split: lams[-1],
    ),
    Slip(
        "validation_penalized",
        "The validation loss includes the penalty. The penalty steers the fit; a model is judged "
        "by its predictions alone, or each λ would be marked on a different scale.",
        _way(mark=lambda theta, X, y, lam: model.cost_from_scores(X @ theta, theta, y, lam)),
    ),
    Slip(
        "marked_by_accuracy",
        "The models are compared by how many rows they get right. That count moves in jumps and "
        "often ties; compare their validation loss.",
        _way(mark=_error_rate),
    ),
    Slip(
        "highest_loss",
        "You choose the λ with the highest validation loss. Lower is better.",
        _way(pick=lambda lams, marks: lams[np.argmax(marks)]),
    ),
    Slip(
        "lambda_skipped",
        "The first or the last λ in the list can never win. Check where the loop starts and stops.",
        _way(pick=lambda lams, marks: _lowest(lams[1:], marks[1:])),
        _way(pick=lambda lams, marks: _lowest(lams[:-1], marks[:-1])),
    ),
    Slip(
        "lambdas_reordered",
        "The losses and the λs are in different orders, so the best position picks the "
        "wrong λ. `lams` need not be sorted.",
        _way(pick=lambda lams, marks: _lowest(sorted(lams), marks)),
    ),
    Slip(
        "position_returned",
        "This is the position of the best λ in the list. Return the λ in that position.",
        _way(pick=lambda lams, marks: np.argmin(marks)),
    ),
    Slip(
        "loss_returned",
        "This is the validation loss. Return the λ that gave the lowest one.",
        _way(pick=lambda lams, marks: min(marks)),
        _way(pick=lambda lams, marks: marks),
    ),
    Slip(
        "validation_rows_fitted",
        "The models are fitted on the validation rows as well as the training rows. A model "
        "must be marked on rows that it has never seen.",
        _way(rows=lambda X, y, X_val, y_val: (np.r_[X, X_val], np.r_[y, y_val], X_val, y_val)),
    ),
    Slip(
        "sets_swapped",
        "The two sets have changed places: you fit on the validation rows and mark on the "
        "training rows.",
        _way(rows=lambda X, y, X_val, y_val: (X_val, y_val, X, y)),
    ),
)
