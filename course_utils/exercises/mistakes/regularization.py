"""Mistakes in the penalized cost and gradient (lesson 6)."""

from typing import Any

import numpy as np

from ...inputs import Array
from .catalogue import Catalogue, Slip, Symptom, Way
from .cost import CHOICE, LOGS
from .descent import ERROR
from .penalty import BARE_LAMBDA, JOIN, NO_HALF, PENALIZED, PULL, SIZE, SLOPE_FACTORS, factor
from .steps import MEAN, SCORE, SIGMOID

INTERCEPT_SLOPE = Slip(
    "intercept_slope_lost",
    "θ₀'s slope is lost altogether. It is spared the penalty, but keeps its ordinary slope.",
    lambda plain, penalty: np.append(0, (plain + penalty)[1:]),
    lambda plain, penalty: (plain + penalty)[1:],
)
OVERWRITTEN = Slip(
    "slopes_overwritten",
    "The penalty replaces the weights' ordinary slopes. It must be added to them: `+=`, not `=`.",
    lambda plain, penalty: np.append(plain[0], penalty[1:]),
)
MISALIGNED = Slip(
    "penalty_misaligned",
    "The penalty's slopes are added one place out of line. θⱼ's penalty belongs to slope j, "
    "so use the same slice on both sides.",
    lambda theta: np.append(theta[1:], 0),
    lambda theta: np.append(0, theta[:-1]),
)
SHARED = [
    SCORE.only("intercept_dropped"),
    SIGMOID.only("sigmoid_missing"),
    MEAN.only("sum_not_mean", "mean_halved", "divided_twice", "first_example_skipped"),
]


def _cost(score: Way, sigmoid: Way, mean: Way, penalized: Way, *rest: Any) -> Array:
    logs, choice, size, strength, join, theta, X, y, lam = rest
    plain = mean(choice(*logs(sigmoid(score(theta, X))), y), X)
    return join(plain, strength(lam, len(y), len(theta) - 1) * size(penalized(theta)))


def _gradient(score: Way, sigmoid: Way, mean: Way, penalized: Way, *rest: Any) -> Array:
    error, pull, strength, join, theta, X, y, lam = rest
    plain = mean(error(sigmoid(score(theta, X)), y)[:, None] * X, X)
    return join(plain, strength(lam, len(y), len(theta) - 1) * pull(penalized(theta)))


IN_THE_PENALTY = Symptom(
    "penalty_wrong",
    "The result is right when λ is 0 and wrong otherwise, so the fault is in the penalty. Check "
    "which parameters it covers, what it does to each, and its factor.",
    lambda trials: all(t.got is not None and t.right == (t.given["lam"] == 0) for t in trials),
)

CATALOGUES = {
    "regularized_cost": Catalogue(
        _cost,
        [
            *SHARED,
            PENALIZED,
            LOGS.only("log_base"),
            CHOICE.without("loss_not_chosen", "one_term_averaged", "ones_ignored"),
            SIZE,
            factor(2, NO_HALF, BARE_LAMBDA),
            JOIN,
        ],
        [IN_THE_PENALTY],
    ),
    "regularized_gradient": Catalogue(
        _gradient,
        [
            *SHARED,
            PENALIZED.plus(MISALIGNED),
            ERROR.only("gradient_sign", "hard_predictions"),
            PULL,
            factor(1, *SLOPE_FACTORS),
            JOIN.plus(INTERCEPT_SLOPE, OVERWRITTEN),
        ],
        [IN_THE_PENALTY],
    ),
}
