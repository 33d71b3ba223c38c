"""Mistakes in the exercises of lesson 8."""

from typing import NamedTuple

import numpy as np

from ...model import logistic
from .catalogue import Catalogue, Slip, Step, Way, one_step


class Counts(NamedTuple):
    hits: int
    false_alarms: int
    misses: int
    rejections: int


COUNTS = Step(
    Counts,
    Slip(
        "precision_recall_swapped",
        "Precision and recall have changed places, or false alarms and misses have. Precision "
        "comes first and is about the examples that were called 1; recall is about those that "
        "really are 1.",
        lambda hits, alarms, misses, rejections: Counts(hits, misses, alarms, rejections),
    ),
    Slip(
        "wrong_positive_class",
        "These are the figures for class 0. Precision and recall are about the class labelled 1.",
        lambda hits, alarms, misses, rejections: Counts(rejections, misses, alarms, hits),
    ),
    Slip(
        "mask_length",
        "Every example is counted as a true positive. `len` of an array of True and False "
        "counts both; `np.sum` counts the True ones.",
        lambda hits, alarms, misses, rejections: Counts(
            hits + alarms + misses + rejections, -misses - rejections, -alarms - rejections, 0
        ),
    ),
    Slip(
        "rejections_counted",
        "Every correct answer is counted as a true positive, the correct 0s included. A true "
        "positive is 1 and was called 1.",
        lambda hits, alarms, misses, rejections: Counts(
            hits + rejections, alarms, misses, rejections
        ),
        lambda hits, alarms, misses, rejections: Counts(
            hits + rejections, alarms - rejections, misses - rejections, rejections
        ),
    ),
)


def _ratio(name: str, errors: str, among: str) -> Step:
    """Hits over hits and errors, where `errors` names the count that this ratio is about."""
    return Step(
        lambda c: c.hits / (c.hits + getattr(c, errors)),
        Slip(
            f"{name}_denominator",
            f"The {name} has the wrong denominator. It should count all the examples that {among}, "
            "whether the prediction was right or wrong, and no others.",
            lambda c: c.hits / sum(c),
            lambda c: c.hits / getattr(c, errors),
            lambda c: c.hits / (c.hits + c.rejections),
            lambda c: c.hits / (c.hits + c.false_alarms + c.misses),
            lambda c: c.hits / (c.hits + c.false_alarms + c.misses - getattr(c, errors)),
        ),
        Slip(
            f"{name}_upside_down",
            f"The {name}'s fraction is upside down. The true positives go on top.",
            lambda c: 1 + getattr(c, errors) / c.hits,
        ),
        Slip(
            f"{name}_brackets",
            f"The {name}'s denominator lacks its brackets, so the true positives are divided by "
            "themselves and the errors are added afterwards.",
            lambda c: 1 + getattr(c, errors),
        ),
        Slip(
            f"{name}_another_measure",
            f"In place of the {name} you have another measure: the accuracy, or a rate of errors "
            f"or of true negatives. The {name} is the share of true positives among the examples "
            f"that {among}.",
            lambda c: (c.hits + c.rejections) / sum(c),
            lambda c: getattr(c, errors) / (c.hits + getattr(c, errors)),
            lambda c: c.rejections / (c.rejections + c.false_alarms),
            lambda c: c.rejections / (c.rejections + c.misses),
            lambda c: c.false_alarms / (c.rejections + c.false_alarms),
        ),
    )


def _precision_recall(
    counts: Way, precision: Way, recall: Way, y: np.ndarray, predicted: np.ndarray
) -> tuple[float, float]:
    table = counts(*np.bincount(2 * predicted + y, minlength=4)[::-1])
    return precision(table), recall(table)


