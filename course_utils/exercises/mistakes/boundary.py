"""Mistakes in predicting and in the boundary's line (lesson 2)."""

import numpy as np

from ...inputs import Array
from ...model import logistic
from ..exercise import Trial
from .catalogue import Catalogue, Slip, Step, Symptom, Way
from .steps import SCORE

CUT = Step(
    lambda z: z >= 0,
    Slip(
        "tie",
        "A score of exactly 0, where h is 0.5, must give 1, and you give 0. `>` leaves the tie "
        "out, and so does rounding, since NumPy and Python round 0.5 down to 0.",
        lambda z: z > 0,
    ),
    Slip(
        "score_cut_at_half",
        "The score z is cut at 0.5. That threshold belongs to the probability h. Which score does "
        "the sigmoid turn into 0.5?",
        lambda z: z >= 0.5,
        lambda z: z > 0.5,
    ),
    Slip(
        "classes_reversed",
        "The classes are the wrong way round: high scores get 0 and low scores get 1. Check the "
        "direction of the comparison, and the sign inside the sigmoid if you use one.",
        lambda z: z < 0,
        lambda z: z <= 0,
    ),
    Slip(
        "always_one",
        "Every prediction is 1. That happens when the probability h is compared with 0, or goes "
        "through the sigmoid a second time. The cut at 0 is for z, and the cut at 0.5 is for h.",
        lambda z: np.ones_like(z),
    ),
    Slip(
        "not_cut",
        "These are probabilities or scores, with no decision made. Compare each one with its "
        "threshold to get a 0 or a 1.",
        logistic,
        lambda z: z,
        np.round,
    ),
    Slip(
        "equality_test",
        "Only a score of exactly 0 gives 1. Everything above the threshold is a 1 as well.",
        lambda z: z == 0,
    ),
    Slip(
        "zeros_left_out",
        "Only the 1s are collected. A row below the threshold needs its 0, so add an `else`.",
        lambda z: np.ones(np.sum(z >= 0)),
    ),
    Slip(
        "minus_one",
        "Negative scores get −1. In this course the two classes are 0 and 1, and a score of "
        "exactly 0 counts as 1.",
        np.sign,
        lambda z: np.where(z >= 0, 1, -1),
    ),
    Slip(
        "positions_not_labels",
        "These are the positions of the rows that get a 1. `np.where` with one argument gives "
        "positions; what is wanted is a 0 or a 1 for every row.",
        lambda z: np.flatnonzero(z >= 0),
    ),
)


def _cut_elsewhere(trials: list[Trial]) -> bool:
    """Whether one threshold on the score, necessarily not 0, gives all the predictions."""
    if any(t.got is None or t.got.shape != t.expected.shape for t in trials):
        return False
    z = np.concatenate([t.given["X"] @ t.given["theta"] for t in trials])
    said = np.concatenate([t.got for t in trials])
    return set(said) == {0, 1} and z[said == 0].max() < z[said == 1].min()


ROLES = Step(
    lambda theta: theta,
    Slip(
        "solved_for_x1",
        "θ₁ and θ₂ have changed places, which solves the equation for x₁. `theta[1]` multiplies "
        "x₁ and `theta[2]` multiplies x₂.",
        lambda theta: theta[[0, 2, 1]],
    ),
    Slip(
        "first_weight_missing",
        "θ₁ is missing: x₁ appears without its weight.",
        lambda theta: np.array([theta[0], 1, theta[2]]),
    ),
    Slip(
        "intercept_misplaced",
        "The intercept is taken from the wrong place. It is `theta[0]`, and the weights of x₁ and "
        "x₂ follow it in that order.",
        lambda theta: theta[[1, 0, 2]],
        lambda theta: theta[[2, 0, 1]],
        lambda theta: theta[[2, 1, 0]],
    ),
)
# The numerator is returned as its two terms, since a division may reach only one of them.
MOVED = Step(
    lambda constant, sloped: (-constant, -sloped),
    Slip(
        "signs_not_changed",
        "Every x₂ has the wrong sign. Terms change sign when they cross the equals sign.",
        lambda constant, sloped: (constant, sloped),
    ),
    Slip(
        "one_sign_changed",
        "One of θ₀ and θ₁x₁ has the wrong sign. Both cross the equals sign, so the minus must "
        "reach both: look at your brackets.",
        lambda constant, sloped: (-constant, sloped),
        lambda constant, sloped: (constant, -sloped),
    ),
    Slip(
        "line_through_origin",
        "θ₀ is missing, so your line always passes through the origin.",
        lambda constant, sloped: (0, -sloped),
    ),
    Slip(
        "boundary_at_half",
        "This is the line where the score is 0.5. On the boundary it is the probability that is "
        "0.5, and the score is 0.",
        lambda constant, sloped: (0.5 - constant, -sloped),
    ),
)
DIVIDED = Step(
    lambda constant, sloped, theta: (constant + sloped) / theta[2],
    Slip(
        "not_divided",
        "This is θ₂x₂, and not yet x₂. One step of the algebra is left.",
        lambda constant, sloped, theta: constant + sloped,
    ),
    Slip(
        "partly_divided",
        "Only one of the two terms is divided by θ₂. Python divides before it adds, so the whole "
        "sum needs brackets.",
        lambda constant, sloped, theta: constant + sloped / theta[2],
        lambda constant, sloped, theta: constant / theta[2] + sloped,
    ),
    Slip(
        "wrong_divisor",
        "θ₂ multiplies x₂ in the equation, so x₂ is freed by dividing by θ₂. You multiply by it, "
        "or have the fraction upside down, or divide by another parameter.",
        lambda constant, sloped, theta: (constant + sloped) * theta[2],
        lambda constant, sloped, theta: theta[2] / (constant + sloped),
        lambda constant, sloped, theta: (constant + sloped) / theta[1],
        lambda constant, sloped, theta: (constant + sloped) / theta[0],
    ),
)


def _line(roles: Way, moved: Way, divided: Way, theta: Array, x1: Array) -> Array:
    theta = roles(theta)
    return divided(*moved(theta[0], theta[1] * x1), theta)


CATALOGUES = {
    "predict": Catalogue(
        lambda score, cut, theta, X: cut(score(theta, X)),
        [SCORE.without("score_averaged"), CUT],
        [
            Symptom(
                "always_zero",
                "Every prediction is 0. That happens when h, which is always below 1, is turned "
                "into a whole number or compared with 1, and when the 1s are never stored.",
                lambda trials: all(t.gave(0 * t.expected) for t in trials),
            ),
            Symptom(
                "not_all_cut",
                "Some results are neither 0 nor 1. Every row needs a decision, on both sides of "
                "the threshold and exactly on it.",
                lambda trials: any(t.got is not None and (t.got % 1 > 0).any() for t in trials),
            ),
            Symptom(
                "wrong_threshold",
                "The predictions change from 0 to 1 at the wrong place. The change belongs where "
                "h is 0.5, which is where the score is 0.",
                _cut_elsewhere,
            ),
        ],
    ),
    "boundary_x2": Catalogue(_line, [ROLES, MOVED, DIVIDED]),
}
