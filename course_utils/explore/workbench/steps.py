"""The steps of lesson 9, linked so that a change to one clears everything that follows it."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import ipywidgets as widgets
import pandas as pd

from ... import own_data
from ...own_data.problem import Problem, Progress
from ...own_data.target import guess_target, read_classes
from ...own_data.training import Training
from ...tables import read_table
from ..controls import button
from ..own_report import ReportExplorer
from . import pages
from .chooser import Chooser
from .job import Job, changing
from .panel import Panel
from .picker import PENGUINS, FilePicker
from .predictor import Predictor

UNTRAINED = pages.sentence("There is no model for the present choices. Press Train in step 2.")


class Workbench:
    """Show `file`, `choices`, `pictures`, `results`, `predictions` and `code`, one to a cell.

    `path` and `target` are only where the controls start.
    """

    def __init__(self, path: str | os.PathLike[str] = PENGUINS, target: str | None = None) -> None:
        self.table: pd.DataFrame | None = None
        self.problem: Problem | None = None
        self.training: Training | None = None
        self.explorer: ReportExplorer | None = None
        self.picker = FilePicker(Path(path), self._read)
        self.chooser = Chooser(self._review, self._use)
        self.predictor = Predictor()
        self.reading, self.reviewing = Job("Refresh"), Job("Refresh in step 1")
        self.fitting = Job("Train")
        # For each file and target, the columns that the learner moved, and whether they are used.
        self._moved: dict[tuple[Path | None, str], dict[str, bool]] = defaultdict(dict)
        self._targets = {self.picker.path: target}
        self.train_button = button("Train", self._train)
        self.train_button.button_style = "primary"
        self._holder = widgets.VBox()

        self.file = Panel("How the file was read.", self.picker.widget, self.reading.widget)
        self.choices = Panel(
            "The target, the features, and what is done with each column.",
            self.chooser.widget,
            self.reviewing.widget,
            widgets.HBox([self.train_button]),
            self.fitting.widget,
        )
        self.pictures = Panel("The model's pictures, once it is trained.", self._holder)
        self.results = Panel("Test results, confusion matrix and weights.")
        self.predictions = self.predictor.panel
        self.code = Panel("Python that reproduces the result.")
        self._read()
        self.wait()

    def train(self) -> None:
        """Press Train and wait for it. Interrupting the kernel stops it."""
        self.wait()
        self._train()
        self.wait()

    def wait(self) -> None:
        jobs = [self.reading, self.reviewing, self.fitting, self.predictor.job]
        try:
            for job in jobs:  # a job starts its successor before it ends
                while (thread := job.thread) is not None:
                    thread.join(0.1)
        except KeyboardInterrupt:
            for job in jobs:
                job.stop()
            raise

    def _read(self) -> None:
        path, options = self.picker.path, self.picker.options

        def show(table: pd.DataFrame) -> None:
            self.table = table
            self.file.page.value = pages.bullets(table.attrs["notes"]) + pages.preview(table)
            target = self._targets.get(path) or guess_target(table)
            self.chooser.offer_targets(list(table.columns), target if target in table else None)
            self._review()
            if target not in table:
                raise ValueError(f"The file has no column {target!r}. Choose the target in step 2.")

        with changing:
            self.table, self.file.page.value = None, ""
            self.chooser.offer_targets((), None)
            self._review()
            if path is not None:
                self.reading.start("Reading", lambda _: read_table(path, **options), show)

    def _review(self) -> None:
        table, chooser = self.table, self.chooser
        target, positive = chooser.target.value, chooser.positive.value or None
        drop_rare = chooser.drop_rare.value

        def work(progress: Progress) -> Problem:
            assert table is not None
            # Offered first: setting one class against the rest may be the cure for a rare one.
            classes = read_classes(table, target)[1]
            with changing:
                progress(0)
                chooser.offer_classes(classes, positive)
            return own_data.prepare(table, target, None, positive, drop_rare, progress)

        def show(problem: Problem) -> None:
            if len(problem.classes) == 2:
                chooser.mark_positive(problem.classes[1])
            moved, advised = self._moved[self.picker.path, target], set(problem.features)
            used = [name for name in problem.columns if moved.get(name, name in advised)]
            self._show_problem(problem.with_features(used))

        with changing:
            self.reviewing.clear()
            self._show_problem(None)
            if table is not None and target is not None:
                self._targets[self.picker.path] = target
                self.reviewing.start("Looking at the columns", work, show)

    def _use(self, features: Sequence[str]) -> None:
        with changing:
            if (problem := self.problem) and (moved := set(features) ^ set(problem.features)):
                record = self._moved[self.picker.path, problem.target.name]
                record.update({name: name in features for name in moved})
                in_order = [name for name in problem.columns if name in features]
                self._show_problem(problem.with_features(in_order))

    def _show_problem(self, problem: Problem | None) -> None:
        self.problem, self.train_button.disabled = problem, problem is None
        self.chooser.show_features(problem)
        self.choices.page.value = pages.problem_page(problem) if problem else ""
        self._forget_model()

    def _forget_model(self) -> None:
        self.fitting.clear()
        self.training = self.explorer = self.pictures.still = None
        self._holder.children = ()
        self.predictor.use(None, None)
        for panel in self.pictures, self.results, self.predictions, self.code:
            panel.page.value = UNTRAINED

    def _train(self) -> None:
        with changing:
            if (problem := self.problem) is not None:
                self._forget_model()
                self.fitting.start(
                    "Training", lambda tell: own_data.train(problem, tell), self._show_model
                )

    def _show_model(self, training: Training) -> None:
        self.explorer = ReportExplorer(training)
        self.training = training
        self.explorer.controls["lam"].observe(lambda _: self._show_lam(), "value")
        self._holder.children = (self.explorer.widget,)
        self.pictures.page.value, self.pictures.still = "", self.explorer._repr_mimebundle_
        self._show_lam()
        self.fitting.clear(pages.sentence("Trained. The results are in the steps below."))

    def _show_lam(self) -> None:
        with changing:
            training, path = self.training, self.picker.path
            if training is None or self.explorer is None or path is None:
                return
            lam = self.explorer["lam"]
            self.results.page.value = pages.results(training, lam)
            self.code.page.value = pages.code(
                own_data.code_for(training, path, lam, **self.picker.options)
            )
            self.predictor.use(training, lam)
