"""Solve with a symmetric matrix H through its triangular factor L, for which L Lᵀ = H.

Both steps keep H's precision, single or double.
"""

from functools import cache
from typing import Any

import numpy as np

from ..inputs import Array
from .threads import linalg


@cache
def routine(name: str, dtype: np.dtype) -> Any:
    """The BLAS or LAPACK routine of this name for numbers of this type."""
    name = ("s" if dtype == np.float32 else "d") + name
    return getattr(linalg().blas if name[1:] in ("syrk", "trsv") else linalg().lapack, name)


def factorize(H: np.ndarray, floors: np.ndarray) -> np.ndarray | None:
    """L, written over H. None if what is new in some column is not above its entry in `floors`."""
    L, failed = routine("potrf", H.dtype)(H, lower=1, clean=0, overwrite_a=1)
    return None if failed or np.count_nonzero(L.diagonal() ** 2 > floors) < len(L) else L


def solve(L: np.ndarray, vector: Array) -> Array:
    """H⁻¹ vector. For a single vector this is up to five times quicker than LAPACK's potrs."""
    substitute = routine("trsv", L.dtype)
    halfway = substitute(L, vector, lower=1)
    return substitute(L, halfway, lower=1, trans=1).astype(float, copy=False)
