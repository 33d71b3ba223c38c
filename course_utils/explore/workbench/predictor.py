"""The step that labels a second file and saves the result."""

from pathlib import Path

import ipywidgets as widgets

from ... import own_data
from ...own_data.predictions import Predictions
from ...own_data.problem import Progress
from ...own_data.training import Training
from ...tables import read_table
from ..controls import button
from . import pages
from .job import Job, changing
from .panel import Panel
from .picker import FilePicker


class Predictor:
    def __init__(self) -> None:
        self.training: Training | None = None
        self.lam: float | None = None
        self.picker = FilePicker(None, lambda: self.use(self.training, self.lam))
        self.save_button = button("Predict and save", self._start)
        self.job = Job("Predict and save")
        self.panel = Panel(
            "Predictions for a second file.",
            self.picker.widget,
            widgets.HBox([self.save_button]),
            self.job.widget,
        )

    def use(self, training: Training | None, lam: float | None) -> None:
        """Take a new model, and clear what the old one predicted."""
        with changing:
            self.training, self.lam = training, lam
            self.job.clear()
            self.save_button.disabled = training is None or self.picker.path is None
            if training is not None:
                self.panel.page.value = pages.sentence(
                    "Choose a file with the same feature columns, and press Predict and save."
                )

    def _start(self) -> None:
        training, lam, path, options = (
            self.training,
            self.lam,
            self.picker.path,
            self.picker.options,
        )
        if training is None or path is None:
            return

        def work(progress: Progress) -> tuple[Predictions, Path]:
            table = read_table(path, **options)
            progress(0.3)
            predictions = own_data.predict_table(training, table, lam)
            predictions.notes[:0] = table.attrs["notes"]
            saved = own_data.save_predictions(
                predictions.table,
                f"{path.stem}-predictions.csv",
                lambda share: progress(0.5 + share / 2),
            )
            return predictions, saved

        def show(result: tuple[Predictions, Path]) -> None:
            predictions, saved = result
            added = predictions.table.iloc[:, -1 - len(training.problem.classes) :]
            self.panel.page.value = (
                pages.sentence(f"Saved as {saved.name}, beside this notebook, with λ = {lam:g}.")
                + pages.bullets(predictions.notes)
                + pages.preview(added.round(3), "What was added to the first rows")
            )

        self.panel.page.value = ""
        self.job.start("Predicting", work, show)
