"""Work on a few rows at a time, so that a fit needs less room than one more copy of X.

A block is as many rows as stay in the cache to be read twice, and a stretch is a longer run, for
work that reads them once. A piece is as many as may be copied at once.
"""

from collections.abc import Callable
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from ..inputs import Array
from .threads import cores

LEAST_ROOM = 10**6  # bytes. Cutting a smaller X finely enough would take longer than fitting it
BLOCK_BYTES = 2**21  # a block stays in the cache between its two uses, X @ theta and X.T @ errors
NUMPY_BUFFER = 2**15  # bytes, roughly, that numpy adds to a copy while making it
MAX_BLOCK_ROWS = 2**15
PIECE_CELLS = 2**16  # enough for a product to run at full speed, unless the rows are long


class Recomputed:
    """Stands in for an array with a number for each row, and works out a block when asked."""

    def __init__(self, part: Callable[[slice], Array]) -> None:
        self._part = part

    def __getitem__(self, block: slice) -> Array:
        return self._part(block)


PerRow = Array | Recomputed


class Layout:
    """How the rows of X are cut up, given that each use of a block makes `copies` of it."""

    def __init__(self, X: np.ndarray, copies: int = 0) -> None:
        self.m, self._n = X.shape
        self._copied_bytes = 8 * copies
        self.room = max(8 * X.size, LEAST_ROOM)
        self.threads = cores.threads(ceil(X.nbytes / BLOCK_BYTES) // 2)
        # Beside a tall X of few columns, even one number for each row is a large share of X.
        self.numbers_per_row = self.room / (8 * self.m)
        self.keeps_rows = self.numbers_per_row >= 8
        cached = max(BLOCK_BYTES // (X.itemsize * self._n), 512)
        most = min(MAX_BLOCK_ROWS, self.room // (16 * 8))
        self._block_rows = min(cached, most)
        self.blocks = self.pieces(0) if copies else cut(self.m, self._block_rows)
        turns = self.threads * ceil(self.m / (self.threads * most))  # as many for each thread
        self.stretches = self.blocks if copies else cut(self.m, ceil(self.m / turns))

    def pieces(self, cell_bytes: int = 8, beside: int = 0) -> list[slice]:
        """All the rows, cut so that copies with this many bytes a cell fit a fifth of the room.

        They are smaller still if the bytes held `beside` them leave little of it.
        """
        spare = min(self.room // 5, max((self.room - beside) // 3 - NUMPY_BUFFER, self.room // 50))
        fitting = max(1, spare // (self.threads * (cell_bytes + self._copied_bytes) * self._n))
        size = min(max(PIECE_CELLS // self._n, 8 * self._n), fitting, self._block_rows)
        return cut(self.m, size)

    def total(self, work: Callable[[slice], Any], parts: list[slice] | None = None) -> Any:
        """The sum of `work(rows)` over the blocks, or over these parts."""
        parts = parts or self.blocks
        return work(parts[0]) if len(parts) == 1 else cores.total(work, parts, self.threads)

    def filled(self, array: np.ndarray, part: Callable[[slice], Array]) -> np.ndarray:
        def fill(block: slice) -> int:
            array[block] = part(block)
            return 0

        self.total(fill, self.stretches)
        return array

    def joined(self, part: Callable[[slice], Array], dtype: DTypeLike = float) -> Array:
        """A number for each row, from `part(block)` for each block."""
        if len(self.stretches) == 1:
            return part(self.stretches[0])
        return self.filled(np.empty(self.m, dtype), part)

    def per_row(self, part: Callable[[slice], Array]) -> PerRow:
        """The same, but kept only if there is room."""
        return self.joined(part) if self.keeps_rows else Recomputed(part)


def cut(count: int, most: int) -> list[slice]:
    """Even slices of this many things, with no more than `most` in each."""
    if count <= most:
        return [slice(0, count)]
    size = ceil(count / ceil(count / most))
    return [slice(first, min(first + size, count)) for first in range(0, count, size)]
