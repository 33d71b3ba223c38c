"""Find the columns that repeat a mix of others, as the last of a set of one-hot columns does.

A few rows suggest the mixes, and every row must then confirm them.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ..inputs import Array
from .cholesky import add_products, zeros
from .memory import cut
from .objective import Objective
from .sample import thin_rows
from .threads import linalg
from .whitening import DEPENDENT

SUSPECT = 1e-11  # a column with less than this share of its square to itself may be a repeat
MAX_TRIES = 5


class NearlyDependent(Exception):
    """Some columns come close to a mix of others, and yet are no repeat. Holds the `Repeats`."""


class Repeats(NamedTuple):
    columns: np.ndarray  # (k,)
    mixes: Array  # (n, k): X @ mixes is zero, and mixes[columns] is the identity
    spreads: Array  # (n,), of each column

    def shared(self, theta: Array) -> Array:
        """The same scores from the smallest weights on the features, by their spreads."""
        scaled = self.spreads[1:, None] * self.mixes[1:]
        scaled, mixes = scaled / self.spreads[self.columns], self.mixes / self.spreads[self.columns]
        amounts = np.linalg.solve(scaled.T @ scaled, (self.spreads * theta)[1:] @ scaled)
        return theta - mixes @ amounts


def has_room(objective: Objective) -> bool:
    """Whether there are enough rows to tell, and room for an n × n matrix and the mixes."""
    return objective.m >= objective.n and objective.layout.room >= 20 * objective.n**2


def _first_rows(objective: Objective) -> np.ndarray:
    chosen = thin_rows(objective)
    return np.arange(0, objective.m, chosen.step) if isinstance(chosen, slice) else chosen


def _centred_pieces(objective: Objective, centre: Array, chosen: np.ndarray) -> Iterator[Array]:
    size = objective.layout.pieces(32)[0].stop
    return (objective.X[chosen[part]] - centre for part in cut(len(chosen), size))


def column_spreads(objective: Objective, centre: Array) -> Array:
    """The `spreads` that `find_repeats` would give at its first try."""
    chosen = _first_rows(objective)
    pieces = _centred_pieces(objective, centre, chosen)
    squares = sum(np.einsum("ij,ij->j", piece, piece) for piece in pieces)
    return np.sqrt(np.where(squares == 0, 1, squares) / len(chosen))


def find_repeats(objective: Objective, centre: Array) -> Repeats | None:
    """None if there are none, or if that is hard to tell. May raise NearlyDependent."""
    if not has_room(objective):
        return None
    chosen = _first_rows(objective)
    for _ in range(MAX_TRIES):
        if (repeats := _suggested(objective, centre, chosen)) is None:
            break
        if len(against := rows_against(objective, repeats.mixes)) == 0:
            return repeats
        known, chosen = len(chosen), np.union1d(chosen, against)
        if len(chosen) == known:  # the very rows that suggested the mixes refute them
            raise NearlyDependent(repeats)
    return None


def _suggested(objective: Objective, centre: Array, chosen: np.ndarray) -> Repeats | None:
    """The repeats within the chosen rows."""
    X, n, lapack = objective.X, objective.n, linalg().lapack
    pieces = partial(_centred_pieces, objective, centre, chosen)
    products = add_products(zeros(n, X.dtype, packed=False), pieces())
    lengths = np.sqrt(products.diagonal())
    lengths[lengths == 0] = 1
    lengths[0] /= 2  # the largest column is taken first, so the intercept is never the repeat
    products /= lengths
    products /= lengths[:, None]
    if not np.isfinite(products.sum()):
        return None
    L, order, rank, _ = lapack.dpstrf(products, SUSPECT, lower=1, overwrite_a=1)
    order -= 1  # LAPACK counts from 1
    columns = order[rank:]
    if not 0 < len(columns) <= 1 + n // 2:
        return None

    # L holds a fit of each suspect to the other columns. Each round removes most of its rounding.
    L[rank:, rank:], all_mixes = np.eye(len(columns)), np.zeros((n, len(columns)))
    np.fill_diagonal(all_mixes[rank:], lengths[columns])
    parts = cut(len(columns), objective.layout.room // (200 * n))  # many copies are made of each
    for part in parts:
        mixes = all_mixes[:, part]
        mixes[order] = lapack.dtrtrs(L, mixes, lower=1, trans=1)[0] / lengths[order, None]
    L[rank:, :rank] = 0
    for part in parts:
        mixes, sizes = all_mixes[:, part], lengths[columns[part]]
        for _ in range(2):
            slopes = sum(piece.T @ (piece @ mixes) for piece in pieces()) / lengths[:, None]
            slopes[columns] = 0
            errors = lapack.dpotrs(L, slopes[order], lower=1)[0]
            mixes[order] -= errors / lengths[order, None]
            if (np.abs(errors) < 1e-11 * sizes).all():
                break
        mixes[np.abs(mixes) * lengths[:, None] < 1e-9 * sizes] = 0
        _round_off(mixes, centre)
    return Repeats(columns, all_mixes, lengths / np.sqrt(len(chosen)))


def _round_off(mixes: Array, centre: Array) -> None:
    """Turn mixes of the centred columns into mixes of X's own, in place."""
    whole = np.abs(mixes - mixes.round()) < (DEPENDENT * np.abs(mixes)).clip(min=1e-10)
    whole &= np.abs(mixes) > 0.5  # a tiny share of a huge column is no rounding error
    mixes[whole] = mixes[whole].round()  # the usual repeats then cancel exactly
    mixes[0] -= centre @ mixes
    mixes[0, np.abs(mixes[0]) < DEPENDENT * (np.abs(centre) @ np.abs(mixes))] = 0


def rows_against(objective: Objective, mixes: Array) -> np.ndarray:
    """For each mix and each piece of X, the first row in which the mix is more than rounding."""
    used = np.flatnonzero(mixes.any(axis=1))
    columns = used if len(used) < objective.n / 4 else slice(None)  # picking many out is slow
    mixes, against = mixes[columns], []
    sizes = DEPENDENT * np.abs(mixes)
    for piece in objective.layout.pieces(16):
        rows = objective.X[piece, columns]
        sums = rows @ mixes
        if sums.any():
            wrong = ~(np.abs(sums, sums) <= np.abs(rows) @ sizes)
            if piece.start == 0 and wrong[0].any():
                return np.array([0])  # row 0 helped to suggest the mixes, so no other can mend them
            against.extend(piece.start + wrong.argmax(axis=0)[wrong.any(axis=0)])
    return np.array(against)
