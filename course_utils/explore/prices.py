"""Lesson 8: the threshold and the price of a miss, against the bill for all the mistakes."""

import numpy as np
from matplotlib.axes import Axes

from .. import plots
from ..figures.lesson_08 import ConfusionPanel, draw_roc, moving_dot
from ..judging import validation_scores
from ..model import logistic
from .alarms import THRESHOLDS, outcomes_by_threshold
from .controls import slider, stops
from .explorer import Explorer, Frame

# A false alarm has price 1. Each of these puts the derived threshold on a stop of the slider.
MISS_PRICES = [0.25, 1.0, 1.5, 3.0, 4.0, 9.0, 19.0]


class PriceExplorer(Explorer):
    def __init__(self) -> None:
        picture, (matrix, roc, bill) = plots.figure(
            "Three linked panels: the confusion matrix, the threshold's place on the ROC curve, "
            "and the bill for all mistakes against the threshold.",
            columns=3,
            height=300,
            width_ratios=[0.95, 1, 1.25],
        )
        z, y = validation_scores()
        self.outcomes = outcomes_by_threshold(logistic(z), y)
        self.matrix = ConfusionPanel(matrix)
        draw_roc(roc, z, y, color=plots.INK, lw=1.3)
        roc.set_title("ROC curve")
        self.roc_dot = moving_dot(roc, plots.YELLOW, ms=8, label="your threshold")
        self._draw_bill(bill)
        plots.legend(picture)
        super().__init__(
            picture,
            threshold=slider("threshold t", 0.0, 1.0, 0.01, 0.5),
            miss_price=stops("price of a miss", MISS_PRICES, 4.0),
        )

    def _draw_bill(self, ax: Axes) -> None:
        ticks = [10, 30, 100, 300, 1000]
        ax.set_yscale("log")
        ax.set_yticks(ticks, map(str, ticks))
        ax.minorticks_off()
        ax.set(xlim=(-0.04, 1.04), ylim=(5, 1700), title="The bill for all mistakes")
        ax.set(xlabel="threshold t", ylabel="bill (log scale)")
        (self.curve,) = ax.plot([], [], color=plots.PURPLE, label="bill", animated=True)
        self.derived = ax.axvline(0, ls="--", lw=1.2, color=plots.GREEN, animated=True)
        self.derived.set_label("threshold derived from the prices")
        self.bill_dot = moving_dot(ax, plots.YELLOW, ms=8, zorder=3)

    def bills(self) -> np.ndarray:
        """The bill at each of THRESHOLDS."""
        return self.outcomes @ [0, 1, self["miss_price"], 0]

    def frame(self) -> Frame:
        step, price, bills = round(100 * self["threshold"]), self["miss_price"], self.bills()
        tn, fp, fn, tp = outcomes = self.outcomes[step]
        derived, lowest = 1 / (1 + price), bills.argmin()
        self.roc_dot.set_data([fp / (fp + tn)], [tp / (tp + fn)])
        self.curve.set_data(THRESHOLDS, bills)
        self.derived.set_xdata([derived] * 2)
        self.bill_dot.set_data([THRESHOLDS[step]], [bills[step]])
        text = (
            f"Bill at your threshold: {fp} × 1 + {fn} × {price:g} = {bills[step]:g}. "
            f"Flagging every mass: {bills[0]:g}. Flagging none: {bills[-1]:g}.\n"
            f"At the derived threshold, {derived:.2f}, the bill is {bills[round(100 * derived)]:g}."
            f" The lowest on this curve is {bills[lowest]:g}, at {THRESHOLDS[lowest]:.2f}."
        )
        moving = [self.roc_dot, self.curve, self.derived, self.bill_dot]
        return Frame([*moving, *self.matrix.show(outcomes)], text)
