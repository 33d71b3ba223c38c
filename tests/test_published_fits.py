"""Figures that other people published, reproduced to one unit in their last decimal."""

import json

import numpy as np
import pandas as pd
import pytest

import course_utils as cu


def assert_printed(values, printed):
    for value, text in zip(np.atleast_1d(values), printed.split(), strict=True):
        assert value == pytest.approx(float(text), abs=10.0 ** -len(text.partition(".")[2]))


def percent_right(theta, X, y):
    return 100 * np.mean(cu.predict(theta, X) == y)


@pytest.fixture
def admissions(reference):
    table = np.loadtxt(reference / "fits" / "ex2data1.txt", delimiter=",")
    return cu.add_intercept(table[:, :2]), table[:, 2]


@pytest.fixture
def microchips(reference):
    table = np.loadtxt(reference / "fits" / "ex2data2.txt", delimiter=",")
    return cu.polynomial_features(table[:, :2], 6), table[:, 2]


@pytest.mark.parametrize(
    ("theta", "cost", "gradient"),
    [
        ([0, 0, 0], "0.6931", "-0.1000 -12.0092 -11.2628"),
        ([-24, 0.2, 0.2], "0.2183", "0.043 2.566 2.647"),
    ],
)
def test_admissions_cost_and_gradient(admissions, theta, cost, gradient):
    assert_printed(cu.cost(theta, *admissions), cost)
    assert_printed(cu.gradient(theta, *admissions), gradient)


def test_admissions_fit(admissions):
    result = cu.fit(*admissions)
    assert_printed(result.theta, "-25.1613 0.20623 0.20147")
    assert_printed(result.cost, "0.203498")
    assert percent_right(result.theta, *admissions) == pytest.approx(89)
    assert_printed(cu.hypothesis(result.theta, [[1, 45, 85]]), "0.7763")


def test_microchips_cost_and_gradient(microchips):
    theta = np.ones(28)
    assert_printed(cu.cost(theta, *microchips, 10), "3.1645")
    assert_printed(cu.gradient(theta, *microchips, 10)[:5], "0.3460 0.1614 0.1948 0.2269 0.0922")


@pytest.mark.parametrize(
    ("lam", "cost", "right"),
    [(1, "0.529003", "83.05"), (100, "0.686484", "61.02"), (0, "0.219290", "88.98")],
)
def test_microchips_fit(microchips, lam, cost, right):
    result = cu.fit(*microchips, lam)
    assert_printed(result.cost, cost)
    assert_printed(percent_right(result.theta, *microchips), right)


def test_microchips_have_a_minimum_with_huge_weights(microchips):
    assert_printed(np.abs(cu.fit(*microchips).theta).max(), "4291")


def test_cutting_the_score_at_a_half_gives_the_known_wrong_figure(microchips):
    X, y = microchips
    assert_printed(100 * np.mean((X @ cu.fit(X, y, 1).theta >= 0.5) == y), "79.66")


def published(reference, separable):
    cases = json.loads((reference / "fits" / "expected.json").read_text(encoding="utf-8"))
    chosen = [case for case in cases if bool(case["separation"]) == separable]
    assert chosen
    for case in chosen:
        table = pd.read_csv(reference / "fits" / case["file"])
        yield case, cu.add_intercept(table[case["features"]]), table[case["target"]]


def test_published_coefficients(reference):
    for case, X, y in published(reference, separable=False):
        error = np.abs(cu.fit(X, y).theta - case["coefficients"])
        assert (error <= 10.0 ** -np.array(case["decimals"])).all(), case["file"]


def test_published_separations(reference):
    for _, X, y in published(reference, separable=True):
        with pytest.raises(cu.NoMinimumError):
            cu.fit(X, y)
