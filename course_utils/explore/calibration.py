"""Lesson 8: scores made bolder or more timid, against the share of masses that are malignant."""

import numpy as np
from sklearn.metrics import roc_auc_score

from .. import plots
from ..figures.lesson_08 import moving_dot
from ..inputs import Array
from ..judging import rate_interval, validation_scores
from ..model import log_loss, logistic
from .controls import slider, stops
from .explorer import Explorer, Frame

FACTORS = [0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0]


def group_by_h(h: Array, y: np.ndarray, bins: int) -> tuple[Array, np.ndarray, np.ndarray]:
    """For each bin of equal width: the sum of h, the number of ones and the number of rows."""
    total_h, ones, rows = (
        np.histogram(h, bins, (0, 1), weights=weights)[0] for weights in (h, y, None)
    )
    return total_h, ones, rows


class CalibrationExplorer(Explorer):
    def __init__(self) -> None:
        picture, (shares, sizes) = plots.figure(
            "Two panels: the share of malignant masses in each bin against the bin's mean h, with "
            "error bars and the diagonal, and the number of masses in each bin.",
            columns=2,
            width=720,
        )
        self.z, self.y = validation_scores()
        self.auc = roc_auc_score(self.y, self.z)  # no positive factor changes the order of z
        shares.plot([0, 1], [0, 1], ":", color=plots.GREY, label="perfect calibration")
        shares.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), title="What was said, and what happened")
        shares.set(xlabel="mean h in the bin", ylabel="share that are malignant")
        self.dots = moving_dot(shares, plots.PURPLE, zorder=3, label="one bin")
        (self.bars,) = shares.plot([], [], color=plots.PURPLE, animated=True, label="95% interval")
        sizes.set(xlim=(-0.04, 1.04), ylim=(0, len(self.y)), title="What each dot rests on")
        sizes.set(xlabel="h", ylabel="masses in the bin")
        (self.histogram,) = sizes.plot([], [], color=plots.INK, lw=1.2, animated=True)
        plots.legend(picture)
        super().__init__(
            picture, factor=stops("multiply z by", FACTORS, 1.0), bins=slider("bins", 3, 20, 1, 5)
        )

    def frame(self) -> Frame:
        z = self["factor"] * self.z
        total_h, ones, rows = group_by_h(logistic(z), self.y, self["bins"])
        edges = np.linspace(0, 1, self["bins"] + 1)
        self.histogram.set_data(edges.repeat(3)[1:-1], np.append(0, np.outer(rows, [1, 1, 0])))

        total_h, ones, rows = total_h[rows > 0], ones[rows > 0], rows[rows > 0]
        self.dots.set_data(total_h / rows, ones / rows)
        gaps = np.full(len(rows), np.nan)  # one line with gaps draws all the bars at once
        ends = np.column_stack([*rate_interval(ones, rows), gaps])
        self.bars.set_data((total_h / rows).repeat(3), ends.ravel())
        text = (
            f"Accuracy at t = 0.5: {np.mean((z >= 0) == self.y):.1%}. AUC: {self.auc:.3f}. "
            f"Mean log loss: {log_loss(z, self.y).mean():.3f}.\n"
            f"The dots rest on {rows.min()} to {rows.max()} masses each. An empty bin has no dot."
        )
        return Frame([self.histogram, self.bars, self.dots], text)
