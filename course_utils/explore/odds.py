"""Lesson 1: what one more hour does to the score, to the odds and to the probability."""

import numpy as np

from .. import plots
from ..figures.lesson_01 import HOURS_LABEL
from ..inputs import Array
from ..model import logistic
from .controls import slider
from .explorer import Explorer, Frame
from .phrases import number

INTERCEPT, WEIGHT = -3.0, 0.5


def three_scales(hours: Array) -> tuple[Array, Array, Array]:
    """The score, the odds and the probability."""
    z = INTERCEPT + WEIGHT * hours
    return z, np.exp(z), logistic(z)


class OddsExplorer(Explorer):
    def __init__(self) -> None:
        picture, panels = plots.figure(
            "One model on three scales, against hours of revision: a straight score, odds that "
            "grow exponentially and an S-shaped probability, with a one-hour step marked on each.",
            columns=3,
            height=270,
        )
        hours = np.linspace(0, 10, 101)
        names = "score z", "odds", "probability h"
        titles = "Any number", "From 0 upwards", "From 0 to 1"
        self.steps = []
        for ax, values, name, title in zip(panels, three_scales(hours), names, titles, strict=True):
            ax.plot(hours, values, color=plots.INK, lw=1.3)
            ax.set(xlabel=HOURS_LABEL, ylabel=name, title=title)
            self.steps += ax.plot(
                [], [], "o-", color=plots.GREEN, ms=5, markevery=[0, 2], animated=True
            )
        panels[2].set_ylim(0, 1)
        self.steps[0].set_label("one more hour")
        plots.legend(picture)
        super().__init__(picture, hours=slider("from x₁", 0.0, 9.0, 0.5, 2.0))

    def frame(self) -> Frame:
        hours = self["hours"] + np.array([0.0, 1.0])
        z, odds, h = three_scales(hours)
        for step, values in zip(self.steps, (z, odds, h), strict=True):
            step.set_data(hours[[0, 1, 1]], values[[0, 0, 1]])
        text = (
            f"Score: from {number(z[0])} to {number(z[1])}, up by {z[1] - z[0]:.2f}.\n"
            f"Odds: from {odds[0]:.3f} to {odds[1]:.3f}, multiplied by {odds[1] / odds[0]:.2f}.\n"
            f"Probability: from {h[0]:.3f} to {h[1]:.3f}, up by {h[1] - h[0]:.3f}."
        )
        return Frame(self.steps, text)
