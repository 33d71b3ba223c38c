"""Lesson 5: the still picture, and the axis that its explorers share."""

import numpy as np
from matplotlib.axes import Axes

from .. import plots
from ..datasets import Dataset
from ..inputs import Array
from .lesson_02 import DecisionPanel

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def gap_axis(ax: Axes, lowest: float) -> None:
    """A vertical log scale for the cost above the minimum."""
    powers = range(round(np.log10(lowest)), 1, 2)
    ax.set(yscale="log", ylim=(lowest, 10), ylabel="J − min J (log scale)")
    labels = ["10" + str(power).translate(SUPERSCRIPTS) if power else "1" for power in powers]
    ax.set_yticks([10.0**power for power in powers], labels)
    ax.minorticks_off()


def same_boundary(data: Dataset, degree: int, thetas: dict[str, Array]) -> plots.Picture:
    picture, axes = plots.figure(
        "The microchips three times, with the boundary that each of three optimizers found. "
        "The three boundaries have the same winding shape.",
        columns=len(thetas),
        height=320,
        sharey=True,
    )
    for ax, (name, theta) in zip(axes, thetas.items(), strict=True):
        panel = DecisionPanel(ax, data, (-1.25, 1.25), degree, animated=False)
        panel.show(theta)
        ax.set(title=name, aspect="auto")
        ax.label_outer()
    plots.legend(picture, [*panel.markers, panel.shading.boundary, panel.rings])
    return picture
