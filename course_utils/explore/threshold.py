"""Lesson 2: the threshold moves the boundary, and leaves the probabilities where they are."""

import numpy as np

from .. import datasets, plots
from ..figures.lesson_02 import MARK_LIMITS, DecisionPanel
from ..model import logistic
from ..solver import fit
from .controls import slider
from .explorer import Explorer, Frame
from .phrases import number

SCORES = np.linspace(-6, 6, 121)


class ThresholdExplorer(Explorer):
    def __init__(self) -> None:
        picture, (plane, curve) = plots.figure(
            "Two linked panels: the applicants with the boundary for a chosen threshold, and the "
            "sigmoid, on which that threshold is traced to the score that it stands for.",
            columns=2,
            height=340,
        )
        self.panel = DecisionPanel(plane, datasets.admissions(), MARK_LIMITS, degree=1)
        plane.set_title("The fitted model")
        self.theta = fit(self.panel.X, self.panel.data.y).theta
        curve.plot(SCORES, logistic(SCORES), color=plots.PURPLE)
        curve.set(xlim=SCORES[[0, -1]], ylim=(0, 1.02), xlabel="score z", ylabel="h = g(z)")
        curve.set_title("A threshold on h is a threshold on z")
        (self.trace,) = curve.plot(
            [], [], "o--", color=plots.INK, lw=1.2, markevery=[1], animated=True
        )
        plots.legend(picture, self.panel.legend_entries())
        super().__init__(picture, threshold=slider("threshold t", 0.05, 0.95, 0.05, 0.5))

    def frame(self) -> Frame:
        t, y = self["threshold"], self.panel.data.y
        level = np.log(t / (1 - t))
        self.trace.set_data([SCORES[0], level, level], [t, t, 0])
        wrong = self.panel.wrong(self.theta, level)
        text = (
            f"Predict 1 when h ≥ {t:.2f}, that is when z ≥ {number(level)}. "
            f"Mistakes: {wrong.sum()}.\n"
            f"Predicted 1, but not admitted: {wrong[y == 0].sum()}.\n"
            f"Predicted 0, but admitted: {wrong[y == 1].sum()}."
        )
        return Frame([*self.panel.show(self.theta, level), self.trace], text)
