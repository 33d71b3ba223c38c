"""Decide whether a boundary splits the classes, in which case the plain cost has no minimum."""

import numpy as np

from .inputs import Array


def is_separable(X: Array, y: Array) -> bool:
    """Whether some theta puts no row on its wrong side, and at least one on its right side."""
    from scipy.optimize import linprog  # slow to import, and seldom needed

    signed = X * (2 * y - 1)[:, None]
    total = signed.sum(axis=0)
    best = linprog(
        -total,
        A_ub=np.vstack([-signed, total]),
        b_ub=np.append(np.zeros(len(y)), len(y)),
        bounds=(None, None),
    )
    return bool(best.status == 0 and -best.fun > len(y) / 2)
