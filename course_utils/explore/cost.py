"""Lesson 3: θ on the map of the cost, beside the fit that it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from matplotlib.patches import Rectangle

from .. import plots
from ..inputs import Array
from ..model import log_loss, logistic
from . import learner
from .controls import choice, slider
from .explorer import Explorer, Frame, NoAnswer
from .landscape import LOG_LEVELS, LOSSES, MARKS, TENS, CostMap, FitPanel, Y, mean_loss
from .phrases import number

X = TENS.design()
VIEW = (-8.0, 8.0), (-4.0, 12.0)
LEVELS = {"log loss": LOG_LEVELS, "squared error": (0.11, 0.13, 0.17, 0.25, 0.4, 0.55, 0.7, 0.8)}
YOURS = "your cost"


@dataclass(frozen=True)
class Surface:
    grid: plots.Grid
    costs: Array  # one for each of the grid's points; NaN where there is none
    levels: Sequence[float]
    remark: str


def learner_surface(cost: Callable[..., Any], grid: plots.Grid) -> Surface:
    """The learner's cost at every point. It may fail at some, as the textbook formula does."""
    costs = np.full(len(grid.points), np.nan)
    try:
        learner.run(cost, (), np.zeros(2), X, Y.astype(int))
    except learner.NotFinite:
        pass
    except NoAnswer as reason:  # a stub or a plain bug: asking at every point would add nothing
        return Surface(grid, costs, LOG_LEVELS, str(reason))
    for index, theta in enumerate(grid.points):
        try:
            costs[index] = learner.run(cost, (), theta, X, Y.astype(int)).clip(-1e30, 1e30)
        except NoAnswer:
            continue
    holes = np.isnan(costs)
    if holes.all():
        remark = "Your cost is NaN or infinite all over the map. Check what goes into each log."
        return Surface(grid, costs, LOG_LEVELS, remark)

    known = costs[~holes]
    # The textbook formula loses digits well before it fails, hence the loose tolerance.
    agrees = np.allclose(known, mean_loss(log_loss, grid.points[~holes], X), rtol=0.01)
    remark = f"Its map {'looks like' if agrees else 'differs from'} that of log loss."
    if holes.any():
        rounded = (logistic(grid.points[holes] @ X.T) == 1).any(axis=1).all()
        remark += "\nIn the hatched part it gives no finite number" + (
            ": there some h rounds to exactly 1, and log(1 − h) is log 0."
            if rounded
            else ", and rounding in h does not explain that. Move θ there to see what happens."
        )
    return Surface(grid, costs, LOG_LEVELS if agrees else levels_for(known), remark)


def levels_for(costs: Array) -> list[float]:
    """Rising levels that suit costs of any size, even if all are equal."""
    span = max(np.ptp(costs), 1e-6 * (1 + abs(costs.min())))
    return list(costs.min() + span * np.linspace(0.1, 0.9, len(LOG_LEVELS)))


class CostExplorer(Explorer):
    def __init__(self, cost: Callable[..., Any] | None = None) -> None:
        """Give your own cost(theta, X, y) to see its map."""
        picture, (fit, plane) = plots.figure(
            "Two linked panels: applicants by average mark with the sigmoid that θ gives, and a "
            "map of the cost over the intercept and the weight, with θ as a dot.",
            columns=2,
        )
        self.cost, self.fit, self.map = cost, FitPanel(fit), CostMap(plane)
        (self.gaps,) = fit.plot([], [], color=plots.GREY, lw=0.6, zorder=1, animated=True)
        self.map.star.set(label="lowest on the map", clip_on=False, in_layout=False)
        self.hatch = Rectangle((0, 0), 1, 1, transform=plane.transAxes, zorder=-1, hatch="////")
        self.hatch.set(facecolor="white", edgecolor=plots.PURPLE, linewidth=0)
        plane.add_artist(self.hatch)
        plots.legend(picture)
        self.surface, self.painted = cache(self._surface), ""
        super().__init__(
            picture,
            theta0=slider("intercept θ₀", *VIEW[0], 0.1, 3.0),
            theta1=slider("weight θ₁", *VIEW[1], 0.1, 1.0),
            loss=choice("map of", list(LOSSES) if cost is None else [YOURS, *LOSSES]),
        )

    def _surface(self, name: str) -> Surface:
        if name == YOURS and self.cost is not None:
            return learner_surface(self.cost, self.map.grid(VIEW, 41))
        grid = self.map.grid(VIEW, 161)
        costs = mean_loss(LOSSES[name], grid.points, X)
        return Surface(grid, costs, LEVELS[name], f"The lowest on the map is {costs.min():.3f}.")

    def _paint_map(self, surface: Surface) -> None:
        self.map.paint(surface.grid, surface.costs, surface.levels)
        holes = np.isnan(surface.costs)
        self.hatch.set_visible(bool(holes.any() and not holes.all()))
        lowest = [] if holes.all() else [np.nanargmin(surface.costs)]
        self.map.star.set_data(*surface.grid.points[lowest].T)

    def frame(self) -> Frame:
        name, theta = self["loss"], np.array([self["theta0"], self["theta1"]]).round(1)
        surface = self.surface(name)
        if name != self.painted:
            self._paint_map(surface)
            self.painted = name
        z = X @ theta
        # One line with breaks draws every applicant's gap between y and h at once.
        ends = np.column_stack([Y, logistic(z), np.full(len(Y), np.nan)])
        self.gaps.set_data(MARKS.repeat(3), ends.ravel())
        artists = [self.gaps, *self.fit.show(theta, TENS), self.map.show(theta)]
        if np.isnan(surface.costs).all():
            return Frame(artists, surface.remark, name)
        if name == YOURS and self.cost is not None:
            return Frame(artists, f"{own_value(self.cost, theta)}\n{surface.remark}", name)
        losses = LOSSES[name](z, Y)
        text = (
            f"Mean {name}: J = {losses.mean():.3f}. {surface.remark}\n"
            f"Wrong predictions: {np.sum((z >= 0) != Y)} of {len(Y)}. "
            f"The largest loss of a single applicant is {losses.max():.2f}."
        )
        return Frame(artists, text, name)


def own_value(cost: Callable[..., Any], theta: Array) -> str:
    right = f"Mean log loss is {log_loss(X @ theta, Y).mean():.3f}."
    try:
        value = learner.run(cost, (), theta, X, Y.astype(int))
    except learner.NotFinite:
        return f"At this θ your cost is NaN or infinite. {right}"
    except NoAnswer as reason:
        return f"At this θ: {reason}"
    return f"At this θ your cost is {number(float(value), 3)}. {right}"
