"""What lesson 4 says about its explorer and its runs."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import course_utils as cu
from course_utils.datasets import admissions
from course_utils.exercises.lesson4 import descent_step, gradient, standardize
from course_utils.explore.descent import ALPHAS, COURSE, FEATURES, DescentExplorer
from course_utils.explore.landscape import TENS, Y
from course_utils.explore.runs import verdict


def path(explorer):
    return np.transpose(explorer.trail.get_data())


def best_theta(X):
    peer = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-12, fit_intercept=False)
    return peer.fit(X, Y).coef_[0]


def test_every_start_converges_in_shrinking_steps():
    explorer = DescentExplorer()
    assert (np.diff(np.hypot(*np.diff(path(explorer), axis=0).T)) < 0).all()
    for start in np.arange(-4, 4.5, 0.5):
        assert "converges" in explorer.set(start=start).shown.text
        assert path(explorer)[-1] == pytest.approx([-0.50, 2.57], abs=0.005)


@pytest.mark.parametrize(
    ("alpha", "words"), [(0.05, "crawls"), (10, "at step 20"), (30, "bounces"), (100, "bounces")]
)
def test_the_learning_rates_to_try(alpha, words):
    assert words in DescentExplorer().set(alpha=alpha).shown.text


@pytest.mark.parametrize("name", FEATURES)
def test_only_the_minimum_is_presented_as_the_answer(name):
    explorer, X = DescentExplorer(), FEATURES[name].design()
    best = best_theta(X)
    for alpha in ALPHAS:
        for start in -4, 0, 3:
            thetas, costs, story = explorer.run(alpha, start, name, COURSE)
            assert ("converges" in story) != ("not the answer" in story)
            assert "converges" not in story or thetas[-1] == pytest.approx(best, abs=1e-3)
            assert "diverges" not in story or (np.diff(costs) > 0).any()
            assert (abs(np.diff(thetas, axis=0)) <= alpha * abs(X).mean(axis=0)).all()


def test_a_run_that_is_recovering_from_a_jump_is_not_said_to_diverge():
    costs = np.append(1, np.linspace(9, 5, 100))
    assert "overshoots, then works its way back" in verdict(costs[:, None], costs, 0.3)


def test_scrubbing_shows_the_step_that_is_asked_for():
    explorer = DescentExplorer().set(step=1)
    start = np.array([3.0, 0.0])
    theta = descent_step(start, TENS.design(), Y, 3)
    assert path(explorer) == pytest.approx(np.array([start, theta]))
    assert explorer.curve.get_ydata()[-1] == pytest.approx(cu.cost(theta, TENS.design(), Y))
    boundary = explorer.fit.boundary.get_xdata()[0]
    assert theta @ [1, (boundary - 65) / 10] == pytest.approx(0)


def test_raw_marks_defeat_every_learning_rate_and_standardizing_cures_it():
    explorer = DescentExplorer(feature="raw mark", alpha=0.001)
    fitted = DescentExplorer().fit.curve.get_ydata()
    explorer.reset()
    assert "J = 0.897" in explorer.shown.text
    assert path(explorer)[-1, 1] < 0
    assert np.ptp(explorer.curve.get_ydata()[10:]) < 0.002
    for alpha in ALPHAS:
        assert ("crawls" if alpha <= 0.0015 else "bounces") in explorer.set(alpha=alpha).shown.text
    text = explorer.set(feature="standardized", alpha=10).shown.text
    assert "J = 0.324" in text
    assert "at step 27" in text
    assert explorer.fit.curve.get_ydata() == pytest.approx(fitted, abs=1e-4)


def test_right_functions_take_the_courses_steps():
    explorer, expected = DescentExplorer(gradient, descent_step), path(DescentExplorer())
    for driver in explorer.controls["driver"].options:
        assert path(explorer.set(driver=driver)) == pytest.approx(expected)


def test_breaking_the_gradient_on_purpose():
    flipped = DescentExplorer(lambda *arguments: -gradient(*arguments))
    for alpha in 0.0001, 3, 100:
        assert "goes uphill" in flipped.set(alpha=alpha).shown.text
        assert (np.diff(flipped.curve.get_ydata()) > 0).all()
    summed = DescentExplorer(lambda *arguments: 100 * gradient(*arguments))
    assert "diverges" in summed.shown.text
    assert "converges" in summed.set(alpha=0.03).shown.text
    linear = DescentExplorer(lambda theta, X, y: X.T @ (X @ theta - y) / len(y))
    assert "grew past" in linear.shown.text
    assert "stalls" in linear.set(alpha=0.3).shown.text


def stub(*arguments):
    raise NotImplementedError


@pytest.mark.parametrize("role", ["gradient", "descent_step"])
@pytest.mark.parametrize(
    ("function", "words"),
    [
        (stub, "not written yet"),
        (lambda theta, X, y, *_: X @ y, "raised ValueError"),
        (lambda *_: "slope", "not numbers"),
        (lambda theta, *_: theta[:, None], "shape (2, 1)"),
        (lambda theta, *_: theta / 0, "NaN or infinity"),
        (lambda *_: [1e308, 1e308], "grew past"),
    ],
)
def test_a_broken_function_is_explained(role, function, words):
    explorer = DescentExplorer(**{role: function})
    assert words in explorer.shown.text
    assert len(path(explorer)) == 1
    assert "converges" in explorer.set(driver=COURSE).shown.text


def test_the_two_runs_on_both_exams():
    marks = admissions().features
    X_raw, X = cu.add_intercept(marks), cu.add_intercept(standardize(marks))
    raw, scaled = cu.gradient_descent(X_raw, Y, 0.0008, 10_000), cu.gradient_descent(X, Y, 3, 300)
    assert scaled.theta == pytest.approx(best_theta(X), abs=1e-6)
    assert (np.diff(raw.costs) < 0).all()
    assert raw.cost > scaled.cost + 0.25
    assert np.mean(cu.predict(raw.theta, X_raw) == Y) < 0.7
