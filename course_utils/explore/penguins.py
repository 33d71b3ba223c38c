"""Lesson 7: three classifiers of penguins and their combined regions, under λ."""

from functools import cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Patch

from .. import plots
from ..datasets import penguins
from ..features import add_intercept
from ..inputs import Array
from ..model import logistic
from ..one_vs_all import fit_one_vs_all
from .ahead import compute_ahead
from .controls import log_scale, slider, stops
from .explorer import Explorer, Frame
from .phrases import probability

LAMS = log_scale(0.01, 10_000, digits=(1, 3))
LENGTHS, DEPTHS = (30.0, 62.0), (12.0, 23.0)
TINTS = [to_rgba(color, 0.2) for color in plots.CLASS_COLORS[:3]]


class PenguinExplorer(Explorer):
    def __init__(self) -> None:
        picture, axes = plots.figure(
            "Four panels of penguins by bill length and depth: each species against the rest, with "
            "its straight boundary, and then the three regions in which each species wins.",
            columns=4,
            height=280,
            sharey=True,
            width_ratios=[1, 1, 1, 1.45],
        )
        self.data = penguins()
        self.bills = self.data.features[:, :2]
        self.X = self.design_matrix(self.bills)
        self.model = cache(lambda lam: fit_one_vs_all(self.X, self.data.y, lam))
        markers = plots.draw_dataset(axes[3], self.data, markersize=4.5)
        for ax in axes:
            ax.set(xlim=LENGTHS, ylim=DEPTHS, xlabel="bill length (mm)", ylabel="bill depth (mm)")
            ax.label_outer()
        # A straight boundary needs only the corners of its panel.
        self.grids = [plots.Grid(ax, 2) for ax in axes[:3]] + [plots.Grid(axes[3], 100)]
        self.grid_X = [self.design_matrix(grid.points) for grid in self.grids]
        self.fills = [
            grid.add_fill(tints, animated=True)
            for grid, tints in zip(self.grids, [*([tint] for tint in TINTS), TINTS], strict=True)
        ]
        self.lines = [ax.plot([], [], color=plots.INK, lw=1.2, animated=True)[0] for ax in axes]
        self.probes = [
            ax.plot([], [], "*", ms=12, color=plots.YELLOW, mec=plots.INK, animated=True)[0]
            for ax in axes
        ]
        self.probes[0].set_label("new penguin")
        for k in range(3):
            self._draw_one_against_rest(axes[k], k)
        axes[3].set_title("The most confident wins")
        shaded = Patch(color=plots.GREY, alpha=0.3, label="shaded, panels 1 to 3: h ≥ 0.5")
        plots.legend(picture, [*markers, self.probes[0], shaded])
        super().__init__(
            picture,
            length=slider("bill length", 31.0, 61.0, 0.5, 38.0),
            depth=slider("bill depth", 12.5, 22.5, 0.1, 19.0),
            lam=stops("λ", LAMS, 1.0),
        )
        compute_ahead(self.model, zip(LAMS))

    def _draw_one_against_rest(self, ax: Axes, k: int) -> None:
        name = self.data.class_names[k]
        mine = self.data.y == name
        ax.plot(*self.bills[~mine].T, ".", color=plots.GREY, ms=2.5)
        ax.plot(*self.bills[mine].T, plots.CLASS_MARKERS[k], color=plots.CLASS_COLORS[k], ms=2.5)
        ax.set_title(f"{name} or not")

    def design_matrix(self, bills: Array) -> Array:
        return add_intercept((bills - self.bills.mean(axis=0)) / self.bills.std(axis=0))

    def _show_regions(self, thetas: Array) -> list[Artist]:
        for k, grid in enumerate(self.grids[:3]):
            score = grid.contours(self.grid_X[k] @ thetas[k])
            self.fills[k].set_paths(score.bands([0, np.inf]))
            self.lines[k].set_data(score.line())
        grid, z = self.grids[3], thetas @ self.grid_X[3].T
        leads = [grid.contours(z[k] - np.maximum(z[k - 1], z[k - 2])) for k in range(3)]
        self.fills[3].set_paths([lead.bands([0, np.inf])[0] for lead in leads])
        gap = [[np.nan], [np.nan]]  # every border touches one of the first two regions
        self.lines[3].set_data(np.hstack([leads[0].line(), gap, leads[1].line()]))
        return [*self.fills, *self.lines]

    def outputs(self) -> Array:
        """The three classifiers' h for the new penguin."""
        x = self.design_matrix(np.array([[self["length"], self["depth"]]]))
        return logistic(self.model(self["lam"]).scores(x)[0])

    def frame(self) -> Frame:
        model, h = self.model(self["lam"]), self.outputs()
        for probe in self.probes:
            probe.set_data([self["length"]], [self["depth"]])
        said = [f"{name} {probability(p)}" for name, p in zip(model.classes, h, strict=True)]
        text = (
            f"h for the new penguin: {', '.join(said)}. Their sum is {h.sum():.2f}.\n"
            f"The prediction is {model.classes[h.argmax()]}. Of the {len(self.X)} training "
            f"penguins, {(model.predict(self.X) != self.data.y).sum()} lie in a wrong region."
        )
        return Frame([*self._show_regions(model.thetas), *self.probes], text)
