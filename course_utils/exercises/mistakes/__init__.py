"""The known mistakes of every exercise. `catalogue` says how they are written down."""

from . import (
    boundary,
    cost,
    descent,
    hypothesis,
    judging,
    numerical,
    one_vs_all,
    optimizers,
    quadratic,
    regularization,
    scaling,
    validation,
)

CATALOGUES = {
    **hypothesis.CATALOGUES,
    **boundary.CATALOGUES,
    "quadratic_features": quadratic.CATALOGUE,
    **cost.CATALOGUES,
    **descent.CATALOGUES,
    "numerical_gradient": numerical.CATALOGUE,
    "standardize": scaling.CATALOGUE,
    **optimizers.CATALOGUES,
    **regularization.CATALOGUES,
    "choose_lambda": validation.CATALOGUE,
    **one_vs_all.CATALOGUES,
    **judging.CATALOGUES,
}
