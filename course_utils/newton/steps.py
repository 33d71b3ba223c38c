"""Choose each step, by the cheapest curvature that keeps the descent quick.

On a small problem that is a fresh Hessian every time: Newton's method. On a large one a Hessian
costs as much as many gradients, so an old or rough one is kept, and corrected by L-BFGS.
These choices affect only the time taken, since `gap` has the last word on any answer.
"""

from collections import deque
from contextlib import suppress
from math import inf, isfinite
from typing import Literal

from ..inputs import Array
from .curvature import Care, Hessian, Unsuitable, thin_gap
from .objective import Objective, Point
from .sample import Sample

Kind = Literal["sampled"] | Care
LONG_STEP = 0.002  # a step that bends J by more ends where the curvature is quite different
DEAR = 5  # a price above which even a cold start makes do with a sample's Hessian


def hessian_price(objective: Objective, rows: int) -> float:
    """About how many gradients take as long as one Hessian of this many rows."""
    m, n = objective.m, objective.n
    per_row = 10 + n + n**2 / 50 + (0 if objective.layout.keeps_rows else 15)
    return (rows * per_row + n**3 / 150) / (0.35 * objective.cells_read + 12 * m + 25_000)


class Steps:
    """`warm` says that the descent begins near the minimum."""

    _curvature: Hessian

    def __init__(
        self, objective: Objective, tolerance: float, sample: Sample | None, warm: bool
    ) -> None:
        self._objective, self._tolerance, self._sample = objective, tolerance, sample
        self._price = hessian_price(objective, objective.m)
        self._kinds: list[Kind] = []  # the first is in use, and gives way to the next
        if sample and (warm or self._price > DEAR):
            self._kinds.append("sampled")
        if not objective.nearly_dependent:
            # A quick Hessian must remember which rows it skipped.
            if self._price > 1.5 and objective.layout.keeps_rows and not objective.whitened:
                self._kinds.append("quick")
            self._kinds.append("exact")
        if not objective.whitened:
            self._kinds.append("careful")
        self._trusted = False
        self._drops: list[float] = []  # one for each step by the present curvature
        self._history: deque[tuple[Array, Array, float]] = deque(maxlen=8)

    @property
    def is_newton(self) -> bool:
        """Whether the last step came from the Hessian of all rows at its own starting point."""
        return len(self._drops) == 1 and self._kinds[0] != "sampled"

    @property
    def is_exact(self) -> bool:
        """Whether that Hessian was in double precision too."""
        return self.is_newton and self._kinds[0] != "quick"

    def propose(self, point: Point) -> tuple[Array, float]:
        """The step to subtract from theta, and its drop: twice the fall in cost it predicts."""
        if self._trusted and self._price > 1:
            step = self._corrected(point)
            drop = float(step.dot(point.gradient))
            if drop > 0 and self._is_worth_keeping(drop):
                self._drops.append(drop)
                self._previous = point.theta, point.gradient
                return step, drop
        self._history.clear()
        with suppress(AttributeError):
            del self._curvature  # so that two are never held at once
        self._curvature = self._measure(point)
        step = self._curvature.solve(point.gradient)
        drop = float(step.dot(point.gradient))
        if not isfinite(drop):
            raise Unsuitable
        self._trusted, self._drops, self._previous = True, [drop], (point.theta, point.gradient)
        return step, drop

    def gap(self, point: Point) -> float:
        """The most by which the point's cost can exceed the minimum."""
        try:
            gap = self._curvature.gap(point)
        except Unsuitable:
            if self._kinds[0] in ("exact", "careful"):
                raise
            return inf
        # An old sample's weights can be too far out for a proof, and a full Hessian is dear.
        if self._kinds[0] == "sampled" and self._price > DEAR and gap > 1000 * self._tolerance:
            return min(gap, thin_gap(self._objective, point))
        return gap

    def levelled(self, theta: Array) -> Array:
        """Theta, changed so that the rows which it leaves near the boundary lie right on it."""
        for near in 10, 1, 1:  # each round removes most of the last one's rounding
            theta = theta - self._curvature.part_moving(theta, near)
        return theta

    def fall_back(self) -> bool:
        """Give up a kind of curvature that is unsuitable. False if it was the last."""
        self._kinds.pop(0)
        self._trusted, self._drops = False, []
        return bool(self._kinds)

    def distrust(self) -> None:
        """Measure the curvature afresh for the next step, and with more care if it was fresh."""
        if self.is_newton and self._kinds[0] == "quick":
            self._kinds.pop(0)
        self._trusted = False

    def _measure(self, point: Point) -> Hessian:
        if self._drops and self._kinds[0] == "sampled":
            self._kinds.pop(0)  # a second one would be no better than the first
        if (kind := self._kinds[0]) == "sampled":
            care: Care = "careful" if self._objective.nearly_dependent else "exact"
            return Hessian(self._objective, point, self._sample, care)
        hessian = Hessian(self._objective, point, care=kind)
        self._price = hessian_price(self._objective, hessian.rows_used)
        return hessian

    def _is_worth_keeping(self, drop: float) -> bool:
        """Whether, at the recent rate, this curvature finishes sooner than a new one would."""
        if len(self._drops) < min(self._price, 3 + self._price / 2) or drop < self._tolerance:
            return True
        recent = self._drops[-2:]
        rate = (drop / max(recent[0], drop)) ** (1 / len(recent))
        steps_after = 3  # what a new curvature would need
        return drop * rate ** (self._price + steps_after) < self._tolerance

    def _corrected(self, point: Point) -> Array:
        """L-BFGS: mend the curvature by how the gradient changed over the last few steps."""
        moved, change = point.theta - self._previous[0], point.gradient - self._previous[1]
        bend = moved.dot(change)
        if not bend > 0:
            return 0 * moved  # rounding has taken over, and a drop of 0 asks for a new curvature
        while self._history and self._history[0][2] > LONG_STEP * self._objective.m:
            self._history.popleft()
        self._history.append((moved, change, bend))
        scale = bend / change.dot(self._curvature.solve(change))
        rest, shares = point.gradient, []
        for moved, change, bend in reversed(self._history):
            shares.append(moved.dot(rest) / bend)
            rest = rest - shares[-1] * change
        step = scale * self._curvature.solve(rest)
        for moved, change, bend in self._history:
            step += (shares.pop() - change.dot(step) / bend) * moved
        return step
