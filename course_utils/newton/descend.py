"""Walk downhill until the point is shown to be the minimum, or the rows to be separable."""

import numpy as np

from ..inputs import Array, require_finite
from .balance import is_separable
from .curvature import SMALL_GAP, Unsuitable
from .line_search import line_search, stretched
from .objective import Objective, Point, Stuck
from .sample import Sample, gives_a_start, sample_of
from .selection import Selected
from .separation import Separable, has_telltale_column, separates, separates_once_mended
from .steps import DEAR, Steps, hessian_price
from .tidy import tidied
from .whitening import Whitened, restated

SMALL_DROP = 1e-10  # in J. A step that promises less is the last, if the gap is small too
LOST = 1e-5  # in J. Weights on X's own columns that cost this much more have lost the answer
MAX_DOUBTS = 30  # small drops with no proof, before rounding is taken to be what prevents one
PATIENCE = 40  # steps in which the cost must fall, or they are going round in a circle
MAX_STEPS = 1_000
STILL = 1e-7  # a step that changes no margin by this share has nowhere left to go
SETTLED = 20  # a row with a larger margin has a loss below 2e-9


class _Unproved(Stuck):
    """Holds a theta for the raw problem that no step improves, its cost, and the steps taken."""


class _Restate(Exception):
    """Holds the tidied objective (None asks for a slower cure), a start, and the steps so far."""


def minimize(objective: Objective, start: Array | None) -> tuple[Array, float, int]:
    """The best theta, its cost and the number of steps."""
    try:
        return _with_cures(objective, start)
    except _Unproved as stop:
        theta, reached, moves = stop.args
    theta, cost = _without_settled_rows(objective.raw, theta)
    if cost > reached + LOST * objective.m:
        raise Stuck
    return theta, cost, moves


def _with_cures(objective: Objective, start: Array | None) -> tuple[Array, float, int]:
    earlier = 0
    while True:  # at most four times: as given, tidied, selected, whitened
        try:
            theta, cost, moves = _descend(objective, start)
            if objective.faded:  # what was left out might lower the cost
                raise Stuck
            if objective.whitened and objective.raw.cost(theta) > cost + LOST * objective.m:
                raise Stuck
            return theta, cost, earlier + moves
        except _Restate as request:
            tidy, start, moves = request.args
        objective, earlier = tidy or _slow_cure(objective), earlier + moves
        start = None if start is None or objective.selected else objective.converted(start)


def _descend(
    objective: Objective, start: Array | None, rough: bool = False
) -> tuple[Array, float, int]:
    """As `minimize`, in these coordinates only. A rough theta is only fit to start from."""
    m, n = objective.m, objective.n
    # A sample gives a start if it is large, and a Hessian if there is a start or those are dear.
    wanted = start is not None or gives_a_start(objective) or hessian_price(objective, m) > DEAR
    sample = sample_of(objective) if wanted else None
    point, warm = _first_point(objective, sample, start)
    # Chance alone puts a sample's minimum a drop of about n from that of all the rows.
    tolerance = 0.3 * n if rough else SMALL_DROP * m
    steps = Steps(objective, tolerance, sample, warm)
    moves, doubts, last_drop = 0, 0, np.inf if warm else float(m)
    earlier_cost, stalled = np.inf, False

    while moves < MAX_STEPS and not stalled:
        if not objective.penalized and objective.separated_by(point.margins):
            raise Separable
        try:
            step, drop = steps.propose(point)
            gap = steps.gap(point) if drop < tolerance and not rough else np.inf
        except Unsuitable as failure:
            failure.__traceback__ = None  # it holds on to the Hessian that failed
            tidy = tidied(objective)
            if tidy is None and steps.fall_back():
                continue
            if rough or objective.whitened:
                raise Stuck from None
            restart = objective.original(point.theta) if warm or moves else None
            raise _Restate(tidy, restart, moves) from None

        moves += 1
        if drop < tolerance:
            if rough:
                return point.theta - step, np.nan, moves
            if gap < SMALL_GAP * m:
                return *_finish(objective, point, step), moves
            if steps.is_exact and _is_still(objective, point, step):
                doubts = MAX_DOUBTS  # every further step would find the same
            if not objective.penalized and _shows_separation(objective, steps, point, step, doubts):
                raise Separable
            doubts += 1
            if doubts > MAX_DOUBTS:
                break
            if doubts > 3 or gap > 100 * SMALL_GAP * m:
                steps.distrust()

        length = stretched(drop, last_drop) if steps.is_newton or moves == 1 else 1.0
        point, length = line_search(objective, point, step, drop, length)
        if length < 0.3:
            steps.distrust()
        last_drop = max(drop, 1e-300)
        if moves % PATIENCE == 0:
            cost = objective.cost(point.theta, point.margins)
            earlier_cost, stalled = cost, cost >= earlier_cost * (1 - 1e-13)
    else:
        if not (rough or objective.whitened):
            raise _Restate(None, objective.original(point.theta), moves)

    if not objective.penalized and is_separable(objective, objective.all_margins(point.theta)):
        raise Separable
    reached = objective.cost(point.theta, point.margins)
    raise _Unproved(objective.original(point.theta), reached, moves)


