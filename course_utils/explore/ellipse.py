"""Lesson 2: six parameters bend the boundary round the microchips."""

import numpy as np

from .. import datasets, plots
from ..features import polynomial_features
from ..figures.lesson_02 import TEST_LIMITS, DecisionPanel
from ..inputs import Array
from .controls import slider
from .explorer import Explorer, Frame

LABELS = "θ₀ (intercept)", "θ₁ (x₁)", "θ₂ (x₂)", "θ₃ (x₁²)", "θ₄ (x₁x₂)", "θ₅ (x₂²)"
START = 4.0, 0.0, 0.0, -4.0, 0.0, -4.0  # the circle of radius 1


def name_boundary(theta: Array) -> str | None:
    """The conic section on which the score changes sign, or None if it never does.

    The sliders move in halves, which floats hold exactly, so comparing with 0 is safe.
    """
    f, d, e, a, b, c = theta  # z = a·x₁² + b·x₁x₂ + c·x₂² + d·x₁ + e·x₂ + f
    if not (a or b or c):
        return "a straight line" if d or e else None
    discriminant = b**2 - 4 * a * c
    determinant = 4 * a * c * f + b * d * e - a * e**2 - c * d**2 - f * b**2
    if discriminant > 0:
        return "a hyperbola" if determinant else "a pair of crossing lines"
    if discriminant < 0:
        if determinant * a >= 0:
            return None
        return "a circle" if a == c and not b else "an ellipse"
    if determinant:
        return "a parabola"
    return "a pair of parallel lines" if d**2 + e**2 > 4 * (a + c) * f else None


class EllipseExplorer(Explorer):
    def __init__(self) -> None:
        picture, (plane, cut) = plots.figure(
            "Two linked panels: microchips with a curved boundary set by six parameters and the "
            "mistakes ringed, and the score along the horizontal line through the middle.",
            columns=2,
            height=330,
        )
        self.panel = DecisionPanel(plane, datasets.microchips(), TEST_LIMITS, degree=2)
        plane.set_title("From above")
        self.path = plane.axhline(0, color=plots.PURPLE, lw=1, ls="--", animated=True)
        self.x1 = np.linspace(*TEST_LIMITS, 51)
        self.path_X = polynomial_features(np.outer(self.x1, [1, 0]), 2)
        cut.axhline(0, color=plots.GREY, lw=0.6, ls=":")
        cut.set(xlim=TEST_LIMITS, ylim=(-11, 11), xlabel="test 1, x₁", ylabel="score z")
        cut.locator_params(nbins=5)
        cut.set_title("The score along the dashed line, x₂ = 0")
        (self.scores,) = cut.plot([], [], "--", color=plots.PURPLE, animated=True)
        plots.legend(picture, self.panel.legend_entries())
        sliders = {
            f"theta{j}": slider(LABELS[j], -10.0, 10.0, 0.5, start) for j, start in enumerate(START)
        }
        super().__init__(picture, **sliders)

    def frame(self) -> Frame:
        theta = np.array([self[name] for name in self.controls])
        self.scores.set_data(self.x1, self.path_X @ theta)
        artists = [*self.panel.show(theta), self.path, self.scores]
        boundary, shape = self.panel.shading.boundary, name_boundary(theta)
        if not theta.any():
            verdict = "There is no boundary: z = 0 everywhere, and the tie accepts every chip."
        elif shape is None:
            verdict = "There is no boundary to draw: the score never changes sign."
            artists.remove(boundary)
        elif np.size(boundary.get_xdata()):
            verdict = f"The boundary is {shape}."
        else:
            verdict = f"The boundary is {shape}, but it is out of sight."
        wrong = self.panel.wrong(theta)
        return Frame(artists, f"{wrong.sum()} mistakes among {len(wrong)} chips.\n{verdict}")
