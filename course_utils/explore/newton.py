"""Lesson 5: Newton's method on one parameter, as a jump to the bottom of a parabola."""

import numpy as np

from .. import plots
from ..datasets import admissions
from ..figures.lesson_05 import gap_axis
from ..inputs import Array
from ..model import logistic, softplus
from .controls import slider
from .explorer import Explorer, Frame
from .phrases import number

EDGE, STEPS = 6, 6
FLOOR = 1e-12
THETAS = np.linspace(-EDGE, EDGE, 200)


class NewtonExplorer(Explorer):
    """The admissions with an intercept only, so that every applicant gets h = g(θ₀)."""

    def __init__(self) -> None:
        picture, (curve, history) = plots.figure(
            "Two panels: the cost against the intercept, with the parabola that Newton's method "
            "fits at the current point, and the cost above the minimum at each step.",
            columns=2,
            height=300,
            width_ratios=[1.6, 1],
        )
        self.share = admissions().y.mean()
        self.minimum = self.cost(np.log(self.share / (1 - self.share)))
        curve.plot(THETAS, self.cost(THETAS), color=plots.INK, label="cost J")
        curve.set(xlim=(-EDGE, EDGE), ylim=(-1, 3.2), xlabel="θ₀", ylabel="cost")
        (self.parabola,) = curve.plot([], [], "--", color=plots.PURPLE, label="parabola")
        (self.here,) = curve.plot([], [], "o", color=plots.YELLOW, mec=plots.INK, label="now")
        (self.next,) = curve.plot([], [], "s:", color=plots.GREEN, label="next θ₀", ms=5)
        gap_axis(history, FLOOR)
        history.set(xlim=(-0.3, STEPS + 0.3), xlabel="step")
        (self.gaps,) = history.plot([], [], "o-", color=plots.INK, ms=4, clip_on=False)
        self.moving = [self.parabola, self.next, self.here, self.gaps]
        for artist in self.moving:
            artist.set(animated=True, in_layout=False)
        plots.legend(picture)
        super().__init__(
            picture,
            start=slider("start θ₀", -3.0, 3.0, 0.1, 2.0),
            step=slider("step", 0, STEPS, 1, 0),
        )

    def cost(self, theta: Array) -> Array:
        return softplus(theta) - self.share * theta  # the mean loss when every z is θ₀

    def slope_and_curvature(self, theta: Array) -> tuple[Array, Array]:
        h = logistic(theta)
        return h - self.share, h * (1 - h)

    def path(self) -> Array:
        """θ₀ at each step so far. It ends early if it leaves the picture."""
        thetas = [self["start"]]
        while len(thetas) <= self["step"] and abs(thetas[-1]) <= EDGE:
            slope, curvature = self.slope_and_curvature(thetas[-1])
            thetas.append(thetas[-1] - slope / curvature)
        return np.array(thetas)

    def frame(self) -> Frame:
        path = self.path()
        theta, costs = path[-1], self.cost(path)
        self.gaps.set_data(range(len(path)), (costs - self.minimum).clip(FLOOR, 10))
        if abs(theta) > EDGE:
            return Frame(
                [self.gaps],
                f"Step {len(path) - 1} threw θ₀ out of the picture, to {number(theta, 1)}. The "
                "cost is flatter still out there, so each jump would be longer than the last.",
            )
        slope, curvature = self.slope_and_curvature(theta)
        jump, d = -slope / curvature, THETAS - theta
        self.parabola.set_data(THETAS, costs[-1] + slope * d + curvature * d**2 / 2)
        self.here.set_data([theta], [costs[-1]])
        self.next.set_data(
            [theta + jump] * 2, [costs[-1] + slope * jump / 2, self.cost(theta + jump)]
        )
        text = (
            f"At θ₀ = {number(theta, 4)} the cost is {costs[-1]:.6f}, "
            f"the slope is {number(float(slope), 4)} and the curvature is {curvature:.4f}.\n"
            f"The parabola is lowest at θ₀ − slope / curvature = {number(theta + jump, 4)}."
        )
        return Frame(self.moving, text)
