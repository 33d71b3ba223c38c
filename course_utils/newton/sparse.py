"""The same cost for an X that is mostly zeros, such as word counts. Products skip the zeros."""

from copy import copy
from functools import cached_property
from typing import Any

import numpy as np

from ..inputs import Array
from .memory import Layout, PerRow
from .objective import Objective

MOST_FILLED = 0.15  # as a share of the cells. Listing these twice still takes less room than X


class Sparse(Objective):
    """`cells` is X as one of scipy's sparse matrices."""

    def __init__(self, full: Objective, cells: Any) -> None:
        super().__init__(full.X, full.signs, full.penalty)
        self.cells, self.transposed, self.known = cells, cells.T, full.known
        self.cells_read = 10 * cells.nnz  # a listed cell takes about as long as ten in a full row

    def all_margins(self, theta: np.ndarray) -> Array:
        return (self.cells @ theta) * self.signs

    def column_sums(self, weights: PerRow) -> Array:
        return self.transposed @ weights

    def square_sums(self, weights: Array) -> Array:
        return self._squares @ weights

    @cached_property
    def _squares(self) -> Any:
        squares = copy(self.transposed)  # `power(2)` would check and copy the cells' places too
        squares.data = self.once("squares", lambda: np.square(squares.data))
        return squares

    def quickened(self) -> Sparse:
        return self


def without_zeros(objective: Objective) -> Sparse | None:
    """None if too few cells are zero for that to save time."""
    X, m = objective.X, objective.m
    light = objective.lam < m / 100  # then rounds are many, and `SparseScaling` saves some
    if not light and X.size < 300_000:
        return None
    many_products = light and m >= 450 and (m >= objective.n or objective.lam < m / 1000)
    most = MOST_FILLED if many_products else MOST_FILLED / 3  # to repay listing the cells
    # Beside the list, which takes four numbers a cell, a search holds 15 numbers a row.
    fitting = min(MOST_FILLED, (objective.layout.numbers_per_row - 15) / (4 * objective.n))
    glimpse = X[m // 8 :: 1 + m // 4]
    if np.count_nonzero(glimpse) > min(most, fitting) * glimpse.size:
        return None
    by_column = X.flags.f_contiguous
    cells = objective.once("cells", lambda: _compressed(X.T if by_column else X, fitting))
    return None if cells is None else Sparse(objective, cells.T if by_column else cells)


def _compressed(X: Array, most_filled: float) -> Any:
    """scipy's `csr_array(X)`, which alone would take longer than the fit. None if X is too full."""
    from scipy.sparse import csr_array  # seldom needed

    layout, width, room = Layout(X), X.shape[1], most_filled * X.size
    found: dict[int, tuple[np.ndarray, Array]] = {}

    def look(piece: slice) -> int:
        nonlocal room
        filled = X[piece] != 0
        room -= (count := int(np.count_nonzero(filled)))
        if room >= 0:
            places = np.flatnonzero(filled)
            found[piece.start] = places + piece.start * width, X[piece].take(places)
        return count

    pieces = layout.pieces(1 if X.flags.c_contiguous else 8)  # `take` copies any other piece
    if layout.total(look, pieces) > most_filled * X.size:
        return None
    places, values = map(np.concatenate, zip(*map(found.pop, sorted(found)), strict=True))
    starts = places.searchsorted(np.arange(0, X.size + 1, width))
    places %= width
    return csr_array((values, places, starts), X.shape)
