"""The course's one drawing style, and the pieces that its pictures share.

Everything draws on a given Axes; pyplot is never involved. Keyword arguments go on to
matplotlib, so `animated=True` marks an artist as one that an explorer moves.
"""

import base64
import io
from collections.abc import Sequence
from typing import Any

import contourpy
import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path

from .datasets import Dataset
from .inputs import Array

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PURPLE, YELLOW = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00"
INK, GREY = "#222222", "#808080"
CLASS_COLORS = (BLUE, ORANGE, GREEN, PURPLE, YELLOW)
CLASS_MARKERS = ("o", "^", "s", "D", "v")
DIVERGING = LinearSegmentedColormap.from_list("diverging", [BLUE, "white", ORANGE])

WIDTH = 820  # pixels: what a notebook has left on a 1280-pixel screen
DPI = 100

matplotlib.rcParams.update(
    {
        "font.size": 9,
        "axes.titlesize": 9.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": f"cycler(color={list(CLASS_COLORS)})",
        "legend.frameon": False,
        "lines.linewidth": 1.8,
    }
)


class Picture(Figure):
    """A figure that shows itself when it ends a cell. Its white ground suits any theme."""

    description = ""  # what it shows, for a reader who cannot see it

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        png = io.BytesIO()
        self.savefig(png, dpi=2 * DPI, metadata={"Software": None})
        return still(png.getvalue(), "image/png", self)


def still(image: bytes, mime: str, picture: Picture) -> tuple[dict[str, Any], dict[str, Any]]:
    """Jupyter's display data for an image drawn at double density."""
    width = round(picture.get_figwidth() * DPI)
    data = {mime: base64.b64encode(image).decode(), "text/plain": picture.description}
    return data, {mime: {"width": width, "alt": picture.description}}


def figure(
    description: str,
    columns: int = 1,
    rows: int = 1,
    width: int = WIDTH,
    height: int = 320,
    **subplots: Any,
) -> tuple[Picture, Any]:
    """A new picture and its Axes, as plt.subplots gives them. Sizes are in pixels."""
    picture = Picture((width / DPI, height / DPI), DPI, facecolor="white", layout="constrained")
    picture.description = description
    FigureCanvasAgg(picture)
    return picture, picture.subplots(rows, columns, **subplots)


def legend(picture: Figure, handles: Sequence[Artist] | None = None, columns: int = 6) -> None:
    """One legend above all the panels, where it covers no data."""
    picture.legend(
        handles=handles, loc="outside upper center", ncols=columns, columnspacing=1.4, borderpad=0
    )


def draw_classes(
    ax: Axes, features: Array, y: np.ndarray, names: Sequence[str], **style: Any
) -> list[Line2D]:
    """One set of markers for each class; y counts the classes from 0."""
    style = {"markersize": 5.5, "markeredgecolor": "white", "markeredgewidth": 0.5, **style}
    markers = [
        ax.plot([], [], CLASS_MARKERS[k], color=CLASS_COLORS[k], label=name, zorder=3, **style)[0]
        for k, name in enumerate(names)
    ]
    move_classes(markers, features, y)
    ax.update_datalim(features[:, :2])
    return markers


def move_classes(markers: Sequence[Line2D], features: Array, y: np.ndarray) -> None:
    for k, line in enumerate(markers):
        line.set_data(features[y == k, 0], features[y == k, 1])


def draw_dataset(ax: Axes, data: Dataset, **style: Any) -> list[Line2D]:
    """The first two features of a data set, on labelled axes."""
    ax.set(xlabel=data.feature_names[0], ylabel=data.feature_names[1])
    numbers = np.unique(data.y, return_inverse=True)[1]
    return draw_classes(ax, data.features, numbers, data.class_names, **style)


class Contours:
    """The lines and bands of one set of values on a grid."""

    def __init__(self, x1: Array, x2: Array, values: Array) -> None:
        self._tracer: Any = contourpy.contour_generator(
            x1, x2, values, line_type="ChunkCombinedNan", fill_type="ChunkCombinedCode"
        )

    def line(self, level: float = 0.0) -> Array:
        """Where the values cross `level`, shape (2, k), for Line2D.set_data."""
        points = self._tracer.lines(level)[0][0]
        return np.empty((2, 0)) if points is None else points.T

    def bands(self, levels: Sequence[float]) -> list[Path]:
        """The region between each level and the next."""
        return [
            Path(np.empty((0, 2))) if points is None else Path(points, codes)
            for (points,), (codes,) in self._tracer.multi_filled(levels)
        ]


class Grid:
    """Points that cover an Axes, whose limits it fixes. Give it one value for each point."""

    def __init__(self, ax: Axes, size: int = 90) -> None:
        self.ax = ax
        self.x1, self.x2 = np.meshgrid(
            np.linspace(*ax.get_xlim(), size), np.linspace(*ax.get_ylim(), size)
        )
        self.points = np.column_stack([self.x1.ravel(), self.x2.ravel()])  # (size², 2)
        ax.set_autoscale_on(False)

    def contours(self, values: Array) -> Contours:
        return Contours(self.x1, self.x2, values.reshape(self.x1.shape))

    def add_fill(self, colors: Any, **style: Any) -> PathCollection:
        """An empty artist, to be given one band for each colour by set_paths."""
        fill = PathCollection([], facecolors=colors, linewidths=0, zorder=0, **style)
        fill.set_transform(self.ax.transData)
        fill.set_antialiased(False)  # smoothed edges would leave seams between the bands
        self.ax.add_collection(fill, autolim=False)
        return fill


class Shading(Grid):
    """Shades the plane by h, blue for class 0 and orange for class 1, and draws the boundary."""

    PROBABILITIES = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
    LEVELS = [-np.inf, *np.log(PROBABILITIES / (1 - PROBABILITIES)), np.inf]
    COLORS = DIVERGING(np.linspace(0.34, 0.66, 6))

    def __init__(self, ax: Axes, size: int = 90, **style: Any) -> None:
        super().__init__(ax, size)
        self.fill = self.add_fill(self.COLORS, **style)
        (self.boundary,) = ax.plot([], [], color=INK, label="decision boundary", **style)

    def show(self, z: Array, level: float = 0.0) -> list[Artist]:
        """Take the score at each of `points`; the boundary is drawn where it equals `level`."""
        contours = self.contours(z)
        self.fill.set_paths(contours.bands(self.LEVELS))
        self.boundary.set_data(contours.line(level))
        return [self.fill, self.boundary]

    @classmethod
    def key(cls) -> list[Patch]:
        """Legend entries for the two deepest shades."""
        low, high = cls.COLORS[0], cls.COLORS[-1]
        return [Patch(color=low, label="h < 0.1"), Patch(color=high, label="h > 0.9")]
