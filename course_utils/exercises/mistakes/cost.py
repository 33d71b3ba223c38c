"""Mistakes in the exercises of lesson 3."""

import numpy as np

from ...inputs import Array
from ..exercise import Trial
from ..samples import LABELLED
from .catalogue import Catalogue, Slip, Step, Symptom
from .stable import FROM_SCORE
from .steps import BROADCAST, MEAN, OTHER_BASE, SCORE, SIGMOID

# `one` is the loss that applies if y is 1, and `zero` the loss that applies if y is 0.
LOGS = Step(
    lambda h: (-np.log(h), -np.log(1 - h)),
    Slip(
        "log_base",
        OTHER_BASE,
        lambda h: (-np.log10(h), -np.log10(1 - h)),
        lambda h: (-np.log2(h), -np.log2(1 - h)),
    ),
    Slip(
        "logs_missing",
        "The logs are missing. It is the log that makes a confident wrong answer cost far more "
        "than a doubtful one.",
        lambda h: (-h, h - 1),
    ),
    Slip(
        "one_minus_log",
        "For y = 0 the subtraction from 1 is outside the log. The probability of a 0 is 1 − h, "
        "and the log is taken of all of that.",
        lambda h: (-np.log(h), np.log(h) - 1),
    ),
    Slip(
        "wrong_second_probability",
        "The two logs do not take h and 1 − h. Each label needs the log of its own probability: "
        "h for a 1, and what is left over for a 0.",
        lambda h: (-np.log(h), -np.log(h)),
        lambda h: (-np.log(1 - h), -np.log(1 - h)),
        lambda h: (-np.log(h), -np.log(1 + h)),
        lambda h: (-np.log(h), -np.log(2 - h)),
    ),
    Slip(
        "decisions_scored",
        "The loss is taken of predictions cut to 0 or 1. It needs the probability h itself, so "
        "that it changes smoothly as θ moves.",
        lambda h: (1.0 * (h < 0.5), 1.0 * (h >= 0.5)),
        lambda h: (-np.log(1e-15) * (h < 0.5), -np.log(1e-15) * (h >= 0.5)),
    ),
    Slip(
        "large_epsilon",
        "A number is added inside the logs that is large enough to change the cost. The logs "
        "are safe without it on these inputs.",
        lambda h: (-np.log(h + 0.01), -np.log(1.01 - h)),
        lambda h: (-np.log(h + 0.001), -np.log(1.001 - h)),
    ),
    Slip(
        "squared_error",
        "This is built on the squared or absolute error. Logistic regression uses the log "
        "loss, which keeps rising as the model grows sure of a wrong answer.",
        lambda h: ((1 - h) ** 2, h**2),
        lambda h: (1 - h, h),
        lambda h: ((1 - np.log(h / (1 - h))) ** 2, np.log(h / (1 - h)) ** 2),
    ),
)


def _table(one: Array, zero: Array, y: Array) -> Array:
    return np.outer(one, y) + np.outer(zero, 1 - y)


