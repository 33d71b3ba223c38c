"""Lesson 2: the panel that its explorers share, and the still pictures."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .. import datasets, plots
from ..datasets import Dataset
from ..features import polynomial_features
from ..inputs import Array

MARK_LIMITS, TEST_LIMITS = (25, 105), (-1.25, 1.25)


def add_rings(ax: Axes, animated: bool = True) -> Line2D:
    """Empty markers, to be put round the examples that a model gets wrong."""
    (rings,) = ax.plot([], [], "o", ms=9.5, mfc="none", mec=plots.INK, mew=0.9, animated=animated)
    rings.set_zorder(4)
    return rings


class DecisionPanel:
    """A data set on a square plane shaded by h, with the boundary, and the mistakes ringed."""

    def __init__(
        self,
        ax: Axes,
        data: Dataset,
        limits: tuple[float, float],
        degree: int,
        animated: bool = True,
    ) -> None:
        self.data = data
        ax.set(xlim=limits, ylim=limits, aspect="equal")
        ax.locator_params(nbins=5)
        self.markers = plots.draw_dataset(ax, data, animated=animated)
        ax.set(xlabel=f"{data.feature_names[0]}, x₁", ylabel=f"{data.feature_names[1]}, x₂")
        # Straight contours come out exact on any grid, and a coarse one is quicker.
        self.shading = plots.Shading(ax, 2 if degree == 1 else 70, animated=animated)
        self.grid_X = polynomial_features(self.shading.points, degree)
        self.X = polynomial_features(data.features, degree)
        self.rings = add_rings(ax, animated)
        self.rings.set_label("mistake")

    def wrong(self, theta: Array, level: float = 0.0) -> np.ndarray:
        """True for each mistake, when 1 is predicted for scores of at least `level`."""
        # Rounded, so that an example on the boundary is not pushed off it by rounding error.
        return ((self.X @ theta - level).round(10) >= 0) != self.data.y

    def show(self, theta: Array, level: float = 0.0) -> list[Artist]:
        self.rings.set_data(self.data.features[self.wrong(theta, level)].T)
        shading = self.shading.show(self.grid_X @ theta, level)
        # At θ = 0, h is 0.5 everywhere, which is neither class's colour.
        return [*(shading if theta.any() else []), *self.markers, self.rings]

    def legend_entries(self) -> list[Artist]:
        return [*self.markers, self.shading.boundary, self.rings, *self.shading.key()]


def admissions_picture() -> plots.Picture:
    picture, ax = plots.figure(
        "100 applicants by their two exam marks: the admitted lie mostly to the upper right, the "
        "others to the lower left, with some overlap between.",
        width=400,
        height=340,
    )
    plots.draw_dataset(ax, datasets.admissions())
    ax.set(xlim=MARK_LIMITS, ylim=MARK_LIMITS, aspect="equal")
    ax.set(xlabel="exam 1, x₁", ylabel="exam 2, x₂")
    plots.legend(picture)
    return picture


def microchip_fits_picture(straight: Array, curved: Array) -> plots.Picture:
    """The microchips under a θ of shape (3,) and under one of shape (6,)."""
    picture, axes = plots.figure(
        "The microchips twice: a straight boundary gets nearly half of them wrong, and a tilted "
        "ellipse encloses most of the accepted ones.",
        columns=2,
        width=720,
        height=350,
    )
    chips = datasets.microchips()
    for ax, theta, degree in zip(axes, (straight, curved), (1, 2), strict=True):
        panel = DecisionPanel(ax, chips, TEST_LIMITS, degree, animated=False)
        panel.show(theta)
        ax.set_title(f"Degree {degree}: {panel.wrong(theta).sum()} mistakes")
    plots.legend(picture, panel.legend_entries())
    return picture
