"""Lesson 5: five optimizers, by distance from the minimum against work done."""

from itertools import product

import numpy as np

from .. import plots
from ..figures.lesson_05 import gap_axis
from ..race import BUDGET, FINISH, ROWS, newton_work, race
from .ahead import compute_ahead
from .controls import stops
from .explorer import Explorer, Frame

RATIOS = [1, 2, 3, 5, 10, 30, 100, 300, 1000]
SIZES = [2, 10, 40]
LOOKS = {
    "gradient descent": (plots.GREY, "-"),
    "CG": (plots.GREEN, "--"),
    "BFGS": (plots.PURPLE, "-"),
    "L-BFGS": (plots.YELLOW, "-."),
    "Newton": (plots.INK, ":"),
}


class RaceExplorer(Explorer):
    def __init__(self) -> None:
        picture, (track, totals) = plots.figure(
            "Two panels: each of five optimizers' cost above the minimum against the work it has "
            "done, and a bar for the work that each needed to finish.",
            columns=2,
            width_ratios=[1.9, 1],
        )
        ticks = [1, 3, 10, 30, 100, BUDGET]
        for ax in track, totals:
            ax.set(xscale="log", xlim=(1, 1.25 * BUDGET), xlabel="work (log scale)")
            ax.set_xticks(ticks, map(str, ticks))
            ax.minorticks_off()
        gap_axis(track, FINISH)
        track.set_title("The lowest cost reached so far; the finish line is the bottom edge")
        totals.set(title="Work to finish (▶ did not finish)", ylim=(4.6, -0.6))
        totals.set_yticks(range(5), [name.replace(" ", "\n") for name in LOOKS])
        self.curves, self.bars = [], []
        for name, (color, dashes) in LOOKS.items():
            self.curves += track.plot([], [], dashes, color=color, label=name, ds="steps-post")
            self.bars += totals.plot([], [], color=color, lw=11, solid_capstyle="butt")
        (self.unfinished,) = totals.plot([], [], ">", color=plots.INK, ms=13, clip_on=False)
        self.moving = [*self.curves, *self.bars, self.unfinished]
        for artist in self.moving:
            artist.set(animated=True, in_layout=False)
        plots.legend(picture)
        super().__init__(
            picture, ratio=stops("spread ratio", RATIOS, 1), n=stops("features n", SIZES, 10)
        )
        compute_ahead(race, product([10, 2, 40], RATIOS))

    def frame(self) -> Frame:
        result = race(self["n"], self["ratio"])
        runs = list(result.runs.values())
        for row, run in enumerate(runs):
            self.curves[row].set_data(run.work, np.maximum(run.gaps, FINISH / 10))
            self.bars[row].set_data([1, run.spent], [row, row])
        rows = [row for row, run in enumerate(runs) if not run.finished]
        self.unfinished.set_data([runs[row].spent for row in rows], rows)
        totals = [
            f"{name} {run.spent:.0f}" if run.finished else f"{name} did not finish"
            for name, run in result.runs.items()
        ]
        alpha = np.format_float_positional(result.alpha, 2, fractional=False, trim="-")
        text = (
            f"Work to finish: {', '.join(totals)}.\n"
            f"Gradient descent ran with α = {alpha}. "
            f"One Newton step takes {1 + newton_work(ROWS, self['n']):.1f} units of work."
        )
        return Frame(self.moving, text)
