"""The m × m matrix that `dual` solves with: the dot products of the centred rows, over λ."""

import numpy as np

from ..inputs import Array
from .border import Border, large_columns
from .cholesky import add_products, diagonal, unpacked, zeros
from .memory import cut
from .objective import Objective

MOST_UNEVEN = 1e4  # a column this many times the usual size leaves the others eight digits


class RowProducts:
    """A large column would drown out the others. The quick way leaves a few such to the `border`.

    The careful way copes with any number, by a factor below 1 for each in `caps`.
    """

    def __init__(self, objective: Objective, centre: Array, quick: bool) -> None:
        self._objective, self._centre = objective, centre
        apart = large_columns(objective.X, centre) if quick else np.array([0])
        self.border = Border(objective, centre, apart)
        self._dtype = np.dtype(np.float32 if quick else float)
        self.floor = 1e-4 if quick else 1e-13  # what that precision can resolve
        self.caps = np.ones(objective.n) if quick else self._caps()
        kept = self._packed()
        self.sizes = kept[diagonal(kept, objective.m)].astype(float)
        self._fitting = 0.85 * objective.layout.room / kept.nbytes  # how many there is room for
        self._kept = kept if self._fitting > 2 else None

    def fresh(self) -> np.ndarray:
        """The products, in a matrix that may be overwritten."""
        if self._kept is None:
            return self._packed()
        return unpacked(self._kept, self._objective.m) if self._fitting > 3 else self._kept.copy()

    def _parts(self, copies: int) -> list[slice]:
        """The columns, cut so that this many copies of a part fill a quarter of the room."""
        column_bytes = copies * self._dtype.itemsize * self._objective.m
        return cut(self._objective.n, self._objective.layout.room // (4 * column_bytes))

    def _centred(self, columns: slice) -> np.ndarray:
        part = self._objective.X[:, columns]
        return np.subtract(part, self._centre[columns], np.empty_like(part, self._dtype))

    def _caps(self) -> Array:
        def second_largest(columns: slice) -> Array:  # one extreme row makes no column large
            return np.partition(np.abs(self._centred(columns)), -2, axis=0)[-2].copy()

        reach = np.concatenate([second_largest(part) for part in self._parts(copies=2)])
        # The m largest columns can fit every row between them, so smaller ones hardly matter.
        root = self._objective.lam**0.5
        usual = np.clip(np.sort(reach)[-self._objective.m], root, 1e8 * root)
        return np.minimum(1, MOST_UNEVEN * usual / reach)

    def _packed(self) -> np.ndarray:
        factors = (self.caps / self._objective.lam**0.5).astype(self._dtype)
        factors[self.border.columns] = 0

        def scaled(columns: slice) -> np.ndarray:
            part = self._centred(columns)
            return np.multiply(part, factors[columns], part).T

        empty = zeros(self._objective.m, self._dtype, packed=True)
        return add_products(empty, map(scaled, self._parts(copies=1)))
