"""Lesson 8: the threshold, against the confusion matrix, precision and recall."""

import numpy as np
from matplotlib.axes import Axes

from .. import plots
from ..figures.lesson_08 import CLASSES, ConfusionPanel, moving_dot
from ..judging import count_outcomes, validation_scores
from ..model import logistic
from .controls import slider
from .explorer import Explorer, Frame

THRESHOLDS = np.arange(101) / 100


def outcomes_by_threshold(h: np.ndarray, y: np.ndarray) -> np.ndarray:
    """TN, FP, FN and TP at each of THRESHOLDS, shape (101, 4)."""
    return np.array([count_outcomes(y, h >= threshold) for threshold in THRESHOLDS])


class AlarmExplorer(Explorer):
    def __init__(self) -> None:
        picture, (masses, matrix, rates) = plots.figure(
            "Three linked panels: the validation masses placed by h and cut by the threshold, "
            "the confusion matrix, and precision and recall against the threshold.",
            columns=3,
            height=300,
            width_ratios=[1.25, 0.95, 1],
        )
        z, y = validation_scores()
        h = logistic(z)
        self.outcomes = outcomes_by_threshold(h, y)
        self._draw_masses(masses, h, y)
        self.matrix = ConfusionPanel(matrix)
        self._draw_rates(rates)
        self.cursors = [
            ax.axvline(0, color=plots.INK, lw=1.2, animated=True) for ax in (masses, rates)
        ]
        plots.legend(picture)
        super().__init__(picture, threshold=slider("threshold t", 0.0, 1.0, 0.01, 0.5))

    def _draw_masses(self, ax: Axes, h: np.ndarray, y: np.ndarray) -> None:
        heights = y + np.random.default_rng(0).uniform(0.12, 0.88, len(y))
        plots.draw_classes(ax, np.column_stack([h, heights]), y, CLASSES)
        ax.axhline(1, color=plots.GREY, lw=0.6)
        ax.set(xlim=(-0.04, 1.04), ylim=(2, 0), xlabel="h", ylabel="truth")
        ax.set_title("Flagged: right of the line")
        ax.set_yticks([0.5, 1.5], CLASSES, rotation=90, va="center")

    def _draw_rates(self, ax: Axes) -> None:
        _, fp, fn, tp = self.outcomes.T
        with np.errstate(invalid="ignore"):  # 0 / 0 leaves a gap in the curve
            self.precision, self.recall = tp / (tp + fp), tp / (tp + fn)
        ax.plot(THRESHOLDS, self.precision, color=plots.PURPLE, label="precision")
        ax.plot(THRESHOLDS, self.recall, "--", color=plots.GREEN, label="recall")
        ax.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), xlabel="threshold t", ylabel="share")
        ax.set_title("Precision and recall")
        self.dots = [moving_dot(ax, plots.PURPLE), moving_dot(ax, plots.GREEN)]

    def frame(self) -> Frame:
        step = round(100 * self["threshold"])
        tn, fp, fn, tp = outcomes = self.outcomes[step]
        for cursor in self.cursors:
            cursor.set_xdata([THRESHOLDS[step]] * 2)
        for dot, rate in zip(self.dots, (self.precision, self.recall), strict=True):
            dot.set_data([THRESHOLDS[step]], [rate[step]])
        precision = (
            f"Precision {self.precision[step]:.0%}: of the {tp + fp} flagged masses, "
            f"{tp} are malignant."
            if tp + fp
            else "Precision has no value: nothing is flagged, so it would be 0 out of 0."
        )
        text = (
            f"{precision}\n"
            f"Recall {self.recall[step]:.0%}: of the {tp + fn} malignant masses, "
            f"{tp} are flagged.\n"
            f"Accuracy {(tn + tp) / outcomes.sum():.1%}, with {fp} false "
            f"alarm{'s' * int(fp != 1)} and {fn} miss{'es' * int(fn != 1)}."
        )
        return Frame([*self.cursors, *self.dots, *self.matrix.show(outcomes)], text)
