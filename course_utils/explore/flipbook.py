"""An explorer that draws every stop of one slider in idle time, so that a move only sends it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..plots import Picture
from .ahead import compute_ahead
from .explorer import Explorer, Frame
from .render import QUICK, SHARP, drawing


class Flipbook(Explorer):
    """A page is the quick picture for one stop. It holds until anything else changes."""

    def __init__(self, picture: Picture, **controls: Any) -> None:
        self._pages: dict[float, tuple[Frame, bytes]] = {}
        self._name = ""
        self._stops: Sequence[float] = ()
        self._pretended: dict[str, float] = {}
        super().__init__(picture, **controls)

    def draw_ahead(self, name: str, stops: Sequence[float]) -> None:
        """From now on, keep pages for these stops of the slider `name`."""
        self._name, self._stops = name, stops
        self.work_ahead()

    def __getitem__(self, name: str) -> Any:
        with drawing:
            return self._pretended.get(name, super().__getitem__(name))

    def _moved(self, change: Any) -> None:
        if change.owner is not self.controls.get(self._name):
            self._forget()
        super()._moved(change)

    def redraw(self) -> None:
        self._forget()
        super().redraw()

    def _forget(self) -> None:
        with drawing:
            self._pages.clear()

    def _paint_frame(self, density: int) -> None:
        with drawing:
            if density == QUICK and self._pages and self[self._name] in self._pages:
                frame, jpeg = self._pages[self[self._name]]
                self.shown = replace(frame)  # a copy, or an earlier visit's timer would sharpen it
                self._send(jpeg)
            else:
                super()._paint_frame(density)

    def _sharpen(self, frame: Frame) -> None:
        with drawing:
            if frame is self.shown:
                self._paint_frame(SHARP)  # drawing ahead may have left the artists at another stop
                self.work_ahead()

    def work_ahead(self) -> None:
        """Queue the missing pages. This is called whenever the controls come to rest."""
        missing = [stop for stop in self._stops if stop not in self._pages]
        compute_ahead(self._draw_page, zip(missing))

    def _draw_page(self, stop: float) -> None:
        with drawing:
            if stop not in self._pages:
                self._pretended = {self._name: stop}
                try:
                    frame = self._frame_or_reason()
                finally:
                    self._pretended = {}
                self._pages[stop] = frame, self._render(frame, QUICK)
