"""Lesson 9: the boundary between any number of classes, over two columns of any kind."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from matplotlib.lines import Line2D

from .. import plots
from ..inputs import Array
from ..own_data.encoding import GAP, learnt_categories, tidy
from ..own_data.problem import Problem
from ..own_data.report import Report
from ..own_data.training import Training

MOST_POINTS, MOST_TICKS = 400, 8


def label(name: str, letters: int) -> str:
    """A name that matplotlib draws as it stands: no formulas, and no letter that the font lacks."""
    if len(name) > letters:  # both ends matter in "embarkation_port = S"
        name = f"{name[: letters // 2]}…{name[-(letters - 1) // 2 :]}"
    font = get_font(findfont("sans"))
    drawable = "".join(letter if font.get_char_index(ord(letter)) else "□" for letter in name)
    return drawable.replace("$", r"\$")


class Palette:
    """A colour and a marker for each class. Past five classes, the rarer ones share grey."""

    def __init__(self, problem: Problem) -> None:
        sizes, room = np.bincount(problem.target.y[problem.rows.train]), len(plots.CLASS_COLORS)
        named = np.sort(np.argsort(-sizes, kind="stable")[: room - (len(sizes) > room)])
        self.group = np.full(len(sizes), len(named))  # for each class, its place in `styles`
        self.group[named] = range(len(named))
        self.names = [label(problem.classes[k], 18) for k in named]
        look = {"linestyle": "", "markersize": 5.5, "mec": "white", "mew": 0.5, "zorder": 3}
        self.styles: list[dict[str, Any]] = [
            look | {"color": plots.CLASS_COLORS[k], "marker": plots.CLASS_MARKERS[k]}
            for k in range(len(named))
        ]
        if len(named) < len(sizes):
            self.names.append(f"{len(sizes) - len(named)} other classes")
            self.styles.append(look | {"color": plots.GREY, "marker": ".", "mew": 0, "zorder": 2})

    def add_legend(self, picture: Figure) -> None:
        plots.legend(picture, [Line2D([], [], label="class", **style) for style in self.styles])
        # Set afterwards, because a legend skips any label that starts with an underscore.
        for entry, name in zip(picture.legends[0].get_texts(), self.names, strict=True):
            entry.set_text(name)


class Plane:
    """A sample of the training rows, on regions coloured by the class that is predicted."""

    def __init__(self, ax: Axes, training: Training, palette: Palette) -> None:
        problem, self.palette, rng = training.problem, palette, np.random.default_rng(0)
        encoder, rows = training.report().model[0], problem.rows.train
        ax.set_title(
            "Training rows" if len(rows) <= MOST_POINTS else f"{MOST_POINTS} training rows"
        )
        rows = rng.permutation(rows)[:MOST_POINTS]
        sample, categories = (
            tidy(problem.table.iloc[rows], problem.used),
            learnt_categories(encoder),
        )
        x1, x2 = (
            _place(axis, sample[name], categories.get(name), rng)
            for axis, name in zip((ax.xaxis, ax.yaxis), problem.features, strict=True)
        )
        groups = palette.group[problem.target.y[rows]]
        self.points = [
            ax.plot(x1[groups == group], x2[groups == group], animated=True, **style)[0]
            for group, style in enumerate(palette.styles)
        ]
        self.grid = plots.Grid(ax, 70)
        cells = {}
        for name, places in zip(problem.features, self.grid.points.T, strict=True):
            if (known := categories.get(name)) is not None:
                places = known[places.round().astype(int).clip(0, len(known) - 1)]
            cells[name] = pd.Series(places, dtype=places.dtype)
        self.encoded = encoder.transform(pd.DataFrame(cells))
        self.fill = self.grid.add_fill([], animated=True)
        (self.boundary,) = ax.plot([], [], color=plots.INK, lw=1.2, animated=True)

    def show(self, report: Report) -> list[Artist]:
        z = report.model[-1].decision_function(self.encoded)
        if z.ndim == 1:
            z = np.column_stack([np.zeros_like(z), z])
        second, first = np.partition(z, -2, axis=1)[:, -2:].T
        regions, colors, lines = [], [], []
        for k in np.unique(z.argmax(axis=1)):
            best_rival = np.where(z[:, k] == first, second, first)
            lead = self.grid.contours(z[:, k] - best_rival)
            regions += lead.bands([0, np.inf])
            colors.append(to_rgba(self.palette.styles[self.palette.group[k]]["color"], 0.15))
            lines += [lead.line(), np.full((2, 1), np.nan)]
        self.fill.set_paths(regions)
        self.fill.set_facecolor(colors)
        self.boundary.set_data(np.hstack(lines))
        return [self.fill, self.boundary, *self.points]


def _place(
    axis: Axis, cells: pd.Series, known: np.ndarray | None, rng: np.random.Generator
) -> Array:
    """Label an axis, and say where on it each cell goes. Categories are spread out a little."""
    axis.set_label_text(label(str(cells.name), 30))
    if known is None:
        return cells.to_numpy()
    ticks = range(0, len(known), -(-len(known) // MOST_TICKS))
    slant = 45 if isinstance(axis, XAxis) and len(known) > 3 else 0
    axis.set_ticks(ticks, [label(known[tick], 10) for tick in ticks], rotation=slant)
    return pd.Index(known).get_indexer(cells.fillna(GAP)) + rng.uniform(-0.3, 0.3, len(cells))
