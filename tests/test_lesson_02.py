"""What lesson 2 says about its explorers."""

import itertools

import numpy as np
import pytest

import course_utils as cu
from course_utils import datasets, synthetic
from course_utils.explore.controls import values_of
from course_utils.explore.ellipse import EllipseExplorer, name_boundary
from course_utils.explore.line import LineExplorer
from course_utils.explore.threshold import ThresholdExplorer
from course_utils.figures.lesson_02 import microchip_fits_picture


def ringed(explorer):
    return len(explorer.panel.rings.get_xdata())


def outline(explorer):
    return explorer.panel.shading.boundary.get_xydata()


def test_eleven_mistakes_is_the_best_that_the_sliders_allow():
    explorer = LineExplorer().set(turn=40, slide=4)
    assert ringed(explorer) == 11
    assert explorer.shown.text.startswith("11 mistakes")
    data, angles = datasets.admissions(), np.radians(values_of(explorer.controls["turn"]))
    distances = (data.features - 65) @ [np.cos(angles), np.sin(angles)]
    slides = values_of(explorer.controls["slide"])
    assert min(((slide <= distances.T) != data.y).sum(axis=1).min() for slide in slides) == 11


@pytest.mark.parametrize(("turn", "slide"), [(40, 4), (0, 0), (90, -10), (-135, 20)])
def test_steepness_scales_theta_and_keeps_the_line(turn, slide):
    explorer = LineExplorer().set(turn=turn, slide=slide, steepness=0.05)
    theta, line, mistakes = explorer.theta(), outline(explorer), ringed(explorer)
    assert cu.add_intercept(line) @ theta == pytest.approx(0, abs=1e-9)
    for factor in range(2, 13):
        explorer.set(steepness=0.05 * factor)
        assert explorer.theta() == pytest.approx(factor * theta)
        assert outline(explorer) == pytest.approx(line)
        assert ringed(explorer) == mistakes


def test_the_arrow_points_to_class_one_and_the_equation_is_the_lines():
    explorer = LineExplorer().set(turn=45, slide=0)
    foot, tip = cu.add_intercept(explorer.arrow.get_xydata()[:2]) @ explorer.theta()
    assert foot == pytest.approx(0, abs=1e-9) and tip > 0
    assert "x₂ = 130.0 − 1.00 x₁" in explorer.shown.text


@pytest.mark.parametrize("turn", [-180, 0, 180])
def test_a_vertical_line(turn):
    explorer = LineExplorer().set(turn=turn, slide=0)
    assert "θ₂ = 0, so the boundary is the vertical line x₁ = 65.0" in explorer.shown.text
    assert outline(explorer)[:, 0] == pytest.approx(65)


def test_theta_of_zero_admits_everyone_and_has_no_boundary():
    explorer = LineExplorer().set(steepness=0)
    assert ringed(explorer) == 46
    assert "no boundary" in explorer.shown.text
    assert not {explorer.arrow, explorer.panel.shading.boundary} & set(explorer.shown.artists)


def test_the_threshold_slides_the_line_and_trades_mistakes():
    explorer, counts = ThresholdExplorer(), {}
    X, y = explorer.panel.X, explorer.panel.data.y
    shading = [path.vertices.tolist() for path in explorer.panel.shading.fill.get_paths()]
    for t in values_of(explorer.controls["threshold"]):
        predicted = cu.predict(explorer.set(threshold=t).theta, X, t)
        counts[t] = (predicted > y).sum(), (predicted < y).sum()
        assert (
            "not admitted: {}.\nPredicted 0, but admitted: {}.".format(*counts[t])
            in explorer.shown.text
        )
        assert cu.hypothesis(explorer.theta, cu.add_intercept(outline(explorer))) == pytest.approx(
            t
        )
        assert [
            path.vertices.tolist() for path in explorer.panel.shading.fill.get_paths()
        ] == shading
    assert (counts[0.9], counts[0.1]) == ((0, 25), (25, 2))
    assert [sum(counts[t]) for t in (0.5, 0.6, 0.8)] == [13, 10, 15]
    assert min(counts, key=lambda t: sum(counts[t])) == 0.6


def test_the_best_threshold_on_the_sample_is_worse_on_held_out_applicants():
    marks, y = synthetic.draw_admissions(20_000, seed=1)
    theta, X = ThresholdExplorer().theta, cu.add_intercept(marks)
    assert np.mean(cu.predict(theta, X, 0.6) == y) < np.mean(cu.predict(theta, X) == y)


def test_the_intercept_sets_the_radius():
    explorer = EllipseExplorer()
    for intercept, radius, mistakes in (4, 1, 41), (2, 0.71, 25):
        assert "a circle" in explorer.set(theta0=intercept).shown.text
        assert np.hypot(*outline(explorer).T) == pytest.approx(radius, abs=0.005)
        assert ringed(explorer) == mistakes
    assert "no boundary" in explorer.set(theta0=-1).shown.text
    assert ringed(explorer) == datasets.microchips().y.sum()


def test_a_tilted_ellipse_gets_below_twenty_mistakes():
    explorer = EllipseExplorer().set(theta0=2)
    assert ringed(explorer.set(theta4=3)) > 25 > ringed(explorer.set(theta4=-3))
    assert ringed(explorer.set(theta1=0.5, theta2=0.5)) == 19


@pytest.mark.parametrize(
    ("theta", "words"),
    [
        ((2, 0, 0, -8, 0, -4), "an ellipse."),
        ((2, 0, 0, 0, 0, -4), "parallel lines."),
        ((2, 0, 0, 4, 0, -4), "a hyperbola."),
        ((0, 0, 0, 0, 1, 0), "crossing lines."),
        ((0, 0, 1, -1, 0, 0), "a parabola."),
        ((0, 1, 1, 0, 0, 0), "a straight line."),
        ((10, 0, 0, -1, 0, -1), "a circle, but it is out of sight"),
        ((0, 0, 0, -4, 0, -4), "never changes sign"),
        ((0, 0, 0, 1, -2, 1), "never changes sign"),
        ((0, 0, 0, 0, 0, 0), "z = 0 everywhere"),
    ],
)
def test_each_shape_is_named(theta, words):
    explorer = EllipseExplorer()
    assert words in explorer.set(**dict(zip(explorer.controls, theta, strict=True))).shown.text


def test_a_shape_is_named_exactly_when_the_score_changes_sign():
    steps = np.arange(-48, 49) / 8
    X = cu.polynomial_features(list(itertools.product(steps, steps)), 2)
    for theta in itertools.product([-1.0, 0.0, 1.0], repeat=6):
        z = X @ theta
        assert (name_boundary(np.array(theta)) is not None) == (z.min() < 0 < z.max()), theta


def test_the_fits_to_the_microchips():
    chips = datasets.microchips()
    thetas = [cu.fit(cu.polynomial_features(chips.features, d), chips.y).theta for d in (1, 2)]
    titles = [ax.get_title() for ax in microchip_fits_picture(*thetas).axes]
    assert titles == ["Degree 1: 54 mistakes", "Degree 2: 18 mistakes"]
    assert name_boundary(thetas[1]) == "an ellipse"


@pytest.mark.parametrize("turn", [0, 90, 180, -90])
def test_the_arrow_stays_in_the_picture(turn):
    arrow = LineExplorer().set(turn=turn, slide=30).arrow
    assert all(arrow.axes.viewLim.contains(*point) for point in arrow.get_xydata())
