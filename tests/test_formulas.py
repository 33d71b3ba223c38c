import numpy as np
import pandas as pd
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit, log_expit
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

import course_utils as cu
from course_utils.model import softplus


def problem(seed):
    rng = np.random.default_rng(seed)
    m, n = rng.integers(2, 30), rng.integers(1, 8)
    X = cu.add_intercept(rng.normal(size=(m, n)))
    return rng.normal(size=n + 1), X, rng.integers(0, 2, m), rng.choice([0, 0.3, 7])


@pytest.mark.parametrize("seed", range(20))
def test_cost_and_gradient_match_independent_answers(seed):
    theta, X, y, lam = problem(seed)
    for array in theta, X, y:
        array.flags.writeable = False
    expected = log_loss(y, expit(X @ theta), labels=[0, 1]) + lam / 2 / len(y) * sum(theta[1:] ** 2)
    assert cu.cost(theta, X, y, lam) == pytest.approx(expected)
    slopes = approx_fprime(theta, cu.cost, 1e-7, X, y, lam)
    assert cu.gradient(theta, X, y, lam) == pytest.approx(slopes, abs=1e-5)
    assert cu.hypothesis(theta, X) == pytest.approx(expit(X @ theta))


def test_huge_scores_are_exact_and_silent():
    z = np.array([-10_000, -710, -40, 0, 40, 710, 10_000.0])
    X, y = cu.add_intercept(z[:, None]), np.ones(7)
    with np.errstate(all="raise"):
        h, cost, slopes = cu.sigmoid(z), cu.cost([0, 1], X, y), cu.gradient([0, 1], X, y)
    assert h == pytest.approx(expit(z), rel=1e-14, abs=1e-300)
    assert cost == pytest.approx(-log_expit(z).mean(), rel=1e-14)
    assert slopes == pytest.approx(X.T @ (expit(z) - 1) / 7)


def test_softplus_keeps_its_digits_at_every_size():
    sizes = np.append(np.geomspace(1e-300, 1e300, 601), [*range(700), np.inf])
    for t in sizes, -sizes:
        np.testing.assert_allclose(softplus(t), -log_expit(-t), rtol=1e-15)


def test_predict_cuts_the_score_at_zero():
    X = cu.add_intercept([[-1e-20], [0], [0.3], [2]])
    assert cu.predict([0, 1], X).tolist() == [0, 1, 1, 1]
    assert cu.predict([0, 1], X, threshold=0.8).tolist() == [0, 0, 0, 1]


def test_lists_integers_booleans_and_pandas_work():
    X, y, theta = np.array([[1, 200], [1, 0], [1, 3]], np.uint8), np.array([1, 0, 1]), [1, -2]
    expected = cu.gradient(np.array(theta, float), X.astype(float), y.astype(float), 2)
    frame = pd.DataFrame(X, index=[5, 1, 3]).convert_dtypes()
    for given in (X.tolist(), y.tolist()), (X, y == 1), (frame, pd.Series(y, dtype="boolean")):
        assert cu.gradient(theta, *given, lam=np.int64(2)) == pytest.approx(expected)


@pytest.mark.parametrize("function", [cu.cost, cu.gradient])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"theta": [[0], [0]]}, r"theta has shape \(2, 1\).*ravel"),
        ({"theta": [0, 0, 0]}, "add_intercept"),
        ({"theta": [0, np.nan]}, r"theta\[1\] is NaN"),
        ({"y": [[0], [1]]}, r"y has shape \(2, 1\).*ravel"),
        ({"y": [1]}, "one label for each row"),
        ({"y": [1, 2]}, r"y\[1\] is 2"),
        ({"y": ["a", "b"]}, "real numbers"),
        ({"y": [0, None]}, r"y\[1\] is NaN"),
        ({"X": [1, 2]}, "two dimensions"),
        ({"X": [[1, 2], [1]]}, "equal length"),
        ({"X": [[1, 2], [1, np.nan]]}, r"X\[1, 1\] is NaN"),
        ({"X": [[1, np.inf], [1, 2]]}, r"X\[0, 1\] is infinite"),
        ({"X": [[1, 2], [3, 1]], "lam": 1}, "first column"),
        ({"lam": -1}, "not negative"),
        ({"lam": np.nan}, "finite"),
    ],
)
def test_refusals_name_the_cause(function, change, message):
    with pytest.raises(ValueError, match=message):
        function(**{"theta": [0, 0], "X": [[1, 2], [1, 3]], "y": [0, 1]} | change)


@pytest.mark.parametrize("n", [1, 2, 3, 5])
@pytest.mark.parametrize("degree", [0, 1, 2, 6])
def test_polynomial_features_match_scikit_learn(n, degree):
    features = np.random.default_rng(n).normal(size=(7, n))
    expected = PolynomialFeatures(degree).fit_transform(features)
    assert cu.polynomial_features(features, degree) == pytest.approx(expected)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("degree", [1, 3])
def test_polynomial_features_of_many_rows_in_either_layout(degree, order):
    features = np.asarray(np.random.default_rng(0).normal(size=(1100, 3)), order=order)
    expected = PolynomialFeatures(degree).fit_transform(features)
    np.testing.assert_allclose(cu.polynomial_features(features, degree), expected)


def test_polynomial_features_do_not_wrap_integers():
    assert cu.polynomial_features([[10_000]], 6)[0, -1] == pytest.approx(1e24)


@pytest.mark.parametrize(
    ("shape", "degree", "message"),
    [
        ((5, 30), 6, "1,947,791 columns"),
        ((10**7, 2), 6, "cells"),
        ((5, 2), 10**9, "limit"),
        ((5, 2), 1.5, "whole number"),
        ((5, 1), 400, "overflows"),
    ],
)
def test_polynomial_features_refuse(shape, degree, message):
    with pytest.raises(ValueError, match=message):
        cu.polynomial_features(np.broadcast_to(10.0, shape), degree)


def test_descent_follows_the_gradient_to_the_minimum():
    start, X, y, _ = problem(1)
    path = cu.gradient_descent(X, y, alpha=0.5, steps=2000, lam=2, start=start)
    assert path.thetas[0] == pytest.approx(start)
    assert path.thetas[1] == pytest.approx(start - 0.5 * cu.gradient(start, X, y, 2))
    assert path.costs[7] == pytest.approx(cu.cost(path.thetas[7], X, y, 2))
    assert path.theta == pytest.approx(cu.fit(X, y, 2).theta, abs=1e-5)


def test_descent_that_overflows_says_so():
    _, X, y, _ = problem(1)
    with pytest.raises(ValueError, match="smaller alpha"):
        cu.gradient_descent(X, y, alpha=100, steps=1000, lam=100)