def _is_still(objective: Objective, point: Point, step: Array) -> bool:
    def moves_a_row(block: slice) -> bool:
        shifts = np.abs(objective.block_margins(step, block))
        return not (shifts < STILL * (1 + np.abs(point.margins[block]))).all()

    return not any(map(moves_a_row, objective.layout.blocks))


def _shows_separation(
    objective: Objective, steps: Steps, point: Point, step: Array, doubts: int
) -> bool:
    """The tests for a cost that has all but stopped falling, from the cheapest to the dearest."""
    if separates(objective, -step) or (doubts == 0 and has_telltale_column(objective)):
        return True
    levelled = steps.levelled(point.theta)
    if separates(objective, levelled):
        return True
    return doubts in (2, 8, MAX_DOUBTS) and separates_once_mended(objective, levelled)


def _slow_cure(failed: Objective) -> Objective:
    raw = failed.raw
    require_finite(raw.X, "X")  # a NaN ends up here, so no pass is spent on seeking one
    if not (raw.penalized or failed.selected):
        if has_telltale_column(raw):
            raise Separable
        if 64 * raw.n * min(raw.m, raw.n) > raw.layout.room:  # too little room to whiten
            selected = restated(raw, Selected)
            # With a column for each distinct row, any scores at all are possible.
            if selected.n == raw.m or separates(selected, selected.nearest(raw.signs)):
                raise Separable
            return selected
    return restated(raw, Whitened)


def _without_settled_rows(objective: Objective, theta: Array) -> tuple[Array, float]:
    """The last resort. Rows far on their right side cost nothing, yet can blind the Hessian.

    Leaving them out can only lower the minimum, so a theta that costs no more than that is best.
    """
    X, signs, rows = objective.X, objective.signs, np.arange(objective.m)
    candidates, lowest = [theta], 0.0
    while True:  # a loop, since calling `minimize` would pile up copies of the rows
        unsettled = objective.all_margins(candidates[0])[rows] < SETTLED
        rows = rows[unsettled]
        if unsettled.all() or len(np.unique(signs[rows])) < 2:
            break
        try:
            best, lowest, _ = _with_cures(Objective(X[rows], signs[rows], objective.penalty), None)
            candidates.insert(0, best)
            break
        except _Unproved as stop:
            candidates.insert(0, stop.args[0])
        except Separable, Stuck:
            break
    for candidate in candidates:
        if (cost := objective.cost(candidate)) < lowest + SMALL_GAP * objective.m:
            return candidate, cost
    raise Stuck


def _first_point(
    objective: Objective, sample: Sample | None, start: Array | None
) -> tuple[Point, bool]:
    """Where to begin, and whether that is a guess. A bad guess gives way to the baseline."""
    if start is None and sample and sample.rarer > 10 * sample.n:
        try:
            start = _descend(sample, None, rough=True)[0]
        except Separable, ValueError:
            if tidy := tidied(objective):
                raise _Restate(tidy, None, 0) from None
    baseline, baseline_cost = objective.baseline()
    if start is not None:
        point = objective.at(start)
        # By convexity the guess costs at most this much more, which often settles it cheaply.
        excess = point.gradient.dot(start - baseline)
        if excess < baseline_cost / 10 or objective.cost(start, point.margins) < baseline_cost:
            return point, True
    return objective.at(baseline), False


def _finish(objective: Objective, point: Point, step: Array) -> tuple[Array, float]:
    """The proof was for the point, so the last step counts only if it does no harm."""
    theta = point.theta - step
    margins = objective.margins(theta)
    cost = objective.cost(theta, margins)
    moved = sum(part.dot(part) for part in objective.shifts(point, theta, margins))
    # No loss curves by more than 1/4, which often settles it without a second cost.
    harm = (moved / 4 + step.dot(objective.penalty * step)) / 2
    if not harm < 10 * SMALL_DROP * cost:
        proven = objective.cost(point.theta, point.margins)
        if not cost <= proven * (1 + 1e-12):
            theta, cost = point.theta, proven
    return objective.answer(theta, cost)
