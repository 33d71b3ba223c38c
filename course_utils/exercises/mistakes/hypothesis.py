"""Mistakes in the exercises of lesson 1."""

from functools import partial

import numpy as np

from ...inputs import Array
from ...model import logistic
from .catalogue import Catalogue, Slip, Step, Symptom
from .steps import OTHER_BASE, SCORE, SIGMOID


def _with_base(base: float, z: Array) -> Array:
    return logistic(z * np.log(base))


CURVE = SIGMOID.plus(
    Slip(
        "one_missing",
        "The result is a bare power of e, which has no upper limit. It is the 1 added in the "
        "denominator that keeps the sigmoid below 1.",
        np.exp,
        lambda z: np.exp(-z),
    ),
    Slip(
        "one_in_exponent",
        "The 1 has slipped into the exponent. Take the power of e first, and add 1 to the result.",
        lambda z: np.exp(z - 1),
    ),
    Slip(
        "product_for_power",
        "The denominator has z as a factor where it should be an exponent. `*` multiplies; "
        "`np.exp` or `**` gives a power.",
        lambda z: 1 / (1 - np.e * z),
        lambda z: 1 / (1 + np.e * z),
        lambda z: 1 / (1 + z / np.e),
    ),
    Slip(
        "fraction_brackets",
        "The result is twice a power of e. `a / 1 + a` divides by the 1 alone; the whole "
        "denominator needs brackets.",
        lambda z: 2 * np.exp(z),
        lambda z: 2 * np.exp(-z),
    ),
    Slip(
        "softmax",
        "The results are scaled to add up to 1, which is softmax. The sigmoid treats each score "
        "by itself, whatever the others are.",
        lambda z: np.exp(z) / np.sum(np.exp(z)),
    ),
    Slip(
        "forms_mixed",
        "The numerator does not go with the denominator. The sigmoid has two forms, one with e⁻ᶻ "
        "and one with eᶻ, and you have half of each.",
        lambda z: np.exp(z) * logistic(z),
        lambda z: np.exp(-z) * logistic(-z),
    ),
    Slip(
        "wrong_base",
        "The power's base is not quite e, or not e at all. `np.exp` uses e to full precision.",
        *(partial(_with_base, base) for base in [2, 10, 2.7, 2.71, 2.72, 2.718, 2.7182, 2.7183]),
    ),
    Slip(
        "sign_of_z_lost",
        "z and −z get the same result, so the sign of the score is lost. The sigmoid is below 0.5 "
        "for negative scores and above it for positive ones.",
        lambda z: logistic(abs(z)),
        lambda z: logistic(-abs(z)),
    ),
    Slip(
        "score_altered",
        "The score is changed before the sigmoid sees it: cut to a whole number, squared, "
        "or raised to 0 when negative. Use it as it comes.",
        lambda z: logistic(np.trunc(z)),
        lambda z: logistic(np.maximum(z, 0)),
        lambda z: logistic(z**2),
    ),
    Slip(
        "tanh",
        "This is the S-curve of tanh, which is steeper than the sigmoid and, unless it is "
        "rescaled, runs from −1 to 1.",
        np.tanh,
        lambda z: logistic(2 * z),
    ),
    Slip(
        "labels_not_probabilities",
        "The results are cut to 0 or 1. This function gives the probability itself; making a "
        "decision from it comes later.",
        lambda z: z >= 0,
        lambda z: z > 0,
    ),
)

ODDS = Step(
    lambda p: p / (1 - p),
    Slip(
        "odds_inverted",
        "The sign is reversed, as it is for the odds against. The odds in favour have p on top, "
        "so a probability above 0.5 has positive log-odds.",
        lambda p: (1 - p) / p,
    ),
    Slip(
        "probability_for_odds",
        "A probability stands where the odds belong. Odds compare two probabilities: that the "
        "event happens and that it does not.",
        lambda p: p,
        lambda p: 1 - p,
        lambda p: 1 / (1 - p),
    ),
    Slip(
        "odds_denominator",
        "The odds have the wrong denominator. It should be the probability that the event does "
        "not happen, and the two probabilities add up to 1.",
        lambda p: p / (1 + p),
    ),
    Slip(
        "odds_multiplied",
        "p and 1 − p are multiplied, or their logs are added. Odds are a ratio, and the log of a "
        "ratio is a difference of logs.",
        lambda p: p * (1 - p),
    ),
)
LOG = Step(
    lambda odds, p: np.log(odds),
    Slip(
        "log_missing",
        "The log is never taken. Odds run from 0 upwards; their log runs over all numbers, as a "
        "score does.",
        lambda odds, p: odds,
    ),
    Slip("log_base", OTHER_BASE, lambda odds, p: np.log10(odds), lambda odds, p: np.log2(odds)),
    Slip(
        "log_brackets",
        "Only the 1 ends up in the denominator, and p is subtracted afterwards. Put brackets "
        "round 1 − p, and round the whole ratio.",
        lambda odds, p: np.log(p) - p,
    ),
    Slip(
        "log_before_dividing",
        "The log is taken before the division. Form the whole ratio first: the log of a ratio is "
        "not a ratio of logs.",
        lambda odds, p: np.log(p) / np.log(1 - p),
        lambda odds, p: np.log(p) / (1 - p),
    ),
    Slip(
        "not_inverted",
        "This applies the sigmoid or a power of e, which lead away from a score. The log-odds go "
        "the other way, from a probability back to its score.",
        lambda odds, p: logistic(p),
        lambda odds, p: np.exp(odds),
    ),
)
ODDS_BRACKETS = Symptom(
    "log_of_zero",
    "Every result is −inf, which is the log of 0. Look at the brackets: `p / 1 - p` divides by "
    "the 1 alone, and leaves p − p.",
    lambda trials: all(t.got is not None and np.isneginf(t.got).all() for t in trials),
)
CLIPPED = Symptom(
    "extremes_clipped",
    "The results are right near the middle and wrong towards the ends, as when the input or the "
    "result is clipped or padded. The plain formula is safe on these inputs.",
    lambda trials: (
        all(t.got is not None and t.got.shape == t.expected.shape for t in trials)
        and all(np.allclose(t.got, t.expected, atol=1e-4) for t in trials[:-1])
        and np.isfinite(trials[-1].got).all()
        and not trials[-1].right
    ),
)

CATALOGUES = {
    "sigmoid": Catalogue(lambda curve, z: curve(z), [CURVE], [CLIPPED]),
    "hypothesis": Catalogue(
        lambda score, curve, theta, X: curve(score(theta, X)),
        [SCORE, CURVE],
        [
            Symptom(
                "sigmoid_too_early",
                "The sigmoid is applied before the score is complete. First make one score "
                "for each row, and only then turn it into a probability.",
                lambda trials: any(
                    all(t.gave(early(*t.given.values())) for t in trials)
                    for early in [
                        lambda theta, X: logistic(X) @ theta,
                        lambda theta, X: X @ logistic(theta),
                        lambda theta, X: logistic(X[:, 1:] @ theta[1:]) + theta[0],
                        lambda theta, X: logistic(X * theta).sum(axis=1),
                    ]
                ),
            )
        ],
    ),
    "log_odds": Catalogue(
        lambda odds, log, p: log(odds(np.asarray(p)), p), [ODDS, LOG], [ODDS_BRACKETS, CLIPPED]
    ),
}