CHOICE = Step(
    lambda one, zero, y: y * one + (1 - y) * zero,
    Slip(
        "cost_sign",
        "The loss has the wrong sign. The log of a probability is negative, so each loss needs a "
        "minus to make it a cost.",
        lambda one, zero, y: -y * one - (1 - y) * zero,
    ),
    Slip(
        "one_term_sign",
        "One of the two terms has the wrong sign, so some examples lower the cost. The minus must "
        "reach both logs: look at your brackets.",
        lambda one, zero, y: y * one - (1 - y) * zero,
        lambda one, zero, y: (1 - y) * zero - y * one,
    ),
    Slip(
        "zeros_ignored",
        "The examples with y = 0 add nothing. The loss has a term for each label; without the "
        "second, a model that always says 1 would be perfect.",
        lambda one, zero, y: y * one,
    ),
    Slip(
        "ones_ignored",
        "The examples with y = 1 add nothing. The loss has a term for each label; without the "
        "first, a model that always says 0 would be perfect.",
        lambda one, zero, y: (1 - y) * zero,
    ),
    Slip(
        "losses_swapped",
        "Each label gets the other label's loss, so good predictions cost most. Either the two "
        "terms have changed places or the score has the wrong sign inside a power of e.",
        lambda one, zero, y: y * zero + (1 - y) * one,
    ),
    Slip(
        "loss_not_chosen",
        "The label does not switch the two terms on and off as it should. When y is 1 only the "
        "first may remain, and when y is 0 only the second. Check the factors y and (1 − y), and "
        "their brackets.",
        lambda one, zero, y: one + zero,
        lambda one, zero, y: y * one + zero,
        lambda one, zero, y: one + (1 - y) * zero,
        lambda one, zero, y: y * (one + zero),
        lambda one, zero, y: y * one + (1 + y) * zero,
        lambda one, zero, y: y * (one - zero) - 1,
        lambda one, zero, y: y * (one + zero) - 1,
    ),
    Slip(
        "classes_averaged_apart",
        "Each class is averaged by itself, so the rarer class counts for more than its share. "
        "Take one mean over all m examples.",
        lambda one, zero, y: y * one / y.mean() + (1 - y) * zero / (1 - y.mean()),
    ),
    Slip(
        "likelihood",
        "This is the likelihood, the product of the probabilities. The cost is minus its "
        "log, over m.",
        lambda one, zero, y: np.full(len(y), np.exp(-y @ one - (1 - y) @ zero)),
    ),
    Slip(
        "log_of_mean",
        "The log is taken after the mean. Each example's loss is its own log; average those.",
        lambda one, zero, y: np.full(len(y), -np.log(np.exp(-y * one - (1 - y) * zero).mean())),
    ),
    Slip(
        "one_term_averaged",
        "Only one of the two terms is divided by m. The factor in front, and its minus, "
        "must reach both: put brackets round their sum.",
        lambda one, zero, y: y * one + (1 - y) * zero * len(y),
        lambda one, zero, y: y * one * len(y) + (1 - y) * zero,
        lambda one, zero, y: y * one - (1 - y) * zero * len(y),
    ),
    Slip(
        "broadcast",
        BROADCAST,
        lambda one, zero, y: _table(one, zero, y).sum(axis=1),
        lambda one, zero, y: _table(one, zero, y).mean(axis=1),
    ),
)


def _fails_only_when_sure(trials: list[Trial], finite: bool) -> bool:
    """Right while every score is moderate, and `finite` says how it goes wrong after that."""
    failed = [trial for trial in trials if not trial.right]
    if any(abs(t.given["X"] @ t.given["theta"]).max() < 6 for t in failed):
        return False
    return finite == all(t.got is not None and np.isfinite(t.got).all() for t in failed)


CAPPED = Symptom(
    "loss_capped",
    "The cost is right for moderate scores, and finite but wrong for large ones. Clipping, adding "
    "a small number inside the log and replacing infinities all do this: they hide how wrong a "
    "confident mistake is. Its loss should keep growing in step with the score.",
    lambda trials: _fails_only_when_sure(trials, finite=True),
)
OVERFLOW = Symptom(
    "overflow",
    "The cost is right for moderate scores and breaks down at large ones. There h rounds to "
    "exactly 0 or 1, whose log may be infinite, and a power of e can overflow. Work from z, in a "
    "way that forms neither h nor a huge power.",
    lambda trials: _fails_only_when_sure(trials, finite=False),
)

CATALOGUES = {
    "cost": Catalogue(
        lambda score, sigmoid, logs, choice, mean, theta, X, y: mean(
            choice(*logs(sigmoid(score(theta, X))), y), X
        ),
        [
            SCORE.only(
                "intercept_dropped", "intercept_twice", "scores_wrong_axis", "score_not_reset"
            ),
            SIGMOID.only("sigmoid_missing", "sigmoid_twice"),
            LOGS,
            CHOICE,
            MEAN,
        ],
        [CAPPED],
    ),
    "stable_cost": Catalogue(
        lambda score, losses, choice, mean, theta, X, y: mean(
            choice(*losses(score(theta, X)), y), X
        ),
        [SCORE.only("intercept_dropped", "intercept_twice"), FROM_SCORE, CHOICE, MEAN],
        [CAPPED, OVERFLOW],
        ordinary=len(LABELLED),
    ),
}
