"""Lessons 03 and 04: a model with two parameters, so that its whole cost can be drawn as a map.

Its one feature is an applicant's average mark, shifted and rescaled.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from .. import plots
from ..datasets import admissions
from ..inputs import Array
from ..model import log_loss, logistic

Loss = Callable[[Array, Array], Array]  # from scores and labels to each example's loss
Range = tuple[float, float]

APPLICANTS = admissions()
MARKS, Y = APPLICANTS.features.mean(axis=1), APPLICANTS.y.astype(float)
LOG_LEVELS = (0.33, 0.35, 0.4, 0.5, 0.7, 1, 1.5, 2.5)


@dataclass(frozen=True)
class Feature:
    """x₁ = (average mark − centre) / spread."""

    centre: float
    spread: float

    def design(self, marks: Array = MARKS) -> Array:
        return np.column_stack([np.ones(len(marks)), (marks - self.centre) / self.spread])


TENS = Feature(65, 10)


def squared_error(z: Array, y: Array) -> Array:
    return (logistic(z) - y) ** 2


LOSSES: dict[str, Loss] = {"log loss": log_loss, "squared error": squared_error}


def mean_loss(loss: Loss, thetas: Array, X: Array) -> Array:
    """The cost at each row of `thetas`, worked out in blocks to spare memory."""
    blocks = np.array_split(thetas, 1 + len(thetas) // 500)
    return np.concatenate([loss(block @ X.T, Y).mean(axis=1) for block in blocks])


class FitPanel:
    """The applicants by average mark, with the hypothesis and its boundary."""

    MARKS = np.linspace(30, 100, 141)

    def __init__(self, ax: Axes) -> None:
        plots.draw_classes(ax, np.column_stack([MARKS, Y]), Y, APPLICANTS.class_names)
        ax.set(xlim=(30, 100), ylim=(-0.06, 1.06), yticks=[0, 0.5, 1], title="The fit")
        ax.set(xlabel="average mark", ylabel="label y, and hypothesis h")
        (self.curve,) = ax.plot([], [], color=plots.GREEN, label="h", animated=True)
        self.boundary = ax.axvline(0, color=plots.INK, lw=1.2, label="boundary", animated=True)

    def show(self, theta: Array, feature: Feature) -> list[Artist]:
        z = feature.design(self.MARKS) @ theta
        self.curve.set_data(self.MARKS, logistic(z))
        if (z[0] >= 0) == (z[-1] >= 0):  # one prediction for every mark in view
            return [self.curve]
        self.boundary.set_xdata([feature.centre - feature.spread * theta[0] / theta[1]] * 2)
        return [self.curve, self.boundary]


class CostMap:
    """The cost over the plane of θ₀ and θ₁, in bands of grey, with a key and a dot for θ."""

    SHADES = matplotlib.colormaps["Greys"](np.linspace(0, 0.58, len(LOG_LEVELS) + 1))

    def __init__(self, ax: Axes) -> None:
        self.ax = ax
        ax.set(xlabel="intercept θ₀", ylabel="weight θ₁", title="The cost, as a map")
        self.fill = plots.Grid(ax, 2).add_fill(self.SHADES)
        self.key = ax.inset_axes((1.03, 0, 0.04, 1))
        self.key.pcolormesh(self.SHADES[:, None])
        self.key.set(xticks=[], title="J")
        self.key.yaxis.tick_right()
        self.key.spines[:].set(visible=True, linewidth=0.5)
        (self.star,) = ax.plot([], [], "*", color=plots.YELLOW, mec=plots.INK, mew=0.6, ms=13)
        (self.dot,) = ax.plot([], [], "o", color=plots.PURPLE, mec=plots.INK, label="θ", zorder=4)
        self.dot.set_animated(True)

    def grid(self, view: tuple[Range, Range], size: int) -> plots.Grid:
        """Look at these ranges of θ₀ and θ₁, and give the points that cover them."""
        self.ax.set(xlim=view[0], ylim=view[1])
        return plots.Grid(self.ax, size)

    def paint(self, grid: plots.Grid, costs: Array, levels: Sequence[float]) -> None:
        """Change what holds still. Where a cost is NaN, the map has a hole."""
        self.fill.set_paths(grid.contours(costs).bands([-np.inf, *levels, np.inf]))
        labels = [f"{level:z.3g}".replace("-", "−") for level in levels]
        self.key.set_yticks(range(1, len(levels) + 1), labels)

    def show(self, theta: Array) -> Artist:
        self.dot.set_data(*theta[:, None])
        self.dot.set_clip_on(not self.ax.viewLim.contains(*theta))  # whole, even on the edge
        return self.dot
