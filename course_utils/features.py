"""From features, shape (m, n), to a design matrix X with ones in its first column."""

from math import comb

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_count, as_matrix, require_finite
from .limits import MAX_COLUMNS, require_size

BLOCK_ROWS = 512


def add_intercept(features: ArrayLike) -> Array:
    """Put a column of ones before the features: (m, n) becomes (m, n + 1)."""
    features = as_matrix(features, "features")
    require_finite(features, "features")
    return np.column_stack([np.ones(len(features)), features])


def polynomial_features(features: ArrayLike, degree: int) -> Array:
    """Every product of up to `degree` features: 1, x1, x2, x1², x1·x2, x2², …"""
    features = as_matrix(features, "features")
    degree = as_count(degree, "degree")
    m, n = features.shape
    if degree > MAX_COLUMNS:  # counting the columns would itself take long
        raise ValueError(f"degree is {degree:,}, past the limit of {MAX_COLUMNS:,} columns.")
    columns = comb(n + degree, degree)
    require_size(
        m, columns - 1, f"Degree {degree} on {n:,} features", "Lower the degree or use less data."
    )
    require_finite(features, "features")

    X = np.empty((m, columns), order="F")  # filled column by column, so stored that way
    X[:, 0] = 1
    if degree == 0:
        return X
    for first in range(0, m, BLOCK_ROWS):  # turning rows into columns is quickest in the cache
        X[first : first + BLOCK_ROWS, 1 : n + 1] = features[first : first + BLOCK_ROWS]
    end = n + 1
    # Feature j multiplies the previous degree's terms from starts[j] on: those that hold
    # no earlier feature. So each product is made exactly once.
    starts = list(range(1, n + 1))
    for _ in range(degree - 1):
        previous_end = end
        for j in range(n):
            terms = X[:, starts[j] : previous_end]
            starts[j], end = end, end + terms.shape[1]
            with np.errstate(all="ignore"):
                np.multiply(terms, X[:, 1 + j, None], out=X[:, starts[j] : end])
    if degree > 1 and not np.isfinite(X[:, starts]).all():  # the pure powers are the largest terms
        raise ValueError(f"Degree {degree} overflows on these features. Scale them first.")
    return X
