"""Symmetric matrices, and solving with one through its triangular factor L, for which L Lᵀ = H.

A matrix is either square, with its lower triangle filled in, or packed: that triangle alone, in a
flat array in LAPACK's rectangular full packed format. Packing halves the memory, but makes a solve
up to five times slower. Every step keeps the matrix's form and its precision, single or double.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np

from ..inputs import Array
from .threads import linalg


@cache
def _routine(name: str, dtype: np.dtype) -> Any:
    library = linalg().blas if name in ("syrk", "trsv") else linalg().lapack
    return getattr(library, ("s" if dtype == np.float32 else "d") + name)


def zeros(n: int, dtype: np.dtype, packed: bool) -> np.ndarray:
    return np.zeros(n * (n + 1) // 2 if packed else (n, n), dtype, "F")


def add_products(H: np.ndarray, pieces: Iterable[np.ndarray]) -> np.ndarray:
    """Add pieceᵀ piece to H for each piece, in place."""
    for piece in filter(len, pieces):
        k, n = piece.shape
        transposed = piece.flags.f_contiguous  # BLAS would copy a piece in the other order
        piece = piece if transposed else piece.T
        if H.ndim == 2:
            _routine("syrk", H.dtype)(1, piece, 1, H, transposed, lower=1, overwrite_c=1)
        else:
            _routine("sfrk", H.dtype)(n, k, 1, piece, 1, H, "N", "L", "NT"[transposed], 1)
        del piece  # so that two are never held at once
    return H


def unpacked(H: np.ndarray, n: int) -> np.ndarray:
    return _routine("tfttr", H.dtype)(n, H, uplo="L")[0]


def diagonal(H: np.ndarray, n: int) -> slice | np.ndarray:
    """Where the diagonal lies in `H.ravel("F")`."""
    if H.ndim == 2:
        return slice(None, None, n + 1)
    half, height, column = (n + 1) // 2, n | 1, np.arange(n)
    left, right = column * (height + 1) + 1 - n % 2, (column - half) * (height + 1) + n % 2 * height
    return np.where(column < half, left, right)


def add_to_diagonal(H: np.ndarray, values: Array) -> Array:
    """Returns the new diagonal."""
    cells, places = H.ravel("F"), diagonal(H, len(values))
    cells[places] = summed = cells[places] + values
    return summed


def factorize(H: np.ndarray, floors: Array) -> np.ndarray | None:
    """L, written over H. None if what is new in some column is not above its entry in `floors`."""
    n = len(floors)
    if H.ndim == 2:
        L, failed = _routine("potrf", H.dtype)(H, lower=1, clean=0, overwrite_a=1)
    else:
        L, failed = _routine("pftrf", H.dtype)(n, H, uplo="L", overwrite_a=1)
    pivots = L.ravel("F")[diagonal(L, n)]
    return None if failed or np.count_nonzero(pivots**2 > floors) < n else L


def solve(L: np.ndarray, vector: Array) -> Array:
    """H⁻¹ vector."""
    if L.ndim == 2:
        substitute = _routine("trsv", L.dtype)  # for one vector, much quicker than potrs
        answer = substitute(L, substitute(L, vector, lower=1), lower=1, trans=1)
    else:
        answer = _routine("pftrs", L.dtype)(len(vector), L, vector[:, None], uplo="L")[0][:, 0]
    return answer.astype(float, copy=False)


def patternless(sizes: Array) -> Array:
    """A vector as large as the roots of these sizes, with some part along every direction."""
    return np.sqrt(sizes) * np.cos(np.arange(len(sizes)) ** 2)


def flattest(
    solved: Callable[[Array], Array], sizes: Array, lam: float = 0.0, enough: float = 0.0
) -> float:
    """About the least curvature of H in any direction, as a share of the diagonal's `sizes`.

    Solving magnifies the flattest direction most, so a few solves find it (Hager's method).
    None is needed if λ's share is already above `enough`.
    """
    if lam and (by_penalty := lam / sizes.max()) > enough:
        return by_penalty
    roots = np.sqrt(sizes)
    probe = patternless(sizes)
    for _ in range(2):
        probe = roots * np.sign(solved(probe))
    return 1 / np.abs(roots * solved(probe)).max()
