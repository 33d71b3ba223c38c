"""Mistakes in getting the two losses straight from the score (lesson 3)."""

import numpy as np

from ...model import logistic
from .catalogue import Slip, Step
from .steps import OTHER_BASE

FROM_SCORE = Step(
    lambda z: (np.logaddexp(0, -z), np.logaddexp(0, z)),
    Slip(
        "log_base",
        OTHER_BASE,
        lambda z: (np.log10(1 + np.exp(-z)), np.log10(1 + np.exp(z))),
        lambda z: (np.log2(1 + np.exp(-z)), np.log2(1 + np.exp(z))),
    ),
    Slip(
        "same_loss_twice",
        "Both labels get the same loss. The two losses mirror each other: one has z in its "
        "exponent and the other has −z.",
        lambda z: (np.logaddexp(0, z), np.logaddexp(0, z)),
        lambda z: (np.logaddexp(0, -z), np.logaddexp(0, -z)),
    ),
    Slip(
        "labels_as_signs",
        "y is used as a sign, which needs labels of −1 and 1. Ours are 0 and 1, so every "
        "example with y = 0 costs log 2 whatever its score.",
        lambda z: (np.logaddexp(0, -z), np.logaddexp(0, 0 * z)),
    ),
    Slip(
        "logaddexp_one",
        "`np.logaddexp(a, b)` raises e to both of its arguments, so your 1 has become e¹. Which "
        "power of e is 1?",
        lambda z: (np.logaddexp(1, -z), np.logaddexp(1, z)),
        lambda z: (np.logaddexp(1, z) - z, np.logaddexp(1, z)),
    ),
    Slip(
        "power_taken_twice",
        "e is raised to a power twice. `np.logaddexp` takes the exponents themselves.",
        lambda z: (np.logaddexp(0, np.exp(-z)), np.logaddexp(0, np.exp(z))),
    ),
    Slip(
        "probability_for_score",
        "The probability h is used where the score z belongs. This form of the loss has the "
        "sigmoid built in already.",
        lambda z: (np.logaddexp(0, -logistic(z)), np.logaddexp(0, logistic(z))),
        lambda z: (np.logaddexp(0, z) - logistic(z), np.logaddexp(0, z)),
    ),
    Slip(
        "label_term_sign",
        "The term y·z has the wrong sign, or is joined to the wrong log. For y = 1 the loss must "
        "fall towards 0 as z grows: try that case on paper.",
        lambda z: (np.logaddexp(0, z) + z, np.logaddexp(0, z)),
        lambda z: (np.logaddexp(0, -z) - z, np.logaddexp(0, -z)),
    ),
    Slip(
        "max_for_maximum",
        "The largest score of all is used for every example. `np.max` gives one number; "
        "`np.maximum` compares element by element.",
        lambda z: tuple(z.max() - y * z + np.logaddexp(0, -abs(z)) for y in (1, 0)),
    ),
    Slip(
        "forms_of_loss_mixed",
        "max(z, 0) is added to a log whose exponent is z or −z. That split is right only if the "
        "exponent is −|z|.",
        lambda z: tuple(np.maximum(s, 0) + np.logaddexp(0, -z) for s in (-z, z)),
        lambda z: tuple(np.maximum(s, 0) + np.logaddexp(0, z) for s in (-z, z)),
    ),
    Slip(
        "log_left_out",
        "A power of e stands where log(1 + that power) belongs.",
        lambda z: (np.exp(z) - z, np.exp(z)),
        lambda z: (np.exp(-z), np.exp(z)),
    ),
    Slip(
        "label_term_not_averaged",
        "The term y·z is added up but not divided by m, as the other term is. `@` gives a sum.",
        lambda z: (np.logaddexp(0, z) - len(z) * z, np.logaddexp(0, z)),
    ),
    Slip(
        "half_of_stable_form",
        "log(1 + eᶻ) splits into two parts, max(z, 0) and log(1 + e^−|z|), and you have only one.",
        lambda z: (np.maximum(-z, 0), np.maximum(z, 0)),
        lambda z: (np.logaddexp(0, -abs(z)) - z, np.logaddexp(0, -abs(z))),
        lambda z: (np.logaddexp(0, -abs(z)), np.logaddexp(0, -abs(z))),
    ),
    Slip(
        "absolute_value_sign",
        "The exponent is |z|, which is never negative. The stable form needs an exponent that is "
        "never positive, so that the power cannot overflow.",
        lambda z: tuple(np.maximum(s, 0) + np.log1p(np.exp(abs(z))) for s in (-z, z)),
    ),
)
