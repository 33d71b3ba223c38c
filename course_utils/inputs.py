"""Turn what a caller passed into float arrays, or say what is wrong and how to mend it.

On lesson-sized arrays np.count_nonzero is several times quicker than .any() or .all().
"""

import math
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def as_numbers(values: ArrayLike, name: str) -> Array:
    """`values` as floats. This may be the caller's own array, so never write to it."""
    if type(values) is np.ndarray and values.dtype == float:
        return values
    try:
        if isinstance(values, np.ma.MaskedArray):
            values = np.ma.filled(values.astype(float), np.nan)
        array = np.asarray(values)
        if values is None or array.dtype.kind not in "biufO":
            raise TypeError(f"found {array.ravel()[:3].tolist()}")
        return array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold real numbers only, in rows of equal length ({error}). "
            "Encode text as numbers, and fill or drop missing values."
        ) from None


def require_finite(array: Array, name: str) -> None:
    finite = np.isfinite(array)
    if np.count_nonzero(finite) < finite.size:
        place = np.unravel_index(np.argmin(finite), array.shape)
        index = f"[{', '.join(map(str, place))}]" if place else ""
        found = "NaN" if np.isnan(array[place]) else "infinite"
        raise ValueError(f"{name}{index} is {found}. Replace or drop such values first.")


def as_matrix(values: ArrayLike, name: str = "X") -> Array:
    """A table with one example a row. Callers look for NaN, since they can do it cheaply."""
    matrix = as_numbers(values, name)
    if matrix.ndim != 2:
        raise ValueError(
            f"{name} must have two dimensions, one example a row, but has shape {matrix.shape}. "
            "Use .reshape(-1, 1) for a single feature or .reshape(1, -1) for a single example."
        )
    if matrix.size == 0:
        raise ValueError(f"{name} has shape {matrix.shape}. It needs a row and a column at least.")
    return matrix


def as_theta(values: ArrayLike, X: Array, name: str = "theta") -> Array:
    theta = as_numbers(values, name)
    if theta.shape != (X.shape[1],):
        if theta.ndim > 1:
            remedy = f"Flatten it with {name}.ravel()."
        elif theta.size == X.shape[1] + 1:
            remedy = "If X lacks its column of ones, use add_intercept(features)."
        else:
            remedy = "Give one number for each column."
        raise ValueError(
            f"{name} has shape {theta.shape}, but X has shape {X.shape}, "
            f"so it must be ({X.shape[1]},). {remedy}"
        )
    require_finite(theta, name)
    return theta


def require_one_per_row(values: np.ndarray, X: Array, name: str) -> None:
    if values.shape != (len(X),):
        remedy = (
            f"Flatten it with {name}.ravel()."
            if values.size == len(X) and values.ndim > 1
            else "Give one label for each row."
        )
        raise ValueError(
            f"{name} has shape {values.shape}, but X has shape {X.shape}, "
            f"so it must be ({len(X)},). {remedy}"
        )


def as_labels(values: ArrayLike, X: Array) -> Array:
    y = as_numbers(values, "y")
    require_one_per_row(y, X, "y")
    others = (y != 0) & (y != 1)
    if np.count_nonzero(others):
        require_finite(y, "y")
        raise ValueError(
            f"y must hold only 0 and 1, but y[{others.argmax()}] is {y[others][0]:g}. "
            "Use (labels == positive_label), or fit_one_vs_all for more than two classes."
        )
    return y


def as_lambda(lam: float, X: Array) -> float:
    # Real covers float and int, but is slower to test for.
    if not isinstance(lam, (float, int, Real)) or not 0 <= float(lam) < math.inf:
        raise ValueError(f"lam (λ) is {lam!r}. Use a finite number that is not negative.")
    if lam > 0:
        require_intercept(X)  # the penalty spares theta[0], so that must be the intercept
    return float(lam)


def require_intercept(X: Array) -> None:
    others = X[:, 0] != 1
    if np.count_nonzero(others):
        require_finite(X[:, :1], "X")
        row = others.argmax()
        raise ValueError(
            f"The first column of X must be all ones, but X[{row}, 0] is {X[row, 0]:g}. "
            "Build X with add_intercept(features), after any scaling."
        )


def as_count(value: int, name: str) -> int:
    if not isinstance(value, Integral) or value < 0:
        raise ValueError(f"{name} is {value!r}. Use a whole number that is not negative.")
    return int(value)
