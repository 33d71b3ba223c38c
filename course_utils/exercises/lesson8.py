"""Exercises of lesson 8: judging a classifier."""

import numpy as np

from .exercise import Case, Exercise


def precision_recall(y: np.ndarray, predicted: np.ndarray) -> tuple[float, float]:
    true_positives = np.sum((predicted == 1) & (y == 1))
    precision = true_positives / np.sum(predicted == 1)
    recall = true_positives / np.sum(y == 1)
    return precision, recall


def cheapest_threshold(false_alarm_price: float, miss_price: float) -> float:
    # Saying 1 costs (1 - h) * false_alarm_price on average, and saying 0 costs h * miss_price.
    return false_alarm_price / (false_alarm_price + miss_price)


def odds_ratio(weight: float, change: float) -> float:
    # The log-odds rise by weight * change, so the odds are multiplied by e to that power.
    return np.exp(weight * change)


def _confusion(hits: int, false_alarms: int, misses: int, rejections: int) -> Case:
    counts = [hits, false_alarms, misses, rejections]
    order = np.random.default_rng(hits).permutation(sum(counts))
    return Case(np.repeat([1, 0, 1, 0], counts)[order], np.repeat([1, 1, 0, 0], counts)[order])


EXERCISES = [
    Exercise(
        precision_recall,
        "two numbers: the precision, then the recall",
        (
            "Both have the same numerator: the examples that are 1 and were called 1. Precision "
            "divides by all that were called 1, and recall by all that really are 1.",
            "`(predicted == 1) & (y == 1)` marks the true positives; keep the brackets, and use "
            "`&` and not `and`. `np.sum` counts the True values in an array.",
        ),
        [_confusion(2, 1, 3, 4), _confusion(7, 6, 2, 16), _confusion(11, 3, 8, 5)],
    ),
    Exercise(
        cheapest_threshold,
        "one probability, above which it is cheaper on average to say 1",
        (
            "Suppose that y is 1 with probability h. What do you pay on average if you say 1? And "
            "if you say 0? The threshold is the h at which the two are equal.",
            "Saying 1 is wrong with probability 1 − h, and saying 0 with probability h. Solve "
            "(1 − h) × false_alarm_price = h × miss_price for h.",
        ),
        [Case(2, 9), Case(7.5, 3.0), Case(4, 5), Case(0.3, 50.0)],
    ),
    Exercise(
        odds_ratio,
        "one number, the factor by which the odds are multiplied",
        (
            "The score is the log of the odds. By how much does the score move when the feature "
            "rises by `change`?",
            "The score moves by the weight times the change. Adding to a logarithm multiplies the "
            "number itself, and `np.exp` tells you by how much.",
        ),
        [Case(0.7, 3.0), Case(-1.2, 0.5), Case(0.25, -2.0), Case(0.04, 10)],
    ),
]
