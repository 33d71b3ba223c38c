"""BFGS in single precision, for tables of up to a few dozen features.

Their Hessian takes only as long as a few gradients. So it is measured once or twice, and after each
step it is corrected by how the gradient changed. Like `subspace`, this search proves nothing.
"""

import numpy as np

from ..inputs import Array
from .cholesky import add_to_diagonal
from .descend import SMALL_DROP
from .line_search import stretched
from .objective import Objective
from .threads import linalg
from .walker import Walker

BEST_UP_TO = 32  # columns. With more, `subspace` is quicker if it can take them one at a time
FEWEST_CELLS = 15_000
MAX_ROUNDS = 25
MAX_HALVINGS = 20  # a step can throw an extreme row very far onto its wrong side
NEAR = 1e-7  # below this drop in J, a few slow steps take less time than a new Hessian
LIFT = 1e-5  # as a share of the diagonal: above single precision's rounding


def suits_narrow(objective: Objective) -> bool:
    """A small X would not repay the copy, and a large one does better to start from a sample."""
    m, n = objective.m, objective.n
    if objective.layout.numbers_per_row < 2.5:  # a single feature leaves no room for the copy
        return False
    most_cells = 4_500_000 if n <= 60 else 700_000 if n <= 81 else 0
    return m > 10 * n and FEWEST_CELLS < m * n < most_cells


def search_narrow(objective: Objective, start: Array | None) -> tuple[Array, int, bool]:
    """A better theta, the number of rounds taken, and whether it seems to be the minimum."""
    walker = Walker(objective, start)
    inverse, measured_in, last_drop = _inverse(walker.hessian()), 0, 4.0  # drops are in J
    for count in range(MAX_ROUNDS):
        downhill, weight = walker.downhill, walker.weight
        step = linalg().blas.dsymv(1, inverse, downhill)
        drop = step.dot(downhill) / objective.m
        if count > measured_in + 2 and drop > max(last_drop / 5, NEAR):
            inverse = _inverse(H := walker.hessian())
            # This sum counts the directions that curve by less than the lift.
            if measured_in and LIFT * inverse.diagonal().dot(H.diagonal()) > 0.5:
                break
            step, measured_in = inverse.dot(downhill), count
            drop = step.dot(downhill) / objective.m
        if 0 <= drop < SMALL_DROP:
            return walker.uncentred(walker.theta + step), count + 1, True
        if not 0 <= drop < 4 or (not objective.penalized and walker.margins.min() > 0):
            break  # it has gone astray, or the classes seem separable
        step = _walk(walker, stretched(drop, last_drop) * step)
        inverse *= weight / walker.weight  # most of the change is that all the rows weigh less
        _correct(inverse, step, downhill - walker.downhill)
        last_drop = drop
    return walker.uncentred(walker.theta), count + 1, False


def _walk(walker: Walker, step: Array) -> Array:
    """Take the step, and halve it while it ends on a climb about as steep as the first fall."""
    downhill = walker.downhill
    walker.move(step)
    for _ in range(MAX_HALVINGS):
        if not step.dot(walker.downhill) < -0.9 * step.dot(downhill):
            break
        step = step / 2
        walker.move(-step)
    return step


def _inverse(H: Array) -> Array:
    """H is lifted first. If it still has no inverse, the identity must do."""
    add_to_diagonal(H, LIFT * H.diagonal() + (H.diagonal() == 0))
    return linalg().lapack.dposv(H, np.eye(len(H)))[1]


def _correct(inverse: Array, step: Array, change: Array) -> None:
    """Make it turn this change in the gradient into the step that caused it.

    That is done in place, and to its upper triangle alone.
    """
    blas = linalg().blas
    expected, bend = blas.dsymv(1, inverse, change), step.dot(change)
    mend = (1 + expected.dot(change) / bend) / 2 * step - expected
    blas.dsyr2(1 / bend, step, mend, a=inverse, overwrite_a=1)
