"""Choose λ by cross-validation on the training rows, and report on every λ that was tried."""

from copy import copy
from dataclasses import dataclass

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import make_pipeline

from ..classifier import LogisticClassifier, class_probabilities
from ..inputs import Array
from ..newton.memory import cut
from ..solver import solve_each
from .design import Design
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

    def stage(number: int) -> Progress:
        progress(number / (folds + 1))
        return lambda share: progress((number + share) / (folds + 1))

    design = Design(features)
    losses = np.array(
        [_fold_losses(design, y, problem.rows.fold == fold, stage(fold)) for fold in range(folds)]
    )
    X, _ = design.matrices(held_out=np.zeros(len(y), bool))
    models = _models(X, y, stage(folds))
    del X  # to make room
    encoded = design.encoder.transform(test_features)
    dummy = DummyClassifier(strategy="prior").fit(features, y)
    baseline = score(y_test, dummy.predict(test_features), dummy.predict_proba(test_features))
    reports = {}
    for model in models:
        predicted = model.predict(encoded)
        reports[model.lam] = Report(
            model.lam,
            make_pipeline(design.encoder, model),
            problem.classes,
            float(losses[:, LAMS.index(model.lam)].mean()),
            score(y_test, predicted, model.predict_proba(encoded)),
            baseline,
            problem.rows.independent_rows(predicted == y_test),
        )
    return Training(problem, losses, reports)


def _fold_losses(
    design: Design, y: np.ndarray, held_out: np.ndarray, progress: Progress
) -> list[float]:
    """For each λ, the mean log loss on the held-out rows of a fit to the others."""
    X, X_held_out = design.matrices(held_out)
    fits = _fit_each_lam(X, y[~held_out], progress)
    losses = []
    # One pass serves several λs: as many as keep their scores no larger than X_held_out.
    for lams in cut(len(LAMS), max(1, X.shape[1] // fits.shape[1])):
        scores = np.tensordot(fits[lams], X_held_out.T, 1)
        losses += [log_loss(y[held_out], class_probabilities(z.T)) for z in scores]
    return losses


def _models(X: Array, y: np.ndarray, progress: Progress) -> list[LogisticClassifier]:
    """For each λ, a copy of one fitted classifier with the weights for that λ."""
    # Its own weights are replaced, so it need only see each class: twice, or scikit-learn warns.
    rows = np.unique(y, return_index=True)[1].repeat(2)
    fitted, models = LogisticClassifier(LAMS[-1], standardize=False).fit(X[rows, 1:], y[rows]), []
    for lam, thetas in zip(LAMS, _fit_each_lam(X, y, progress), strict=True):
        models.append(model := copy(fitted))
        model.lam, model.intercept_, model.coef_ = lam, thetas[:, 0], thetas[:, 1:]
    return models


def _fit_each_lam(X: Array, y: np.ndarray, progress: Progress) -> Array:
    """Shape (len(LAMS), classifiers, n + 1). Two classes need one classifier, for the second."""
    classes = np.unique(y)
    classes = classes[1:] if len(classes) == 2 else classes
    thetas = []
    # From the largest λ down, each fit starts close to its answer.
    for theta in solve_each(X, (y == label for label in classes), LAMS[::-1]):
        thetas.append(theta)
        progress(len(thetas) / (len(classes) * len(LAMS)))
    return np.reshape(thetas, (len(classes), len(LAMS), -1)).swapaxes(0, 1)[::-1]
