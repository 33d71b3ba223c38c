import numpy as np
import pandas as pd
import pytest

import course_utils as cu
from course_utils import datasets
from course_utils.limits import MAX_CLASSES
from course_utils.one_vs_all import OneVsAll

from .fitting import peer_theta

X6 = cu.add_intercept(np.c_[[0, 1, 5, 6, 10, 11]])


@pytest.mark.parametrize("lam", [0.01, 1, 1000])
def test_digits_match_scikit_learn(lam):
    data = datasets.digits()
    features, labels = data.features[:1300] / 16, data.y[:1300]
    X = cu.add_intercept(features)
    model = cu.fit_one_vs_all(X, labels, lam)
    expected = np.array([peer_theta(features, labels == k, lam) for k in range(10)])
    for k in range(10):
        lowest = cu.cost(expected[k], X, labels == k, lam)
        assert cu.cost(model.thetas[k], X, labels == k, lam) == pytest.approx(lowest, abs=1e-10)
    assert model.thetas == pytest.approx(expected, abs=1e-3)
    assert model.scores(X) == pytest.approx(X @ model.thetas.T)
    assert (model.predict(X) == (X @ expected.T).argmax(axis=1)).all()


@pytest.mark.parametrize(
    "labels",
    [
        [30, 30, -1, -1, 7, 7],
        [2.5, 2.5, 0.5, 0.5, 1.5, 1.5],
        ["c", "c", "nan", "nan", "b", "b"],
        [True, True, True, False, False, False],
        pd.Series(list("ccaabb"), dtype="category"),
        pd.Series(list("ccaabb"), dtype="string"),
        np.array([3, 3, 1, 1, 2, 2], dtype="datetime64[D]"),
    ],
)
def test_predicts_labels_and_not_row_numbers(labels):
    model = cu.fit_one_vs_all(X6, labels, 0.1)
    assert list(model.classes) == sorted(set(labels))
    assert list(model.predict(X6)) == list(labels)


def test_the_most_confident_wins_where_probabilities_round_to_one():
    model = OneVsAll(np.array(["a", "b"]), np.array([[100.0], [200.0]]))
    assert model.predict([[1]]).tolist() == ["b"]


@pytest.mark.parametrize(
    ("X", "message"),
    [([[3]], "add_intercept"), ([[1, np.nan]], "NaN"), ([[1, 1e308]], "too large")],
)
def test_predict_refuses_bad_rows(X, message):
    with pytest.raises(ValueError, match=message):
        OneVsAll(np.array([0, 1]), np.array([[0.0, 1.0], [0.0, 9.0]])).predict(X)


def test_the_start_does_not_change_the_answer():
    data = datasets.penguins()
    X = cu.add_intercept(data.features)
    cold = cu.fit_one_vs_all(X, data.y, 1).thetas
    for start in (cu.fit_one_vs_all(X, data.y, 3).thetas, np.full((3, 5), 50)):
        assert cu.fit_one_vs_all(X, data.y, 1, start).thetas == pytest.approx(cold, abs=1e-6)


def test_separation_names_the_class():
    with pytest.raises(cu.NoMinimumError, match="Class 'far'.*λ > 0"):
        cu.fit_one_vs_all(X6, ["a", "b", "b", "a", "far", "far"])


@pytest.mark.parametrize(
    "labels",
    [
        [0, 1, np.nan, 1, 2, 2],
        ["a", "b", None, "a", "b", "c"],
        ["a", "b", np.nan, "a", "b", "c"],
        pd.Series(["a", "b", pd.NA, "a", "b", "c"], dtype="string"),
        np.ma.masked_equal([0, 1, 9, 1, 2, 2], 9),
    ],
)
def test_a_missing_label_is_refused(labels):
    with pytest.raises(ValueError, match=r"labels\[2\] is missing"):
        cu.fit_one_vs_all(X6, labels, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((X6, ["a"] * 6, 1), "one class only, 'a'"),
        ((X6, [1, "1", 2, 2, 3, 3], 1), "all numbers or all text"),
        ((X6, [0, 1, 2], 1), "one label for each row"),
        ((X6, np.c_[[0, 1, 2] * 2], 1), "ravel"),
        ((X6, [0, 1, 2] * 2, -1), "not negative"),
        ((X6[:, 1:], [0, 1, 2] * 2), "add_intercept"),
        ((X6, [0, 1, 2] * 2, 1, np.zeros((2, 3))), r"must be \(3, 2\)"),
        ((X6, [0, 1, 2] * 2, 1, np.full((3, 2), np.nan)), "NaN"),
        ((np.ones((MAX_CLASSES + 1, 1)), np.arange(MAX_CLASSES + 1)), "the limit is 100"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(ValueError, match=message):
        cu.fit_one_vs_all(*arguments)
