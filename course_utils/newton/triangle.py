"""The triangular R with RᵀR = AᵀA, found by a QR factorization of the rows of A.

Forming AᵀA squares the effect of rounding, so it cannot tell nearly dependent columns apart, such
as x⁹ and x⁷. R can. It is kept as bands of rows, each without the zeros to its left, which nearly
halves its memory.
"""

from collections.abc import Iterable

import numpy as np

from ..inputs import Array
from .memory import cut
from .threads import linalg

BAND_ROWS = 16


class Triangle:
    """RᵀR = Σ pieceᵀ piece + diag(diagonal). The pieces may be overwritten."""

    def __init__(self, pieces: Iterable[Array], diagonal: Array) -> None:
        self._n = len(diagonal)
        # A band is its rows, its square on the diagonal, and the rectangle to the right of that.
        self._bands: list[tuple[slice, Array, Array]] = []
        for rows in cut(self._n, BAND_ROWS):
            square = np.diag(np.sqrt(diagonal[rows])).T  # in Fortran's order, as LAPACK needs
            self._bands.append((rows, square, np.zeros((self._n - rows.stop, len(square))).T))
        for piece in map(np.asfortranarray, pieces):
            self._take_in(piece)
            del piece  # to make room

    def _take_in(self, piece: Array) -> None:
        """Reflect the piece's columns into each band in turn, in place."""
        lapack = linalg().lapack
        for rows, square, right in self._bands:
            _, V, T, _ = lapack.dtpqrt(0, min(8, len(square)), square, piece[:, rows], 1, 1)
            if right.size:
                lapack.dtpmqrt(0, V, T, right, piece[:, rows.stop :], "L", "T", 1, 1)

    def half_solve(self, vector: Array) -> Array:
        """(Rᵀ)⁻¹ vector."""
        answer, substitute = vector.copy(), linalg().blas.dtrsv
        for rows, square, right in self._bands:
            answer[rows] = substitute(square, answer[rows], trans=1)
            answer[rows.stop :] -= answer[rows] @ right
        return answer

    def solve(self, vector: Array) -> Array:
        """(RᵀR)⁻¹ vector."""
        answer, substitute = self.half_solve(vector), linalg().blas.dtrsv
        for rows, square, right in reversed(self._bands):
            answer[rows] = substitute(square, answer[rows] - right @ answer[rows.stop :])
        return answer

    def sizes(self) -> Array:
        """The diagonal of RᵀR."""
        sizes = np.zeros(self._n)
        for rows, square, right in self._bands:
            sizes[rows] += np.vecdot(square.T, square.T)
            sizes[rows.stop :] += np.vecdot(right.T, right.T)
        return sizes

    def whole(self) -> Array:
        R = np.zeros((self._n, self._n), order="F")
        for rows, square, right in self._bands:
            R[rows, rows], R[rows, rows.stop :] = square, right
        return R
