"""What lesson 1 says about its explorers."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression

import course_utils as cu
from course_utils.explore.hypothesis import HypothesisExplorer
from course_utils.explore.odds import OddsExplorer
from course_utils.explore.outlier import OutlierExplorer
from course_utils.explore.phrases import number, probability
from course_utils.figures.lesson_01 import students


def test_the_students_overlap_and_six_hours_is_a_little_under_even():
    data = students()
    hours = data.features[:, 0]
    assert (len(hours), data.y.sum()) == (20, 8)
    assert (hours[data.y == 1].min(), hours[data.y == 0].max()) == (5, 7.5)
    theta = cu.fit(cu.add_intercept(data.features), data.y).theta
    assert 0.4 < cu.sigmoid(theta @ [1, 6]) < 0.5


@pytest.mark.parametrize(("hours", "result"), [(9, "passed"), (50, "passed"), (30, "failed")])
def test_both_fits_agree_with_scikit_learn(hours, result):
    features = np.vstack([students().features, [hours]])
    y = np.append(students().y, result == "passed")
    peers = LinearRegression(), LogisticRegression(alpha=0, tol=1e-10)
    for ours, peer in zip(
        OutlierExplorer().set(hours=hours, result=result).fits(), peers, strict=True
    ):
        peer.fit(features, y)
        assert ours == pytest.approx(np.append(peer.intercept_, peer.coef_), abs=1e-4)


def test_the_line_leaves_the_range_of_a_probability():
    line, _ = OutlierExplorer().fits()
    assert line @ [1, 1] < 0
    assert line @ [1, 12] > 1
    assert round(line @ [1, 50]) == 6


def test_a_far_off_pass_drags_only_the_line():
    explorer = OutlierExplorer()
    line, curve = explorer.shown.text.splitlines()
    assert "6.0 hours" in line and "6.2 hours" in curve
    line, curve = explorer.set(hours=50).shown.text.splitlines()
    assert "10.5 hours, and gets 8 of" in line and "6.3 hours, and gets 2 of" in curve


def test_a_far_off_failure_drags_both():
    explorer = OutlierExplorer().set(hours=30, result="failed")
    assert all(cut.get_xdata()[0] > 13 for cut in explorer.cuts)
    assert explorer.set(hours=50).shown.text.count("does not cross") == 2
    assert not set(explorer.cuts) & set(explorer.shown.artists)


@pytest.mark.parametrize(("across", "hours"), [(0.0, 0), (0.5, 26), (1.0, 50)])
def test_dragging_moves_the_extra_student(across, hours):
    explorer = OutlierExplorer()
    explorer.pointer.stroke = {"number": 1, "points": [[0.2, 0.5], [across, 0.5]]}
    assert list(explorer.extra.get_xdata()) == [explorer["hours"]] == [hours]


@pytest.mark.parametrize(
    ("intercept", "weight", "probe", "h"),
    [
        (-6, 1, 6, "0.500"),
        (-3, 0.5, 6, "0.500"),
        (-12, 2, 6, "0.500"),
        (-3, 0.5, 8, "0.731"),
        (-12, 2, 8, "0.982"),
        (-3, 1, 0, "0.047"),
        (0.5, 0, 3, "0.622"),
        (12, 2, 10, "above 0.999"),
    ],
)
def test_the_probe(intercept, weight, probe, h):
    explorer = HypothesisExplorer().set(intercept=intercept, weight=weight, probe=probe)
    assert f"h = g(z), is {h}." in explorer.shown.text


def test_the_intercept_slides_the_curve_and_the_weight_tilts_it():
    explorer = HypothesisExplorer()

    def curve(intercept, weight):
        return explorer.set(intercept=intercept, weight=weight).curves[1].get_ydata()

    assert curve(-6, 1)[30:] == pytest.approx(curve(-3, 1)[:-30])  # 30 points are 3 hours
    assert np.diff(curve(-6, 2)).max() > 1.9 * np.diff(curve(-6, 1)).max()
    assert np.ptp(curve(-6, 0)) == 0
    assert curve(-6, -1).max() < 0.01
    assert (np.diff(curve(3, -1)) < 0).all()


def test_an_hour_adds_to_the_score_and_multiplies_the_odds():
    explorer, gains = OddsExplorer(), {}
    for hours in np.arange(19) / 2:
        score, odds, chance = explorer.set(hours=hours).shown.text.splitlines()
        assert score.endswith("up by 0.50.") and odds.endswith("multiplied by 1.65.")
        gains[hours] = float(chance.split()[-1].rstrip("."))
    assert (gains[0], gains[5], gains[5.5]) == (0.028, 0.122, 0.124)
    assert max(gains, key=gains.get) == 5.5


def test_numbers_in_a_readout():
    assert [number(-1e-17), number(-1.26, 1)] == ["0.00", "−1.3"]
    assert [probability(p) for p in (1e-9, 0.25, 1.0)] == ["below 0.001", "0.250", "above 0.999"]


def test_a_huge_number_keeps_three_digits():
    assert [number(value, 3) for value in (9999.5, -135108165099.928)] == ["9999.500", "−1.35e+11"]


def test_the_extra_student_is_whole_at_the_edge_and_not_in_the_legend():
    extra = OutlierExplorer().set(hours=0).extra
    assert not extra.get_clip_on()
    assert "extra student" not in [text.get_text() for text in extra.figure.legends[0].texts]
