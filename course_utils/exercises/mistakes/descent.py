"""Mistakes in the gradient and in the step that follows it (lesson 4)."""

from typing import Any

import numpy as np

from ...inputs import Array
from ...model import cost
from .catalogue import Catalogue, Slip, Step, Symptom, Way
from .steps import BROADCAST, MEAN, SCORE, SIGMOID

ERROR = Step(
    lambda h, y: h - y,
    Slip(
        "gradient_sign",
        "The mean over the examples has the wrong sign, as it does if the error is y − h. The "
        "gradient points uphill: a prediction that is too high is a positive error.",
        lambda h, y: y - h,
    ),
    Slip(
        "labels_not_subtracted",
        "The labels are not subtracted from h. The error is the gap between the prediction and "
        "the label, and is 0 when they agree.",
        lambda h, y: h,
        lambda h, y: h + y,
    ),
    Slip(
        "hard_predictions",
        "The errors use predictions of 0 or 1. The gradient needs the probability h itself, so "
        "that a near miss counts for less than a bad one.",
        lambda h, y: (h >= 0.5) - y,
    ),
    Slip(
        "sigmoid_slope_kept",
        "The errors are multiplied by h(1 − h), as in the gradient of the squared error. With "
        "the log loss that factor cancels.",
        lambda h, y: (h - y) * h * (1 - h),
    ),
    Slip(
        "error_sign_lost",
        "The errors are squared or made positive. Their signs are what tells θ which way to go.",
        lambda h, y: (h - y) ** 2,
        lambda h, y: abs(h - y),
    ),
    Slip(
        "label_inside_sigmoid",
        "y is subtracted inside the sigmoid. Close its bracket first: the error is a probability "
        "minus a label.",
        lambda h, y: h / (h + (1 - h) * np.exp(y)),
    ),
    Slip(
        "errors_truncated",
        "h counts as 0 in every error. Storing it as a whole number does this: an array made like "
        "`y` holds integers, and drops the fraction.",
        lambda h, y: -y,
    ),
    Slip(
        "broadcast",
        BROADCAST,
        lambda h, y: h - y.mean(),
        lambda h, y: h.mean() - y,
        lambda h, y: len(y) * h - y.sum(),
        lambda h, y: h.sum() - len(y) * y,
        lambda h, y: np.full(len(y), (h - y).sum()),
        lambda h, y: np.full(len(y), (h - y).mean()),
    ),
)
SHARES = Step(
    lambda errors, X: errors[:, None] * X,
    Slip(
        "features_missing",
        "The errors are not multiplied by the features. θⱼ acts on the score through xⱼ, so its "
        "slope weighs each example's error by that example's xⱼ.",
        lambda errors, X: errors[:, None] * np.ones_like(X),
        lambda errors, X: errors,
    ),
    Slip(
        "slopes_added_together",
        "The slopes of different parameters are added together. Each parameter keeps its own sum, "
        "which runs over the examples only: check the axis, or where a total goes back to 0.",
        lambda errors, X: errors * X.sum(axis=1),
        lambda errors, X: errors[:, None] * X.cumsum(axis=1),
        lambda errors, X: errors[:, None] * X.sum(axis=1, keepdims=True) * np.ones_like(X),
    ),
)
GRADIENT_STEPS = [
    SCORE.only("intercept_dropped", "intercept_twice", "scores_wrong_axis", "score_not_reset"),
    SIGMOID.without("denominator_sign"),
    ERROR,
    SHARES,
    MEAN.plus(
        Slip(
            "divided_for_each_parameter",
            "The whole array is divided by m once for each parameter, so the early slopes "
            "fade away. Divide once, after both loops.",
            lambda terms, X: terms.sum(axis=0) / len(X) ** np.arange(X.shape[1], 0, -1),
        ),
        Slip(
            "shares_wrong_axis",
            "The products of errors and features are added along each row, which gives a number "
            "for each example. The sum must run over the examples, and leave one for each "
            "parameter.",
            lambda terms, X: terms.sum(axis=1) / len(X),
            lambda terms, X: terms.mean(axis=1),
            lambda terms, X: terms.sum(axis=1),
        ),
    ),
]


def gradient(
    score: Way, sigmoid: Way, error: Way, shares: Way, mean: Way, theta: Array, X: Array, y: Array
) -> Array:
    return mean(shares(error(sigmoid(score(theta, X)), y), X), X)


