"""The controls that choose the target, the positive class and the features."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import ipywidgets as widgets

from ...own_data.problem import Problem
from ...own_data.target import SMALLEST_CLASS
from ..controls import button, switch
from .picker import menu, row


class Chooser:
    """It calls `new_question` when the classes change, and `new_features` when the columns do."""

    def __init__(
        self, new_question: Callable[[], None], new_features: Callable[[list[str]], None]
    ) -> None:
        self.new_question, self.new_features, self._quiet = new_question, new_features, False
        self.target, self.positive = menu("target"), menu("positive class")
        self.drop_rare = switch(f"leave out classes with under {SMALLEST_CLASS} rows")
        # Lists, not tick boxes: they cope with 2,000 columns, and show any name as it is.
        look = {"rows": 8, "layout": {"width": "340px"}, "style": {"description_width": "90px"}}
        self.used = widgets.SelectMultiple(description="features", **look)
        self.left_out = widgets.SelectMultiple(description="left out", **look)
        self.leave_button = button("Leave out →", self._leave_out)
        self.use_button = button(
            "← Use", lambda: new_features([*self.used.options, *self.left_out.value])
        )
        moves = widgets.VBox([self.leave_button, self.use_button])
        self.widget = widgets.VBox(
            [row(self.target, self.positive, self.drop_rare), row(self.used, moves, self.left_out)]
        )
        self.target.observe(lambda _: None if self._quiet else self._new_target(), "value")
        for control in self.positive, self.drop_rare:
            control.observe(lambda _: None if self._quiet else new_question(), "value")

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Move controls without calling anyone."""
        self._quiet = True
        try:
            yield
        finally:
            self._quiet = False

    def offer_targets(self, names: Sequence[str], target: str | None) -> None:
        with self.quietly():
            self.target.options, self.drop_rare.value = names, False
            self.target.value = target
        self.offer_classes((), None)

    def offer_classes(self, classes: Sequence[str], positive: str | None) -> None:
        options = [(label, label) for label in classes]
        if len(classes) > 2:
            options = [("none: tell all the classes apart", "")]
            options += [(f"{label}, against the rest", label) for label in classes]
        with self.quietly():
            self.positive.options = options
            self.positive.value = positive if positive in classes else "" if classes[2:] else None

    def mark_positive(self, label: str) -> None:
        with self.quietly():
            self.positive.value = label

    def show_features(self, problem: Problem | None) -> None:
        used = set(problem.features) if problem else set()
        names = list(problem.columns) if problem else []
        self.used.options = [name for name in names if name in used]
        self.left_out.options = [name for name in names if name not in used]
        self.used.value = self.left_out.value = ()

    def _leave_out(self) -> None:
        self.new_features([name for name in self.used.options if name not in self.used.value])

    def _new_target(self) -> None:
        self.offer_classes((), None)
        self.new_question()
