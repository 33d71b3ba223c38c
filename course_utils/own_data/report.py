"""How one model did on the test rows, beside a baseline that ignores the features."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.pipeline import Pipeline

from ..inputs import Array
from .encoding import encoded_names


@dataclass(frozen=True)
class Scores:
    counts: np.ndarray  # (K, K): the confusion matrix, true classes down and predicted across
    log_loss: float
    auc: float | None  # for two classes

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    @property
    def recall(self) -> Array:
        return self.counts.diagonal() / self.counts.sum(axis=1)

    @property
    def precision(self) -> Array:
        """NaN for a class that is never predicted."""
        predicted = self.counts.sum(axis=0)
        return self.counts.diagonal() / np.where(predicted, predicted, np.nan)


def log_loss(y: np.ndarray, probabilities: Array) -> float:
    """The mean loss. Only the probability of each row's own class matters, whatever K is."""
    given = probabilities[np.arange(len(y)), y]
    tiny = np.finfo(float).eps  # as in scikit-learn, whose own checks take longer than the fits
    return float(-np.log(given.clip(tiny, 1 - tiny)).mean())


def score(y: np.ndarray, predicted: np.ndarray, probabilities: Array) -> Scores:
    classes = np.arange(probabilities.shape[1])
    auc = float(metrics.roc_auc_score(y, probabilities[:, 1])) if len(classes) == 2 else None
    counts = metrics.confusion_matrix(y, predicted, labels=classes)
    return Scores(counts, log_loss(y, probabilities), auc)


@dataclass(frozen=True)
class Report:
    lam: float
    model: Pipeline  # from tidy features to places in `classes`; fitted on the training rows
    classes: tuple[str, ...]
    cv_loss: float  # from the training rows alone, so it is the number to choose by
    test: Scores
    baseline: Scores
    independent_rows: int  # a copy of a test row, or its subject's next row, is no fresh evidence

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the accuracy."""
        right = round(self.test.accuracy * self.independent_rows)
        low, high = binomtest(right, self.independent_rows).proportion_ci(method="wilson")
        return float(low), float(high)

    @property
    def confusion(self) -> pd.DataFrame:
        true = pd.Index(self.classes, name="true")
        return pd.DataFrame(self.test.counts, true, true.rename("predicted"))

    @property
    def weight_names(self) -> list[str]:
        return encoded_names(self.model[0])

    @property
    def weight_order(self) -> np.ndarray:
        """The encoded columns by their largest weight. Rounding keeps equal sizes in order."""
        return np.argsort(-np.abs(self.model[-1].coef_).max(axis=0).round(3), kind="stable")

    @property
    def weights(self) -> pd.DataFrame:
        """A row for each encoded column, largest first, and a column for each classifier."""
        coefficients = self.model[-1].coef_
        classes = list(self.classes[-len(coefficients) :])
        return pd.DataFrame(coefficients.T, self.weight_names, classes).iloc[self.weight_order]

    def summary(self) -> str:
        low, high = self.interval
        verdict = (
            "The model beats it by more than luck would explain."
            if low > self.baseline.accuracy
            else "In accuracy, the model is not clearly better than that."
        )
        commonest = self.classes[self.baseline.counts.sum(axis=0).argmax()]
        return (
            f"At λ = {self.lam:g} the model gets {self.test.counts.trace():,} of "
            f"{self.test.counts.sum():,} test rows right: {self.test.accuracy:.1%} "
            f"(95% interval {low:.1%} to {high:.1%}). "
            f"Always saying {commonest!r} gets {self.baseline.accuracy:.1%}. {verdict}"
        )
