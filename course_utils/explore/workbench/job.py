"""Long work in a thread of its own, with a progress bar and a Stop button.

A kernel handles one widget event at a time, so work done inside a button's handler would keep the
Stop button waiting until that work had ended.
"""

import threading
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from ...own_data.problem import Progress
from ..controls import button
from .pages import problem_text, sentence

# Held while a result is put on show or taken off, so that a late one cannot slip in between.
changing = threading.RLock()


class Stopped(Exception):
    """Unwinds work whose result is no longer wanted."""


class Job:
    def __init__(self, restart: str) -> None:
        """`restart` names the button that starts the work again."""
        self.stopped = sentence(f"Stopped. To start again, press {restart}.")
        self.bar = widgets.FloatProgress(min=0, max=1, layout={"width": "300px"})
        self.stop_button = button("Stop", self.stop)
        self.running = widgets.HBox([self.bar, self.stop_button], layout={"display": "none"})
        self.message = widgets.HTML()
        self.widget = widgets.VBox([self.running, self.message])
        self.thread: threading.Thread | None = None  # the one whose result is wanted

    def start(
        self, doing: str, work: Callable[[Progress], Any], show: Callable[[Any], None]
    ) -> None:
        """Call `work`, then `show` with its result, unless the job is stopped or restarted."""
        with changing:
            self.thread = threading.Thread(target=self._run, args=(work, show), daemon=True)
            self.bar.value, self.message.value = 0, sentence(f"{doing}…")
            self.running.layout.display = None
            self.thread.start()

    def stop(self) -> None:
        with changing:
            if self.thread is not None:
                self.clear(self.stopped)

    def clear(self, message: str = "") -> None:
        """Give up any work in hand. It ends when it next reports its progress."""
        with changing:
            self.running.layout.display, self.message.value = "none", message
            self.thread = None

    def _report(self, share: float) -> None:
        if self.thread is not threading.current_thread():
            raise Stopped
        if share >= self.bar.value + 0.02:
            self.bar.value = share

    def _run(self, work: Callable[[Progress], Any], show: Callable[[Any], None]) -> None:
        try:
            result, message = work(self._report), ""
            with changing:
                self._report(1)
                show(result)
        except Stopped, KeyboardInterrupt:
            message = self.stopped
        except (ValueError, OSError) as error:
            message = problem_text(str(error))
        except Exception as error:  # nothing else would show it: this thread has no cell
            message = problem_text(f"{type(error).__name__}: {error}")
        with changing:
            if self.thread is threading.current_thread():
                self.clear(message)