def _one_by_one(theta: Array, alpha: float, slopes_at: Way) -> Array:
    theta = theta.copy()
    for j in range(len(theta)):
        theta[j] -= alpha * slopes_at(theta)[j]
    return theta


def _twice(theta: Array, alpha: float, slopes_at: Way) -> Array:
    theta = theta - alpha * slopes_at(theta)
    return theta - alpha * slopes_at(theta)


UPHILL = (
    "The step goes uphill, so the cost would rise. The gradient points the way the cost grows, "
    "and θ must move against it. Check the sign of the update, and of the gradient itself."
)
UPDATE = Step(
    lambda theta, alpha, slopes_at: theta - alpha * slopes_at(theta),
    Slip("uphill", UPHILL, lambda theta, alpha, slopes_at: theta + alpha * slopes_at(theta)),
    Slip(
        "alpha_missing",
        "The gradient is not multiplied by `alpha`, so the learning rate has no say in the length "
        "of the step.",
        lambda theta, alpha, slopes_at: theta - slopes_at(theta),
    ),
    Slip(
        "alpha_misplaced",
        "`alpha` is in the wrong place. It multiplies the gradient, once, and nothing else.",
        lambda theta, alpha, slopes_at: alpha * (theta - slopes_at(theta)),
        lambda theta, alpha, slopes_at: (theta - alpha) * slopes_at(theta),
        lambda theta, alpha, slopes_at: alpha * theta - slopes_at(theta),
        lambda theta, alpha, slopes_at: theta - slopes_at(theta) / alpha,
        lambda theta, alpha, slopes_at: theta - alpha - slopes_at(theta),
        lambda theta, alpha, slopes_at: theta - alpha**2 * slopes_at(theta),
    ),
    Slip(
        "step_not_theta",
        "This is the step or the gradient alone. Return the place where the step ends: the old θ, "
        "moved.",
        lambda theta, alpha, slopes_at: -alpha * slopes_at(theta),
        lambda theta, alpha, slopes_at: alpha * slopes_at(theta),
        lambda theta, alpha, slopes_at: slopes_at(theta),
    ),
    Slip(
        "not_simultaneous",
        "The parameters are updated one after another, so later slopes are taken at a θ that has "
        "already moved. Work out every slope at the old θ, then move them all at once.",
        _one_by_one,
    ),
    Slip("two_steps", "This takes two steps. One is wanted.", _twice),
    Slip(
        "intercept_not_updated",
        "θ₀ does not move. It has a slope like every other parameter, and Python counts from 0.",
        lambda theta, alpha, slopes_at: np.r_[theta[0], (theta - alpha * slopes_at(theta))[1:]],
    ),
    Slip(
        "only_intercept_updated",
        "Only θ₀ moves. A `return` inside a loop can do this: it ends the function on the first "
        "pass.",
        lambda theta, alpha, slopes_at: np.r_[(theta - alpha * slopes_at(theta))[0], theta[1:]],
    ),
)


def _descent_step(update: Way, *rest: Any) -> Array:
    *ways, theta, X, y, alpha = rest
    return update(theta, alpha, lambda point: gradient(*ways, point, X, y))  # type: ignore[call-arg]


COST_FOR_GRADIENT = Symptom(
    "cost_for_gradient",
    "The step is made from the cost, so every parameter moves by the same amount. The cost says "
    "how high you are; it is the gradient that says which way is down.",
    lambda trials: all(
        trial.gave(theta - alpha * cost(theta, X, y))
        for trial in trials
        for theta, X, y, alpha in [trial.given.values()]
    ),
)

STEP_FOR_GRADIENT = Symptom(
    "step_for_gradient",
    "This is θ after a step of descent. Return the slopes themselves; the step comes later.",
    lambda trials: any(
        all(t.gave(t.given["theta"] - alpha * t.expected) for t in trials)
        for alpha in (1, 0.1, 0.01)
    ),
)

CATALOGUES = {
    "gradient": Catalogue(gradient, GRADIENT_STEPS, [STEP_FOR_GRADIENT]),
    "descent_step": Catalogue(
        _descent_step,
        [
            UPDATE,
            SCORE.only(),
            SIGMOID.only("sigmoid_missing", "exponent_sign", "sigmoid_twice"),
            ERROR.only("hard_predictions", "labels_not_subtracted", "broadcast"),
            SHARES,
            MEAN.without("examples_not_added", "too_few_examples", "divided_in_loop", "times_m"),
        ],
        [COST_FOR_GRADIENT],
    ),
}
