"""Choose λ by cross-validation on the training rows, and report on every λ that was tried."""

from copy import copy
from dataclasses import dataclass

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import make_pipeline

from ..classifier import LogisticClassifier
from ..features import add_intercept
from ..inputs import Array
from ..solver import solve_each
from .encoding import make_encoder
from .problem import Problem, Progress
from .report import Report, log_loss, score

LAMS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1e3, 3e3, 1e4)


@dataclass(frozen=True)
class Training:
    problem: Problem
    fold_losses: Array  # (folds, len(LAMS)): mean log loss on each fold's validation rows
    reports: dict[float, Report]

    @property
    def best_lam(self) -> float:
        """The λ of lowest cross-validation loss; of several that tie, the largest."""
        return min(reversed(LAMS), key=lambda lam: round(self.reports[lam].cv_loss, 6))

    def report(self, lam: float | None = None) -> Report:
        if lam is not None and lam not in self.reports:
            raise ValueError(f"lam is {lam!r}. Use one of {', '.join(f'{x:g}' for x in LAMS)}.")
        return self.reports[self.best_lam if lam is None else lam]


def train(problem: Problem, progress: Progress = lambda _: None) -> Training:
    """Fit every λ on every fold, and then on all the training rows."""
    features, test_features, y, y_test = problem.split()
    folds = problem.rows.fold.max() + 1

    def each_lam(
        stage: int, encoder: ColumnTransformer, rows: np.ndarray
    ) -> list[LogisticClassifier]:
        def report(share: float) -> None:
            progress((stage + share) / (folds + 1))

        report(0)
        return _fit_path(encoder.fit_transform(features[rows]), y[rows], report)

    losses = np.empty((folds, len(LAMS)))
    for fold in range(folds):
        # A new encoder each time: not even a mean may come from the rows that judge the model.
        encoder, held_out = make_encoder(features), problem.rows.fold == fold
        models = each_lam(fold, encoder, ~held_out)
        encoded = encoder.transform(features[held_out])
        for model in models:
            loss = log_loss(y[held_out], model.predict_proba(encoded))
            losses[fold, LAMS.index(model.lam)] = loss

    encoder = make_encoder(features)
    models = each_lam(folds, encoder, np.ones(len(y), bool))
    encoded = encoder.transform(test_features)
    dummy = DummyClassifier(strategy="prior").fit(features, y)
    baseline = score(y_test, dummy.predict(test_features), dummy.predict_proba(test_features))
    reports = {}
    for model in models:
        predicted = model.predict(encoded)
        reports[model.lam] = Report(
            model.lam,
            make_pipeline(encoder, model),
            problem.classes,
            float(losses[:, LAMS.index(model.lam)].mean()),
            score(y_test, predicted, model.predict_proba(encoded)),
            baseline,
            problem.rows.independent_rows(predicted == y_test),
        )
    return Training(problem, losses, reports)


def _fit_path(encoded: Array, y: np.ndarray, progress: Progress) -> list[LogisticClassifier]:
    """A model for each λ from the largest down, so that each fit starts close to its answer."""
    largest, *others = reversed(LAMS)
    first = LogisticClassifier(largest, standardize=False).fit(encoded, y)
    X, starts = add_intercept(encoded), np.column_stack([first.intercept_, first.coef_])
    thetas = np.empty((len(others), *starts.shape))
    # With two classes there is one classifier, and it speaks for the second.
    for k, label in enumerate(first.classes_[-len(starts) :]):
        for place, theta in enumerate(solve_each(X, y == label, others, starts[k])):
            thetas[place, k] = theta
            progress((k + (place + 1) / len(others)) / len(starts))
    models = [first]
    for lam, weights in zip(others, thetas, strict=True):
        models.append(model := copy(first))
        model.lam, model.intercept_, model.coef_ = lam, weights[:, 0], weights[:, 1:]
    return models