THRESHOLD = one_step(
    lambda alarm, miss: alarm / (alarm + miss),
    Slip(
        "prices_swapped",
        "The two prices have changed places. The dearer a miss is, the readier you should be to "
        "say 1, so the threshold must fall.",
        lambda alarm, miss: miss / (alarm + miss),
    ),
    Slip(
        "odds_not_probability",
        "This is a ratio of the two prices, which is a threshold on odds and can exceed 1. The "
        "threshold on h is a probability: with equal prices it must be 0.5.",
        lambda alarm, miss: alarm / miss,
        lambda alarm, miss: miss / alarm,
    ),
    Slip(
        "threshold_on_score",
        "This is a threshold on the score z, the log of a ratio of prices. What is wanted is the "
        "threshold on the probability h.",
        lambda alarm, miss: np.log(alarm / miss),
        lambda alarm, miss: np.log(miss / alarm),
    ),
    Slip(
        "false_alarm_price_fixed",
        "A false alarm is always priced at 1. Both prices belong in the formula.",
        lambda alarm, miss: 1 / (1 + miss),
    ),
    Slip(
        "prices_subtracted",
        "One price is subtracted from the other. Check the signs as you gather the terms in h: "
        "with equal prices the threshold must be 0.5.",
        lambda alarm, miss: np.divide(alarm, alarm - miss),
        lambda alarm, miss: np.divide(alarm, miss - alarm),
        lambda alarm, miss: (miss - alarm) / (alarm + miss),
    ),
    Slip(
        "price_brackets",
        "The denominator lacks its brackets, so one price is divided first and the other is added "
        "afterwards.",
        lambda alarm, miss: 1 + miss,
        lambda alarm, miss: 1 + alarm,
        lambda alarm, miss: alarm / miss + alarm,
    ),
)

SHIFT = Step(
    lambda weight, change: weight * change,
    Slip(
        "change_ignored",
        "`change` is not used, so this holds only for a rise of one unit.",
        lambda weight, change: weight,
    ),
    Slip(
        "ratio_inverted",
        "The ratio is upside down. A positive weight and a rise in the feature raise the odds, so "
        "there is no minus in the exponent.",
        lambda weight, change: -weight * change,
    ),
    Slip(
        "change_not_multiplied",
        "The weight and the change are added or divided. The weight is how far the score moves "
        "for each unit, so the two multiply.",
        lambda weight, change: weight + change,
        lambda weight, change: weight / change,
    ),
)
FACTOR = Step(
    lambda shift, weight, change: np.exp(shift),
    Slip(
        "still_log_odds",
        "This is a change in the log-odds. Undo the log to get the factor on the odds.",
        lambda shift, weight, change: shift,
    ),
    Slip(
        "change_outside_exponent",
        "`change` is outside the exponent. Each unit multiplies the odds again, so two units give "
        "the square of the factor and not twice the factor.",
        lambda shift, weight, change: np.exp(weight) * change,
        lambda shift, weight, change: np.exp(weight) + change,
    ),
    Slip(
        "probability_not_ratio",
        "This is the sigmoid of the change, a number below 1. A factor on the odds can be any "
        "positive number, and is 1 when nothing changes.",
        lambda shift, weight, change: logistic(shift),
    ),
    Slip(
        "growth_not_factor",
        "This is how much the odds grow, as a share or a percentage. The odds ratio is the factor "
        "itself, which is 1 when nothing changes.",
        lambda shift, weight, change: np.expm1(shift),
        lambda shift, weight, change: 100 * np.expm1(shift),
    ),
    Slip(
        "power_base",
        "The power's base is 10 or 2. The score is a natural log, so a power of e undoes it.",
        lambda shift, weight, change: 10.0**shift,
        lambda shift, weight, change: 2.0**shift,
    ),
)

CATALOGUES = {
    "precision_recall": Catalogue(
        _precision_recall,
        [
            COUNTS,
            _ratio("precision", "false_alarms", "were called 1"),
            _ratio("recall", "misses", "really are 1"),
        ],
    ),
    "cheapest_threshold": THRESHOLD,
    "odds_ratio": Catalogue(
        lambda shift, factor, weight, change: factor(shift(weight, change), weight, change),
        [SHIFT, FACTOR],
    ),
}
