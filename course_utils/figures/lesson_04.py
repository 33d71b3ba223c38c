"""Lesson 4: the still picture."""

import numpy as np

from .. import plots
from ..datasets import Dataset
from ..descent import Descent
from ..features import add_intercept


def compare_runs(data: Dataset, raw: Descent, scaled: Descent) -> plots.Picture:
    """Two runs on the same data: one on its features as they are, one on them standardized."""
    picture, (history, plane) = plots.figure(
        "Two panels: the cost at each step on raw and on standardized marks, and the applicants "
        "with the boundary at which each run stopped.",
        columns=2,
    )
    plots.draw_dataset(plane, data)
    plane.set(xlim=(25, 105), ylim=(25, 105), title="The boundary after the last step")
    grid = plots.Grid(plane)
    standardized = (grid.points - data.features.mean(axis=0)) / data.features.std(axis=0)
    for name, run, points, color, dashes in (
        ("raw marks", raw, grid.points, plots.PURPLE, "--"),
        ("standardized", scaled, standardized, plots.GREEN, "-"),
    ):
        history.plot(np.arange(len(run.costs)), run.costs, dashes, color=color, label=name)
        plane.plot(*grid.contours(add_intercept(points) @ run.theta).line(), dashes, color=color)
    history.set_xscale("symlog", linthresh=1, linscale=0.5)
    ticks = [0, 1, 10, 100, 1000, 10_000]
    history.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    history.set(xlim=(0, len(raw.costs)), xlabel="step (log scale)", ylabel="J", title="The cost")
    plots.legend(picture)
    return picture
