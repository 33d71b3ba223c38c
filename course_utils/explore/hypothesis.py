"""Lesson 1: θ₀ and θ₁, against the score and the probability at a chosen number of hours."""

import numpy as np

from .. import plots
from ..figures.lesson_01 import HOURS_LABEL, draw_students
from ..model import logistic
from .controls import slider
from .explorer import Explorer, Frame
from .phrases import number, probability

HOURS = np.linspace(0, 10.5, 106)
SCORE_LIMIT = 12.5


class HypothesisExplorer(Explorer):
    def __init__(self) -> None:
        picture, (scores, chances) = plots.figure(
            "Two linked panels: the score, a straight line in the hours of revision, and the "
            "hypothesis, an S-shaped curve from 0 to 1, with a probe at the same hours on each.",
            columns=2,
            height=300,
        )
        scores.set(ylim=(-SCORE_LIMIT, SCORE_LIMIT), xlabel=HOURS_LABEL, ylabel="score z")
        scores.set_title("First the score: z = θ₀ + θ₁x₁")
        draw_students(chances)
        chances.set(ylim=(-0.08, 1.08), yticks=[0, 0.25, 0.5, 0.75, 1], ylabel="probability h")
        chances.set_title("Then the hypothesis: h = g(z)")
        self.curves, self.probes = [], []
        for ax, middle in (scores, 0), (chances, 0.5):
            ax.set_xlim(-0.3, HOURS[-1])
            ax.axhline(middle, color=plots.GREY, lw=0.6, ls=":")
            self.curves += ax.plot([], [], color=plots.INK, animated=True)
            self.probes += ax.plot(
                [], [], "D-", color=plots.GREEN, lw=1, markevery=[1], zorder=4, animated=True
            )
        self.probes[1].set_label("probe")
        plots.legend(picture)
        super().__init__(
            picture,
            intercept=slider("intercept θ₀", -12.0, 12.0, 0.5, -3.0),
            weight=slider("weight θ₁", -2.0, 2.0, 0.1, 1.0),
            probe=slider("probe x₁", 0.0, 10.0, 0.5, 5.0),
        )

    def frame(self) -> Frame:
        intercept, weight, hours = self["intercept"], self["weight"], self["probe"]
        line, z = intercept + weight * HOURS, intercept + weight * hours
        h = float(logistic(z))
        self.curves[0].set_data(HOURS, line)
        self.curves[1].set_data(HOURS, logistic(line))
        self.probes[0].set_data([hours, hours, -1], [-SCORE_LIMIT, z, z])
        self.probes[1].set_data([hours, hours, -1], [-1, h, h])
        text = (
            f"At x₁ = {hours:g} the score is z = {number(intercept, 1)} "
            f"{'−' if weight < 0 else '+'} {abs(weight):.1f} × {hours:g} = {number(z)}"
            f"{' (beyond the edge of the panel)' if abs(z) > SCORE_LIMIT else ''}.\n"
            f"The probability of a pass, h = g(z), is {probability(h)}. "
            f"That of a failure, 1 − h, is {probability(1 - h)}."
        )
        return Frame([*self.curves, *self.probes], text)
