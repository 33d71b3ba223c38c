"""Lesson 7: draw a digit, and see the pixels that the model gets and its ten outputs."""

import numpy as np
from matplotlib.axes import Axes

from .. import plots
from ..figures.lesson_07 import add_pixels
from ..handwriting.models import design_matrix, reader
from ..handwriting.pen import STYLES, trace
from ..handwriting.pixels import to_pixels
from ..inputs import Array
from ..model import logistic
from .ahead import compute_ahead
from .controls import button, choice
from .explorer import Explorer, Frame
from .phrases import probability
from .pointer import Pointer

TRAINING = {"scans and pen drawings": True, "scans only": False}
SMALLEST = 0.05  # of the pad's side; anything less is a click, not a digit


class DrawingExplorer(Explorer):
    def __init__(self) -> None:
        picture, (pad, seen, outputs) = plots.figure(
            "Three panels: a pad on which to draw a digit, the drawing reduced to 8 by 8 pixels, "
            "and a bar for the output of each of the ten classifiers.",
            columns=3,
            height=290,
            width_ratios=[1, 0.7, 1.1],
        )
        pad.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[], aspect="equal", title="Draw here")
        pad.spines[:].set_visible(True)
        (self.ink,) = pad.plot([], [], color=plots.INK, lw=6, solid_capstyle="round", animated=True)
        self.pixels = add_pixels(seen, animated=True)
        seen.set_title("What the model sees")
        self._draw_outputs(outputs)
        self.restart()
        self.pointer = Pointer(pad, "Draw a digit.", self.draw, drag=True)
        super().__init__(
            picture,
            training=choice("trained on", list(TRAINING)),
            extras=[button("Clear", self.clear)],
            overlay=self.pointer,
        )
        self.pointer.place()
        compute_ahead(reader, zip(TRAINING.values()))

    def _draw_outputs(self, ax: Axes) -> None:
        ax.set(xlim=(-0.6, 9.6), ylim=(0, 1.02), xticks=range(10), title="The ten outputs")
        ax.set(xlabel="classifier", ylabel="h")
        self.bars, self.winner = (
            ax.plot([], [], color=color, lw=13, solid_capstyle="butt", animated=True)[0]
            for color in (plots.GREY, plots.GREEN)
        )

    def restart(self) -> None:
        self.strokes: dict[int, Array] = {}
        self.example = [trace(stroke) / 15 + [0.3, 0.17] for stroke in STYLES["3 round"]]

    def clear(self) -> None:
        self.strokes, self.example = {}, []
        self.redraw()

    def draw(self, number: int, points: Array) -> None:
        self.strokes[number] = points
        self.redraw()

    def frame(self) -> Frame:
        strokes = list(self.strokes.values()) or self.example
        if not strokes:
            return Frame([], "The pad is empty. Draw one digit, in as many strokes as you like.")
        gap = np.full((1, 2), np.nan)  # lifts the pen
        self.ink.set_data(np.vstack([part for stroke in strokes for part in (stroke, gap)]).T)
        if np.ptp(np.vstack(strokes), axis=0).max() < SMALLEST:
            return Frame([self.ink], "That is too small to read. Hold the button down and drag.")

        X = design_matrix(to_pixels(strokes)[None])
        z = reader(TRAINING[self["training"]]).scores(X)[0]
        h, (first, second) = logistic(z), np.argsort(-z)[:2]
        self.pixels.set_array(X[0, 1:].reshape(8, 8))
        self.bars.set_data(np.arange(10).repeat(3), np.outer(h, [0, 1, np.nan]).ravel())
        self.winner.set_data([first, first], [0, h[first]])
        advice = "Press Clear before the next digit." if self.strokes else "Draw to replace this 3."
        text = (
            f"Read as {first} (h {probability(h[first])}). Next comes {second} "
            f"(h {probability(h[second])}). The ten outputs sum to {h.sum():.2f}.\n{advice}"
        )
        return Frame([self.ink, self.pixels, self.bars, self.winner], text)
