"""Steps that occur in several formulas: the score, the sigmoid and the mean over examples."""

from functools import reduce

import numpy as np

from ...model import logistic
from .catalogue import Slip, Step

SCORE = Step(
    lambda theta, X: X @ theta,
    Slip(
        "intercept_dropped",
        "θ₀ is missing from the score. The first column of `X` is all ones so that θ₀ can be "
        "treated like any other weight: the score needs every column and every parameter.",
        lambda theta, X: X[:, 1:] @ theta[1:],
    ),
    Slip(
        "intercept_twice",
        "θ₀ is in the score twice. The column of ones in `X` already brings it in.",
        lambda theta, X: X @ theta + theta[0],
    ),
    Slip(
        "last_feature_dropped",
        "The last feature is missing from the score. `X` has n + 1 columns, and a range or a "
        "slice stops just before its end.",
        lambda theta, X: X[:, :-1] @ theta[:-1],
    ),
    Slip(
        "first_feature_only",
        "Only θ₀ and θ₁ reach the score. `X` may have any number of features, and each has its "
        "own weight.",
        lambda theta, X: X[:, :2] @ theta[:2],
    ),
    Slip(
        "weights_reversed",
        "The weights meet the columns in reverse order. θ₀ comes first, with the column of ones.",
        lambda theta, X: X @ theta[::-1],
    ),
    Slip(
        "weights_added",
        "The weights are added to the features. Each weight multiplies its own feature.",
        lambda theta, X: (X + theta).sum(axis=1),
    ),
    Slip(
        "weights_shifted",
        "Each weight meets the column before its own, as if `X` had no column of ones. Column 0 "
        "is the ones, so θⱼ belongs with column j.",
        lambda theta, X: theta[0] + X[:, :-1] @ theta[1:],
    ),
    Slip(
        "products_not_added",
        "The products θⱼxⱼ are never added up. `*` multiplies element by element and leaves a "
        "table; a score is the sum along a row, which is what the matrix product `@` gives.",
        lambda theta, X: X * theta,
        lambda theta, X: (X * theta).T,
    ),
    Slip(
        "scores_wrong_axis",
        "The products θⱼxⱼ are added down the columns, or over the whole table. Each example is a "
        "row and needs its own score, so the sum must run along each row.",
        lambda theta, X: (X * theta).sum(axis=0),
        lambda theta, X: (X * theta).sum(),
    ),
    Slip(
        "score_not_reset",
        "Each example's score includes the scores of the examples before it. A running sum must "
        "go back to 0 for each new row.",
        lambda theta, X: np.cumsum(X @ theta),
    ),
    Slip(
        "last_product_only",
        "Only the last product θⱼxⱼ reaches the score. In a loop, `=` replaces the total so far "
        "where `+=` adds to it.",
        lambda theta, X: X[:, -1] * theta[-1],
    ),
    Slip(
        "score_averaged",
        "The score is divided by the number of columns or of rows. It is a plain sum of products, "
        "not a mean.",
        lambda theta, X: X @ theta / len(theta),
        lambda theta, X: X @ theta / len(X),
    ),
)

SIGMOID = Step(
    logistic,
    Slip(
        "sigmoid_missing",
        "The score z is used where the probability h belongs. A score can be any number; it has "
        "to go through the sigmoid to become a probability.",
        lambda z: z,
    ),
    Slip(
        "exponent_sign",
        "The sigmoid runs backwards: you have g(−z), which is 1 − g(z), so a high score gets a "
        "low probability. Follow the sign of the exponent as z grows.",
        lambda z: logistic(-z),
    ),
    Slip(
        "sigmoid_twice",
        "The sigmoid is applied twice, which squeezes every probability between 0.5 and 0.73. "
        "What `sigmoid` or `hypothesis` returns is a probability already.",
        lambda z: logistic(logistic(z)),
    ),
    Slip(
        "denominator_brackets",
        "The sigmoid comes out as 1 plus a power of e, which is always above 1. That sum is the "
        "denominator. Without brackets round it, `1 / 1 + …` divides by the 1 alone.",
        lambda z: 1 + np.exp(-z),
        lambda z: 1 + np.exp(z),
    ),
    Slip(
        "denominator_sign",
        "The sigmoid's denominator is a difference where it should be a sum. A difference can be "
        "0 or negative, and then the result is no probability.",
        lambda z: 1 / (1 - np.exp(-z)),
        lambda z: 1 / (1 - np.exp(z)),
    ),
)

