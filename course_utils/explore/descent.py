"""Lesson 4: gradient descent step by step, on the map, on the cost curve and on the data."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import plots
from ..descent import gradient_descent
from ..inputs import Array
from ..model import log_loss
from ..solver import fit
from . import learner
from .controls import choice, log_scale, play, slider, stops
from .explorer import Explorer, Frame
from .landscape import LOG_LEVELS, MARKS, TENS, CostMap, Feature, FitPanel, Y, mean_loss
from .phrases import number
from .runs import follow, verdict

STEPS, ALPHAS = 100, log_scale(1e-4, 100, digits=(1, 1.5, 3, 5, 7))
TOP = 15  # of the cost panel
FEATURES = {
    "(mark − 65) / 10": TENS,
    "raw mark": Feature(0, 1),
    "standardized": Feature(MARKS.mean(), MARKS.std()),
}
VIEW, RAW_VIEW = ((-5.0, 5.0), (-1.5, 8.5)), ((-23.0, 6.0), (-0.15, 0.39))
COURSE, OWN_GRADIENT, OWN_STEP = "the course", "your gradient", "your descent_step"


class DescentExplorer(Explorer):
    def __init__(
        self,
        gradient: Callable[..., Any] | None = None,
        descent_step: Callable[..., Any] | None = None,
        feature: str | None = None,
        alpha: float = 3.0,
    ) -> None:
        """Give your own gradient(theta, X, y) or descent_step(theta, X, y, alpha), or both."""
        picture, (plane, history, data) = plots.figure(
            "Three linked panels: the path of gradient descent on a map of the cost, the cost at "
            "each step, and the applicants with the current sigmoid and boundary.",
            columns=3,
            height=300,
            width_ratios=[1.15, 1, 1],
        )
        self.map, self.fit = CostMap(plane), FitPanel(data)
        self.best = fit(TENS.design(), Y)  # rescaling moves the minimum but keeps its cost
        self.map.star.set_label("minimum")
        plane.yaxis.set_label_coords(-0.2, 0.5)  # room for any feature's tick labels
        (self.trail,) = plane.plot([], [], ".-", color=plots.PURPLE, lw=1, ms=5, animated=True)
        self._draw_history(history)
        plots.legend(picture, columns=7)
        given = {OWN_GRADIENT: gradient, OWN_STEP: descent_step}
        self.own = {name: function for name, function in given.items() if function is not None}
        self.run, self.surface = lru_cache(1)(self._run), cache(self._surface)
        self.painted = ""
        controls = {
            "alpha": stops("learning rate α", ALPHAS, alpha),
            "start": slider("θ₀ at the start", -4.0, 4.0, 0.5, 3.0),
            "feature": choice("feature x₁", list(FEATURES), feature),
        }
        if self.own:
            controls["driver"] = choice("steps by", [*self.own, COURSE])
        controls["step"] = slider("step", 0, STEPS, 1, STEPS)  # last, so beside the play button
        super().__init__(picture, extras=[play(controls["step"], 200)], overlay=None, **controls)

    def _draw_history(self, ax: Axes) -> None:
        ticks = [0.3, 0.5, 1, 2, 5, 10]
        ax.set_yscale("log")
        ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
        ax.minorticks_off()
        ax.set(xlim=(-4, STEPS + 4), ylim=(0.26, TOP), title="The cost, step by step")
        ax.set(xlabel="step", ylabel="J (log scale)")
        ax.axhline(self.best.cost, ls=":", lw=1.2, color=plots.INK, label="lowest cost")
        (self.curve,) = ax.plot([], [], color=plots.PURPLE, lw=1.2, animated=True)
        (self.tip,) = ax.plot([], [], "o", color=plots.PURPLE, mec=plots.INK, animated=True)
        self.tip.set_clip_on(False)

    def _surface(self, name: str) -> tuple[plots.Grid, Array, Array]:
        """The grid, the cost at its points, and the best θ."""
        X = FEATURES[name].design()
        grid = self.map.grid(*((RAW_VIEW, 180) if name == "raw mark" else (VIEW, 70)))
        return grid, mean_loss(log_loss, grid.points, X), fit(X, Y).theta

    def _paint_map(self, name: str) -> None:
        grid, costs, best = self.surface(name)
        self.map.ax.set(xlim=grid.x1[0, [0, -1]], ylim=grid.x2[[0, -1], 0])
        self.map.paint(grid, costs, LOG_LEVELS)
        self.map.star.set_data(*best[:, None])

    def _run(self, alpha: float, start: float, name: str, driver: str) -> tuple[Array, Array, str]:
        """The path, its true costs, and how it went."""
        X, y, theta = FEATURES[name].design(), Y.astype(int), np.array([start, 0.0])
        if driver == COURSE:
            path = gradient_descent(X, y, alpha, STEPS, start=theta)
            return path.thetas, path.costs, verdict(path.thetas, path.costs, self.best.cost)

        def step(theta: Array) -> Array:
            if driver == OWN_STEP:
                return learner.run(self.own[driver], (2,), theta, X, y, alpha)
            return theta - alpha * learner.run(self.own[driver], (2,), theta, X, y)

        thetas, failure = follow(step, theta, STEPS)
        costs = mean_loss(log_loss, thetas, X)
        return thetas, costs, failure or verdict(thetas, costs, self.best.cost)

    def frame(self) -> Frame:
        name, driver = self["feature"], self["driver"] if self.own else COURSE
        if name != self.painted:
            self._paint_map(name)
            self.painted = name
        thetas, costs, story = self.run(self["alpha"], self["start"], name, driver)
        step = min(self["step"], len(thetas) - 1)
        theta, cost = thetas[step], costs[step]
        self.trail.set_data(*thetas[: step + 1].T)
        self.curve.set_data(np.arange(step + 1), costs[: step + 1])
        self.tip.set_data([step], [min(cost, TOP)])
        self.tip.set_marker("o" if cost <= TOP else "^")
        artists = [self.trail, self.map.show(theta), self.curve, self.tip]
        text = (
            f"Step {step}: θ₀ = {number(theta[0], 3)}, θ₁ = {number(theta[1], 3)}"
            f"{'' if self.map.ax.viewLim.contains(*theta) else ' (off the map)'}, "
            f"J = {number(cost, 3)}{'' if cost <= TOP else ' (above the panel)'}.\n{story}"
        )
        return Frame([*artists, *self.fit.show(theta, FEATURES[name])], text, name)
