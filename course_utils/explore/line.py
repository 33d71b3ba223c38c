"""Lesson 2: turn and slide a straight boundary over the admissions.

Sliders for θ itself would fight each other: the marks lie far from (0, 0), so a small change in
a weight throws the line out of the picture. These turn it about the middle of the marks instead.
"""

import numpy as np

from .. import datasets, plots
from ..figures.lesson_02 import MARK_LIMITS, DecisionPanel, add_rings
from ..inputs import Array
from ..model import logistic
from .controls import slider
from .explorer import Explorer, Frame
from .phrases import number

MIDDLE = np.array([65.0, 65.0])
DISTANCES = np.linspace(-80, 80, 161)
ARROW = np.array([[0, 0], [9, 0], [6.5, 2], [9, 0], [6.5, -2]])  # along and across, in marks


class LineExplorer(Explorer):
    def __init__(self) -> None:
        picture, (plane, side) = plots.figure(
            "Two linked panels: applicants by their two marks with a movable straight boundary "
            "and the mistakes ringed, and the same applicants by their distance from that line.",
            columns=2,
            height=340,
        )
        data = datasets.admissions()
        self.panel = DecisionPanel(plane, data, MARK_LIMITS, degree=1)
        plane.set_title("From above")
        (self.arrow,) = plane.plot([], [], color=plots.GREEN, lw=2.4, zorder=5, animated=True)
        self.markers = plots.draw_classes(
            side, data.features, data.y, data.class_names, animated=True
        )
        self.rings = add_rings(side)
        (self.curve,) = side.plot([], [], color=plots.PURPLE, label="h", animated=True)
        self.end_on = side.axvline(0, color=plots.INK, lw=1, animated=True)
        side.axhline(0.5, color=plots.GREY, lw=0.6, ls=":")
        side.set(xlim=DISTANCES[[0, -1]], ylim=(-0.08, 1.08), yticks=[0, 0.5, 1])
        side.set(xlabel="distance from the line, along the arrow (marks)", ylabel="label y, and h")
        side.set_title("From the side, looking along the line")
        plots.legend(picture, [*self.panel.legend_entries(), self.curve], columns=7)
        super().__init__(
            picture,
            turn=slider("turn (degrees)", -180, 180, 5, 90),
            slide=slider("slide (marks)", -30, 30, 1, -20),
            steepness=slider("steepness", 0.0, 0.6, 0.05, 0.1),
        )

    def direction(self) -> Array:
        """The arrow, with length 1. Rounding makes the cosine of 90° exactly 0."""
        angle = np.radians(self["turn"])
        return np.array([np.cos(angle), np.sin(angle)]).round(14)

    def theta(self) -> Array:
        direction = self.direction()
        return self["steepness"] * np.append(-direction @ MIDDLE - self["slide"], direction)

    def frame(self) -> Frame:
        theta, direction, data = self.theta(), self.direction(), self.panel.data
        wrong, foot = self.panel.wrong(theta), MIDDLE + self["slide"] * direction
        across = [-direction[1], direction[0]]
        self.arrow.set_data((foot + ARROW @ [direction, across]).T)
        from_side = np.column_stack([(data.features - foot) @ direction, data.y])
        plots.move_classes(self.markers, from_side, data.y)
        self.rings.set_data(from_side[wrong].T)
        self.curve.set_data(DISTANCES, logistic(self["steepness"] * DISTANCES))
        artists = [*self.panel.show(theta), *self.markers, self.rings, self.curve]
        text = (
            f"{wrong.sum()} mistakes among {len(wrong)} applicants.\n"
            f"θ₀ = {number(theta[0])}, θ₁ = {number(theta[1], 3)}, θ₂ = {number(theta[2], 3)}.\n"
            f"{describe_line(theta)}"
        )
        return Frame([*artists, self.arrow, self.end_on] if theta.any() else artists, text)


def describe_line(theta: Array) -> str:
    if not theta.any():
        return "There is no boundary: z = 0 and h = 0.5 everywhere, and the tie admits everyone."
    if theta[2] == 0:
        return f"θ₂ = 0, so the boundary is the vertical line x₁ = {-theta[0] / theta[1]:.1f}."
    height, slope = -theta[:2] / theta[2]
    if slope == 0:
        return f"θ₁ = 0, so the boundary is the horizontal line x₂ = {height:.1f}."
    sign = "−" if slope < 0 else "+"
    return f"The boundary is the line x₂ = {number(height, 1)} {sign} {abs(slope):.2f} x₁."