# `terms` has one entry, or one row, for each example.
MEAN = Step(
    lambda terms, X: terms.sum(axis=0) / len(X),
    Slip(
        "sum_not_mean",
        "The examples are added up but not divided by m. With a mean, a larger data set does not "
        "get a larger result just for being larger.",
        lambda terms, X: terms.sum(axis=0),
    ),
    Slip(
        "mean_halved",
        "The mean over the examples is halved. The 1/(2m) belongs to linear regression's squared "
        "error; the log loss and its gradient take a plain mean.",
        lambda terms, X: terms.sum(axis=0) / (2 * len(X)),
    ),
    Slip(
        "wrong_count",
        "The sum over the examples is divided by the wrong count. m is the number of rows of `X`: "
        "not its columns, not its cells, and not one more or one fewer.",
        lambda terms, X: terms.sum(axis=0) / X.shape[1],
        lambda terms, X: terms.sum(axis=0) / (X.shape[1] - 1),
        lambda terms, X: terms.sum(axis=0) / X.size,
        lambda terms, X: terms.sum(axis=0) / (len(X) - 1),
        lambda terms, X: terms.sum(axis=0) / (len(X) + 1),
    ),
    Slip(
        "divided_twice",
        "The sum over the examples is divided by m twice. `np.mean` has already divided once.",
        lambda terms, X: terms.sum(axis=0) / len(X) ** 2,
    ),
    Slip(
        "times_m",
        "The sum over the examples is multiplied by m. A mean divides by m, and by nothing else.",
        lambda terms, X: terms.sum(axis=0) * len(X),
        lambda terms, X: terms.sum(axis=0) * len(X) / 2,
    ),
    Slip(
        "total_starts_at_one",
        "The sum over the examples is 1 too large. A running total starts at 0.",
        lambda terms, X: (1 + terms.sum(axis=0)) / len(X),
    ),
    Slip(
        "divided_in_loop",
        "The running total is divided by m after every example, so the early ones fade away. "
        "Divide once, after the loop.",
        lambda terms, X: reduce(lambda total, term: (total + term) / len(X), terms, 0),
    ),
    Slip(
        "first_example_skipped",
        "The first example is left out. Python counts from 0, where Octave and the formulas "
        "count from 1.",
        lambda terms, X: terms[1:].sum(axis=0) / len(X),
        lambda terms, X: terms[1:].sum(axis=0) / (len(X) - 1),
    ),
    Slip(
        "last_example_skipped",
        "The last example is left out. `range(m)` already stops at m − 1.",
        lambda terms, X: terms[:-1].sum(axis=0) / len(X),
        lambda terms, X: terms[:-1].sum(axis=0) / (len(X) - 1),
    ),
    Slip(
        "too_few_examples",
        "Only as many examples count as `X` has columns. The examples are its rows.",
        lambda terms, X: terms[: X.shape[1]].sum(axis=0) / len(X),
        lambda terms, X: terms[: X.shape[1]].sum(axis=0) / X.shape[1],
    ),
    Slip(
        "first_example_only",
        "Only the first example counts. A `return` inside a loop can do this: it ends the function "
        "on the first pass.",
        lambda terms, X: terms[0] / len(X),
        lambda terms, X: terms[0],
    ),
    Slip(
        "last_example_only",
        "Only the last example counts. In a loop, the total must start before the loop and grow "
        "inside it, with `+=` and not `=`.",
        lambda terms, X: terms[-1] / len(X),
        lambda terms, X: terms[-1],
    ),
    Slip(
        "examples_not_added",
        "Each example's share is worked out, but the shares are never added up. `*` multiplies "
        "element by element and stops there; it takes `np.sum`, `np.mean` or `@` to add.",
        lambda terms, X: terms / len(X),
        lambda terms, X: terms,
        lambda terms, X: terms.T / len(X),
    ),
)

BROADCAST = (
    "Every example is paired with every other. The usual cause is a column of shape (m, 1) that "
    "meets a vector of shape (m,): NumPy silently makes an (m, m) table. Keep h, `y` and `theta` "
    "flat, and multiply before you add up."
)
OTHER_BASE = (
    "The logarithm is to base 10 or 2. Every log in this course is natural, the one that undoes "
    "a power of e, and NumPy calls it `np.log`."
)
