"""Measure the extra memory of `fit` on awkward tables: python -m benchmarks.memory [--seed N]

Each figure is the most at λ = 0, 0.01 and 1, as a multiple of X, whether `fit` returns or raises.
"""

import argparse
from contextlib import suppress
from functools import partial

import numpy as np
import scipy.optimize  # noqa: F401  # fit imports it when needed, and that is not its memory

import course_utils as cu
from course_utils.inputs import Array

from .awkward import AWKWARD, EXTREME
from .fit import extra_memory
from .problems import made_up

SHAPES = [(30_000, 30), (2_000, 250), (700, 350), (450, 450), (330, 560), (250, 900), (100, 1_800)]
LAMS = [0, 0.01, 1]


def attempt(X: Array, y: np.ndarray, lam: float) -> None:
    with suppress(ValueError):
        cu.fit(X, y, lam)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the extra memory of fit.")
    parser.add_argument("--seed", type=int, default=0)
    seed = parser.parse_args().seed
    cu.fit(*made_up(500, 50, seed))  # the first fit also sets things up
    print(f"| Table | {' | '.join(f'{m:,} × {n:,}' for m, n in SHAPES)} |")
    print("|---" + "|--:" * len(SHAPES) + "|")
    for name, change in (AWKWARD | EXTREME).items():
        cells = []
        for m, n in SHAPES:
            X, y = made_up(m, n, seed)
            X = cu.add_intercept(change(X[:, 1:]))
            most = max(extra_memory(partial(attempt, X, y, lam)) for lam in LAMS)
            cells.append(f"{most / X.nbytes:.2f}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
