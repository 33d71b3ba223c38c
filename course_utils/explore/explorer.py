"""The wrapper that every explorer shares: controls, one picture, and a few lines of text."""

import asyncio
import base64
import html
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import traitlets
from matplotlib.artist import Artist

from ..newton.threads import cores
from ..plots import DPI, Picture, still
from .ahead import collect_garbage_ahead
from .controls import button
from .render import QUICK, SHARP, drawing, render

REST_SECONDS = 0.25  # after this long without a change, the picture is redrawn sharp

# ipywidgets marks a widget as disconnected once its kernel has been restarted.
STYLE = """<style>
.course-explorer.jupyter-widgets-disconnected::before {
  content: "This picture is no longer live. Run the lesson's first code cell, then this one.";
  font: bold 13px sans-serif; color: var(--jp-content-font-color1);
}
.course-explorer .widget-toggle-buttons { display: flex; align-items: center; }
.course-explorer .widget-toggle-buttons > label { text-align: right; margin-right: 8px; }
.course-explorer .widget-toggle-button.mod-active {
  background: var(--jp-brand-color1); color: var(--jp-ui-inverse-font-color1);
}
.course-readout { line-height: 1.45; min-height: 4.4em; font-variant-numeric: tabular-nums; }
</style>"""


@dataclass(frozen=True)
class Frame:
    """What an explorer shows for one setting."""

    artists: Sequence[Artist]  # made with animated=True; those left out are not drawn
    text: str  # plain text, in which a newline starts a line
    backdrop: Hashable = None  # another value for each look of the parts that hold still


class NoAnswer(Exception):
    """This setting has nothing to draw. The message says why, in the learner's terms."""


class DescribedImage(widgets.Image):
    """Its tooltip is its text alternative. The browser half fails unless `description` exists."""

    description = traitlets.Unicode().tag(sync=True)


def _tidy(value: Any) -> Any:
    """The browser may report 2 as 2.000000000000001, and 0 as 4e-16."""
    return round(value, 10) + 0.0 if isinstance(value, float) else value


class Explorer:
    """A subclass draws what holds still, calls this __init__, and implements `frame`."""

    def __init__(
        self,
        picture: Picture,
        *,
        extras: Sequence[widgets.DOMWidget] = (),
        overlay: widgets.DOMWidget | None = None,
        **controls: widgets.ValueWidget,
    ) -> None:
        """`controls` hold the settings. `extras` are buttons; `overlay` lies on the picture."""
        self.picture, self.controls = picture, controls
        self._defaults = {name: control.value for name, control in controls.items()}
        self._paused = False
        self.image = DescribedImage(
            format="url",
            tooltip=picture.description,
            layout={"width": "100%", "margin": "0", "grid_area": "1 / 1"},
        )
        self.readout = widgets.HTML()
        self._paint_frame(SHARP)

        width = f"{picture.get_figwidth() * DPI:.0f}px"
        inputs = [*controls.values(), *extras, button("Reset", self.reset)]
        layers = [self.image] if overlay is None else [self.image, overlay]
        self.widget = widgets.VBox(
            [
                widgets.Box(inputs, layout={"flex_flow": "row wrap", "align_items": "center"}),
                widgets.GridBox(layers, layout={"max_width": width}).add_class("course-picture"),
                self.readout,
                widgets.HTML(STYLE, layout={"display": "none"}),
            ],
            layout={"max_width": "830px"},
        ).add_class("course-explorer")
        for control in controls.values():
            control.observe(self._moved, "value")
            # Otherwise each move is echoed to the browser, ahead of its picture.
            control._value_metadata = control._index_metadata = {"echo_update": False}
        collect_garbage_ahead()

    def frame(self) -> Frame:
        """Move the artists to match the settings. The result must depend on nothing else."""
        raise NotImplementedError

    def restart(self) -> None:
        """Forget any state that the controls do not hold, such as clicked points."""

    def __getitem__(self, name: str) -> Any:
        return _tidy(self.controls[name].value)

    def set(self, **values: Any) -> Explorer:
        """Move any number of controls, and draw once."""
        self._paused = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._paused = False
            self.redraw()
        return self

    def reset(self) -> None:
        self.restart()
        self.set(**self._defaults)

    def _moved(self, change: Any) -> None:
        if _tidy(change.new) != _tidy(change.old):
            self._update()

    def redraw(self) -> None:
        """Call this after changing any state that the controls do not hold."""
        self._update()

    def _update(self) -> None:
        if self._paused:
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # outside Jupyter nobody is dragging
            self._paint_frame(SHARP)
        else:
            self._paint_frame(QUICK)
            loop.call_later(REST_SECONDS, self._sharpen, self.shown)

    def _paint_frame(self, density: int) -> None:
        with drawing, cores:  # spare BLAS threads would spin on the core that the browser needs
            self.shown = self._frame_or_reason()
            self._send(self._render(self.shown, density))

    def _frame_or_reason(self) -> Frame:
        try:
            return self.frame()
        except NoAnswer as reason:
            return Frame([], str(reason), self.shown.backdrop if hasattr(self, "shown") else None)

    def _sharpen(self, frame: Frame) -> None:
        with drawing:
            if frame is self.shown:
                self._send(self._render(frame, SHARP))

    def _render(self, frame: Frame, density: int) -> bytes:
        return render(self.picture, frame.artists, frame.backdrop, density)

    def _send(self, jpeg: bytes) -> None:
        self.jpeg = jpeg
        # Bare bytes would become a blob, which the page has to fetch from another process.
        self.image.value = b"data:image/jpeg;base64," + base64.b64encode(jpeg)
        # The text goes second, or the picture would wait while the browser lays it out.
        lines = html.escape(self.shown.text).replace("\n", "<br>")
        self.readout.value = f'<div class="course-readout">{lines}</div>'

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still picture for wherever widgets cannot run."""
        self._sharpen(self.shown)
        data, metadata = still(self.jpeg, "image/jpeg", self.picture)
        return self.widget._repr_mimebundle_() | data, metadata
