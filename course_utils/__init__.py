"""The math of logistic regression, vectorized. Conventions are stated in `model`."""

from .descent import gradient_descent
from .features import add_intercept, polynomial_features
from .model import cost, gradient, hypothesis, predict, sigmoid
from .one_vs_all import fit_one_vs_all
from .solver import NoMinimumError, fit

__all__ = [
    "NoMinimumError",
    "add_intercept",
    "cost",
    "fit",
    "fit_one_vs_all",
    "gradient",
    "gradient_descent",
    "hypothesis",
    "polynomial_features",
    "predict",
    "sigmoid",
]
