"""Clicks and strokes on one Axes of an explorer, by pointer or by keyboard."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets
from matplotlib.axes import Axes

from ..inputs import Array


class Pointer(anywidget.AnyWidget):
    """A clear sheet for an explorer's `overlay`. Call `place` once the explorer is laid out.

    `on_stroke(number, points)` gets a stroke's points so far, shape (k, 2), in data coordinates.
    Without `drag`, each stroke is one click.
    """

    _esm = Path(__file__).with_name("pointer.js").read_text(encoding="utf-8")
    label = traitlets.Unicode().tag(sync=True)
    drag = traitlets.Bool().tag(sync=True)
    bounds = traitlets.List([0.0, 0.0, 1.0, 1.0]).tag(sync=True)  # as fractions of the picture
    stroke = traitlets.Dict().tag(sync=True, echo_update=False)  # in fractions of the Axes

    def __init__(
        self, ax: Axes, label: str, on_stroke: Callable[[int, Array], None], drag: bool = False
    ) -> None:
        super().__init__(label=label, drag=drag, layout={"grid_area": "1 / 1"})
        self.ax, self.on_stroke = ax, on_stroke

    def place(self) -> None:
        self.bounds = [float(fraction) for fraction in self.ax.get_position().bounds]

    @traitlets.observe("stroke")
    def _report(self, _: Any) -> None:
        to_data = self.ax.transLimits.inverted()
        self.on_stroke(self.stroke["number"], to_data.transform(np.array(self.stroke["points"])))
