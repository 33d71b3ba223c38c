"""Lesson 8: the still pictures, and the panels that its explorers share."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from sklearn.metrics import roc_auc_score, roc_curve

from .. import plots
from ..classifier import LogisticClassifier
from ..datasets import wisconsin
from ..inputs import Array
from ..judging import TWO_FEATURES, Rows, count_outcomes, validation_scores

CLASSES = ("benign", "malignant")


class ConfusionPanel:
    """A 2 × 2 confusion matrix whose counts an explorer changes."""

    NAMES = ("cleared\nTN", "false alarms\nFP", "misses\nFN", "caught\nTP")

    def __init__(self, ax: Axes) -> None:
        ax.pcolormesh([[0, 1], [1, 0]], cmap="Greys", vmin=-0.6, vmax=4, edgecolors="white")
        ax.set(xlabel="prediction", ylabel="truth", title="Confusion matrix", ylim=(2, 0))
        ax.set_xticks([0.5, 1.5], CLASSES)
        ax.set_yticks([0.5, 1.5], CLASSES, rotation=90, va="center")
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
        self.counts = []
        for (row, column), name in zip(np.ndindex(2, 2), self.NAMES, strict=True):
            ax.text(column + 0.5, row + 0.72, name, ha="center", va="center")
            self.counts.append(
                ax.text(column + 0.5, row + 0.42, "", ha="center", size=17, animated=True)
            )

    def show(self, outcomes: np.ndarray) -> list[Artist]:
        for text, count in zip(self.counts, outcomes, strict=True):
            text.set_text(str(count))
        return [*self.counts]


def moving_dot(ax: Axes, color: str, **style: Any) -> Line2D:
    return ax.plot([], [], "o", color=color, mec=plots.INK, animated=True, **style)[0]


def draw_roc(ax: Axes, z: Array, y: np.ndarray, **style: Any) -> None:
    ax.plot(*roc_curve(y, z)[:2], **style)
    ax.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), xlabel="false alarm rate", ylabel="recall")


def masses_and_boundary(model: LogisticClassifier, rows: Rows) -> plots.Picture:
    picture, ax = plots.figure(
        "Breast masses by mean radius and mean texture. The malignant ones lie mostly to the "
        "right of the straight decision boundary, but the classes overlap around it.",
        width=680,
    )
    plots.draw_classes(ax, rows.features, rows.y, CLASSES)
    ax.set(xlabel=TWO_FEATURES[0], ylabel=TWO_FEATURES[1])
    shading = plots.Shading(ax)
    shading.show(model.decision_function(shading.points))
    plots.legend(picture, [*ax.get_legend_handles_labels()[0], *shading.key()])
    return picture


def three_roc_curves() -> plots.Picture:
    picture, ax = plots.figure(
        "ROC curves of three models. Texture alone stays nearest the diagonal, radius and texture "
        "bend well above it, and all 30 features almost reach the top left corner.",
        width=660,
    )
    models = [
        ("all 30 features", wisconsin().feature_names, plots.GREEN, "--"),
        ("radius and texture", TWO_FEATURES, plots.INK, "-"),
        ("texture alone", TWO_FEATURES[1:], plots.PURPLE, "-."),
    ]
    for label, names, color, dashes in models:
        z, y = validation_scores(names)
        draw_roc(ax, z, y, color=color, ls=dashes, label=f"{label}: AUC {roc_auc_score(y, z):.3f}")
    ax.plot([0, 1], [0, 1], ":", color=plots.GREY, label="guessing: AUC 0.5")
    z, y = validation_scores()
    tn, fp, fn, tp = count_outcomes(y, z >= 0)
    ax.plot(fp / (fp + tn), tp / (tp + fn), "o", color=plots.INK, label="our model at t = 0.5")
    picture.legend(loc="outside right center")
    return picture
