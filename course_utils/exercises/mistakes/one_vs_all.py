"""Mistakes in the exercises of lesson 7."""

import numpy as np

from ...inputs import Array
from ...model import logistic
from ...solver import fit
from ..exercise import Trial, close
from .catalogue import Catalogue, Slip, Step, Symptom, one_step


def _train(X: Array, labels: np.ndarray, lam: float) -> Array:
    return np.array([fit(X, labels == label, lam).theta for label in np.unique(labels)])


def _rows_reordered(trials: list[Trial]) -> bool:
    return all(
        t.got is not None
        and t.got.shape == t.expected.shape
        and all(any(close(row, wanted, t.tolerance) for row in t.got) for wanted in t.expected)
        for t in trials
    )


def _needs_counting_labels(trials: list[Trial]) -> bool:
    """Right on labels that count from 0 or from 1, and on no labels with gaps."""
    from_zero, from_one, with_gaps, *_ = trials
    return (from_zero.right or from_one.right) and not with_gaps.right


TRAIN = one_step(
    _train,
    Slip(
        "lambda_not_passed",
        "The fits do not use `lam`: they have a fixed λ, or none. Pass it on to `cu.fit`.",
        lambda X, labels, lam: _train(X, labels, 0),
        lambda X, labels, lam: _train(X, labels, 1),
    ),
    Slip(
        "intercepts_left_out",
        "The intercepts are left out. Each row holds all n + 1 parameters, θ₀ first.",
        lambda X, labels, lam: _train(X, labels, lam)[:, 1:],
    ),
    Slip(
        "class_inverted",
        "Every parameter has the wrong sign, as when a classifier learns to say 1 for the rest "
        "and 0 for its own class.",
        lambda X, labels, lam: -_train(X, labels, lam),
    ),
    symptoms=[
        Symptom(
            "row_for_each_example",
            "There is a row for each example. The loop should run over the distinct labels, once "
            "each.",
            lambda trials: all(np.shape(t.got) == t.given["X"].shape for t in trials),
        ),
        Symptom(
            "ones_added_again",
            "Each row has one parameter too many. `X` already has its column of ones.",
            lambda trials: all(
                np.shape(t.got) == (len(t.expected), t.expected.shape[1] + 1) for t in trials
            ),
        ),
        Symptom(
            "same_classifier",
            "Every row is the same. Each class needs a y of its own, made inside the loop from "
            "that class's label, and a row of its own to hold the result.",
            lambda trials: all(
                np.shape(t.got) == t.expected.shape and t.got.any() and (t.got == t.got[0]).all()
                for t in trials
            ),
        ),
        Symptom(
            "class_order",
            "The rows are right but in the wrong order. Row k must belong to the k-th label in "
            "sorted order, which is the order that `np.unique` gives.",
            _rows_reordered,
        ),
        Symptom(
            "labels_as_row_numbers",
            "This works only if the labels happen to count up from 0 (or from 1), and fails on "
            "3, 9 and 16. A label and its row number are different things: take the "
            "labels from `np.unique(labels)`, and count the rows separately.",
            _needs_counting_labels,
        ),
        Symptom(
            "numeric_labels_only",
            "This works for labels that are numbers and fails for text. All that you need to do "
            "with a label is compare it with `==`.",
            lambda trials: all(t.right == (t.given["labels"].dtype.kind == "i") for t in trials),
        ),
    ],
)

SCORES = Step(
    lambda thetas, X: X @ thetas.T,
    Slip(
        "intercepts_dropped",
        "The intercepts are missing from the scores. Each classifier has its own θ₀, and it can "
        "decide which of them wins.",
        lambda thetas, X: X[:, 1:] @ thetas[:, 1:].T,
    ),
    Slip(
        "cut_before_comparing",
        "Each classifier's answer is cut to 0 or 1 before they are compared. Then several may say "
        "1, or none. Compare the scores or probabilities themselves.",
        lambda thetas, X: X @ thetas.T >= 0,
        lambda thetas, X: X @ thetas.T >= 0.5,
    ),
    Slip(
        "reshaped_not_transposed",
        "`thetas` is reshaped where it should be transposed. `reshape` deals the numbers "
        "out afresh and mixes the classifiers; `.T` keeps each one together.",
        lambda thetas, X: X @ thetas.reshape(X.shape[1], -1),
    ),
    Slip(
        "size_not_sign",
        "The score furthest from 0 wins, even if it is negative. A very negative score means that "
        "the classifier is sure the example is not in its class.",
        lambda thetas, X: abs(X @ thetas.T),
    ),
    Slip(
        "negative_scores_ignored",
        "When every score is negative you answer 0, as when the best score so far starts at 0. "
        "The highest score wins even if it is below zero.",
        lambda thetas, X: np.maximum(X @ thetas.T, 0),
    ),
    Slip(
        "classifier_skipped",
        "The first or the last classifier never wins. Every row of `thetas`, from 0 to K − 1, "
        "must take part.",
        lambda thetas, X: np.c_[np.full(len(X), -np.inf), X @ thetas[1:].T],
        lambda thetas, X: X @ thetas[:-1].T,
    ),
)
WINNER = Step(
    lambda scores, axis: scores.argmax(axis),
    Slip(
        "least_confident",
        "The least confident classifier wins. Check that you look for the largest value, and the "
        "sign inside the sigmoid if you use one.",
        lambda scores, axis: scores.argmin(axis),
    ),
    Slip(
        "counted_from_one",
        "Every answer is off by one. Octave numbers rows from 1, but in Python the first row of "
        "`thetas` is row 0, and `argmax` already counts that way.",
        lambda scores, axis: scores.argmax(axis) + 1,
        lambda scores, axis: scores.argmax(axis) - 1,
    ),
    Slip(
        "value_not_position",
        "These are the winning scores or probabilities. What is wanted is which classifier gave "
        "them: `max` gives a value, and `argmax` its position.",
        lambda scores, axis: scores.max(axis),
        lambda scores, axis: logistic(1.0 * scores.max(axis)),
    ),
    Slip(
        "no_winner_chosen",
        "This is the whole table of scores or probabilities. One step is left: for each example, "
        "find which classifier's is highest.",
        lambda scores, axis: scores,
        lambda scores, axis: logistic(1.0 * scores),
    ),
)
AXIS = Step(
    lambda: 1,
    Slip(
        "winner_wrong_axis",
        "The search runs along the wrong axis, and finds each classifier's favourite example. It "
        "should find each example's favourite classifier, which gives m answers.",
        lambda: 0,
    ),
    Slip(
        "winner_of_table",
        "One winner is picked from the whole table. Give an `axis`, so that each example has its "
        "own.",
        lambda: None,
    ),
)

CATALOGUES = {
    "train_one_vs_all": TRAIN,
    "most_confident": Catalogue(
        lambda scores, winner, axis, thetas, X: winner(scores(thetas, X), axis()),
        [SCORES, WINNER, AXIS],
    ),
}
