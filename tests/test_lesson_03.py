"""What lesson 3 says about its explorers."""

import math

import numpy as np
import pytest
from sklearn import metrics

import course_utils as cu
from course_utils.datasets import admissions
from course_utils.exercises.lesson3 import cost as textbook_cost
from course_utils.exercises.lesson3 import stable_cost
from course_utils.explore.chord import WEIGHTS, ChordExplorer
from course_utils.explore.cost import CostExplorer, X, Y
from course_utils.explore.loss import LossExplorer


def star(explorer):
    return np.ravel(explorer.map.star.get_data())


def test_the_explorers_use_the_feature_that_the_lesson_builds():
    assert np.allclose(X[:, 1], (admissions().features.mean(axis=1) - 65) / 10)


@pytest.mark.parametrize(
    ("z", "log", "squared"),
    [(6, "0.002", "0.000"), (0, "0.693", "0.250"), (-3, "3.049", "0.907"), (-6, "6.002", "0.995")],
)
def test_one_examples_losses_are_mirrored_between_the_labels(z, log, squared):
    explorer, expected = LossExplorer(), f"Log loss: {log}. Squared error: {squared}."
    assert expected in explorer.set(z=z).shown.text
    assert expected in explorer.set(z=-z, label="y = 0").shown.text


def test_a_chord_proves_that_squared_error_is_not_convex():
    explorer = ChordExplorer()
    squared, log = explorer.shown.text.splitlines()
    assert "not convex" in squared
    assert "nowhere above" in log
    left, middle, right = (
        metrics.brier_score_loss(Y, cu.hypothesis([0, weight], X)) for weight in (-5, -2, 1)
    )
    assert middle - (left + right) / 2 == pytest.approx(0.2, abs=0.005)
    assert "by up to 0.2." in squared
    assert explorer.set(one_end=3, other_end=1).shown.text.count("nowhere above") == 2
    assert "two ends" in explorer.set(one_end=1).shown.text


def test_the_shapes_of_the_two_curves():
    squared, log = (panel.costs for panel in ChordExplorer().panels)
    assert (np.diff(log, 2) > 0).all()
    assert np.count_nonzero(np.diff(np.sign(np.diff(squared)))) == 1  # only one dip
    assert WEIGHTS[[0, 40]] == pytest.approx([-6, -4])
    assert 0 < squared[0] - squared[40] < 0.04
    assert log[0] - log[40] == pytest.approx(2, abs=0.05)


def test_the_costs_that_the_lesson_quotes():
    explorer = CostExplorer()
    assert star(explorer) == pytest.approx([-0.5, 2.6])
    quoted = {(0, 0): 0.693, (-0.5, 2.6): 0.324, (-1, 5.2): 0.394, (-2, 10.4): 0.652}
    for theta, cost in (quoted | {(8, 0): 3.680, (8, -2): 4.320}).items():
        text = explorer.set(theta0=theta[0], theta1=theta[1]).shown.text
        assert f"J = {cost:.3f}" in text
        assert metrics.log_loss(Y, cu.hypothesis(theta, X)) == pytest.approx(cost, abs=5e-4)
        assert ("predictions: 14 of" in text) == (theta[0] < 0)
    for weight in 0, -2:
        assert "J = 0.460" in explorer.set(loss="squared error", theta1=weight).shown.text
    assert abs(star(explorer) - [-0.5, 2.6]).max() > 0.5


def test_the_textbook_cost_has_a_hole_that_is_shown_and_explained():
    explorer = CostExplorer(cost=textbook_cost).set(theta0=6, theta1=11.5)
    assert explorer.hatch.get_visible()
    for words in "NaN or infinite", "looks like", "rounds to exactly 1":
        assert words in explorer.shown.text
    surface = explorer.surface("your cost")
    assert np.array_equal(np.isnan(surface.costs), (surface.grid.points @ X.T).max(axis=1) > 36.74)
    assert not explorer.set(loss="log loss").hatch.get_visible()


def test_the_stable_cost_has_no_hole():
    explorer = CostExplorer(cost=stable_cost)
    assert not explorer.hatch.get_visible()
    assert explorer.shown.text.endswith("looks like that of log loss.")


def test_the_numbers_behind_the_failure():
    assert cu.sigmoid(36) < cu.sigmoid(37) == 1
    assert 0.5 * admissions().features.max(axis=0).min() > 37
    assert -np.log(1 - (1 - 1e-15)) == pytest.approx(34.5, abs=0.05)


def test_breaking_the_cost_on_purpose():
    flipped = CostExplorer(lambda *arguments: -textbook_cost(*arguments))
    assert "differs" in flipped.shown.text
    assert abs(star(flipped)) == pytest.approx([8, 4])
    one_term = CostExplorer(lambda theta, X, y: -np.mean(y * np.log(cu.sigmoid(X @ theta))))
    assert star(one_term)[0] == 8
    assert np.mean(cu.hypothesis(star(one_term), X) > 0.9) > 0.9
    summed = CostExplorer(lambda *arguments: 100 * textbook_cost(*arguments))
    assert star(summed) == pytest.approx(star(CostExplorer(textbook_cost)))


def stub(theta, X, y):
    raise NotImplementedError


def raises_in_one_part(theta, X, y):
    return math.sqrt(2 - theta[0])


@pytest.mark.parametrize(
    ("cost", "words"),
    [
        (stub, "not written yet"),
        (lambda theta, X, y: X @ y, "raised ValueError"),
        (lambda theta, X, y: print(1), "returned None"),
        (lambda theta, X, y: X @ theta, "shape (100,)"),
        (lambda theta, X, y: np.log(X @ theta - 1e3).mean(), "all over the map"),
        (lambda theta, X, y: 1, "differs"),
        (lambda theta, X, y: 1e307 * theta[0], "differs"),
        (raises_in_one_part, "raised ValueError"),
        (raises_in_one_part, "rounding in h does not explain"),
    ],
)
def test_a_broken_cost_is_explained(cost, words):
    explorer = CostExplorer(cost=cost)
    assert words in explorer.shown.text
    assert "J = 1.136" in explorer.set(loss="log loss").shown.text


def test_the_dot_is_clipped_only_when_it_is_off_the_map():
    cost_map = CostExplorer().set(theta0=8).map
    assert not cost_map.dot.get_clip_on()
    assert cost_map.show(np.array([9.0, 0.0])).get_clip_on()
