"""Lesson 0: one slider that shows where the course leads."""

import numpy as np
from matplotlib.axes import Axes

from .. import datasets, plots
from ..features import polynomial_features
from ..solver import fit
from .chips import HELD_OUT_ROWS, Sample, held_out_chips
from .controls import log_scale, stops
from .explorer import Explorer, Frame

LAMS = log_scale(1e-5, 100, digits=(1, 3))
DEGREE = 6


class PreviewExplorer(Explorer):
    def __init__(self) -> None:
        picture, (plane, mistakes) = plots.figure(
            "Two linked panels: microchips with the boundary that a model has learnt, and its "
            "share of mistakes on those chips and on new ones, against λ.",
            columns=2,
            width=740,
        )
        chips = datasets.microchips()
        X = polynomial_features(chips.features, DEGREE)
        self.thetas = np.array([fit(X, chips.y, lam).theta for lam in LAMS])
        self.seen, self.new = (
            100 * np.mean((self.thetas @ rows.T >= 0) != y, axis=1)
            for rows, y in ((X, chips.y), held_out_chips(Sample.noise, DEGREE))
        )
        plane.set(xlim=(-1.25, 1.25), ylim=(-1.25, 1.25), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        plane.set(title="What the model has learnt", aspect="equal")
        self.chips = plots.draw_dataset(plane, chips, animated=True)
        self.shading = plots.Shading(plane, animated=True)
        self.shading.boundary.set_label("boundary")
        self.grid_X = polynomial_features(self.shading.points, DEGREE)
        self._draw_mistakes(mistakes)
        plots.legend(picture)
        super().__init__(picture, lam=stops("λ", LAMS, 1.0))

    def _draw_mistakes(self, ax: Axes) -> None:
        ax.plot(np.log10(LAMS), self.seen, "--", color=plots.GREEN, label="chips it learnt from")
        ax.plot(np.log10(LAMS), self.new, color=plots.PURPLE, label="new chips")
        ax.set_xticks([-4, -2, 0, 2], ["0.0001", "0.01", "1", "100"])
        ax.set(ylim=(0, 50), title="How often it is wrong")
        ax.set(xlabel="λ (log scale)", ylabel="mistakes (%)")
        (self.dots,) = ax.plot([], [], "o", color=plots.INK, animated=True)

    def frame(self) -> Frame:
        index = LAMS.index(self["lam"])
        z = self.grid_X @ self.thetas[index]
        seen, new = self.seen[index], self.new[index]
        self.dots.set_data([np.log10(self["lam"])] * 2, [seen, new])
        text = (
            f"Wrong for {seen:.0f}% of the chips that it learnt from.\n"
            f"Wrong for {new:.0f}% of {HELD_OUT_ROWS:,} new chips."
        )
        if z.max() < 0:
            text += "\nThe boundary has shrunk to nothing: the model rejects every chip."
        return Frame([*self.shading.show(z), *self.chips, self.dots], text)
