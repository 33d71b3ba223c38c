"""Mistakes in building quadratic features (lesson 2)."""

import numpy as np

from ..exercise import Trial
from .catalogue import Catalogue, Slip, Step, Symptom

ONES = Step(
    lambda x1: [np.ones_like(x1)],
    Slip(
        "ones_missing",
        "The column of ones is missing. Without it the model has no intercept θ₀.",
        lambda x1: [],
    ),
    Slip(
        "zeros_for_ones",
        "The first column holds zeros. It multiplies θ₀, so it must hold ones.",
        lambda x1: [np.zeros_like(x1)],
    ),
)
LINEAR = Step(
    lambda x1, x2: [x1, x2],
    Slip(
        "linear_terms_missing",
        "x₁ and x₂ themselves are missing. The new columns join the old ones.",
        lambda x1, x2: [],
    ),
)
PRODUCTS = Step(
    lambda x1, x2: [x1**2, x1 * x2, x2**2],
    Slip(
        "cross_term_missing",
        "The column x₁·x₂ is missing. It is the term that lets an ellipse tilt.",
        lambda x1, x2: [x1**2, x2**2],
    ),
    Slip(
        "squares_missing",
        "The columns x₁² and x₂² are missing. They are what lets the boundary close into a circle.",
        lambda x1, x2: [x1 * x2],
    ),
    Slip(
        "doubled_not_squared",
        "The features are doubled where they should be squared. `*` multiplies and `**` raises "
        "to a power.",
        lambda x1, x2: [x1 * 2, x1 * x2, x2 * 2],
    ),
)


def _columns_reordered(trials: list[Trial]) -> bool:
    return all(
        t.got is not None
        and t.got.shape == t.expected.shape
        and np.allclose(sorted(t.got.T.round(9).tolist()), sorted(t.expected.T.round(9).tolist()))
        for t in trials
    )


CATALOGUE = Catalogue(
    lambda ones, linear, products, features: np.column_stack(
        ones(features[:, 0]) + linear(*features.T) + products(*features.T)
    ),
    [ONES, LINEAR, PRODUCTS],
    [
        Symptom(
            "rows_for_columns",
            "The result has two rows, one for each feature. `features[0]` is the first example; "
            "the first feature is a column, which takes an index for each axis.",
            lambda trials: np.shape(trials[0].got) == (2, 6),
        ),
        Symptom(
            "column_order",
            "The six columns are right but in the wrong order. Each column meets its own "
            "weight, so keep to 1, x₁, x₂, x₁², x₁·x₂, x₂².",
            _columns_reordered,
        ),
    ],
)
