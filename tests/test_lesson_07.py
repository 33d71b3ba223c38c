"""What lesson 7 says of the penguins, the digits and the drawing pad."""

import numpy as np
import pytest

from course_utils import datasets
from course_utils.explore.digits import LAMS, DigitsExplorer
from course_utils.explore.drawing import DrawingExplorer
from course_utils.explore.penguins import PenguinExplorer
from course_utils.handwriting.models import design_matrix, reader, split_digits
from course_utils.handwriting.pen import STYLES, trace, unsteady
from course_utils.handwriting.pixels import INKED_DOTS, to_pixels

from .digit_strokes import DRAWINGS, mouse_drawings


@pytest.fixture(scope="module")
def penguins():
    return PenguinExplorer()


@pytest.fixture(scope="module")
def digits():
    return DigitsExplorer()


def read(drawings, with_pen=True):
    return reader(with_pen).predict(design_matrix(np.array([*map(to_pixels, drawings)])))


def mistakes(explorer, lam):
    rows = explorer.training, explorer.validation
    return [(explorer.model(lam).predict(X) != labels).sum() for X, labels in rows]


def test_no_classifier_or_two_may_say_yes(penguins):
    h = penguins.set(lam=1, length=44, depth=17).outputs()
    assert h.sum() < 0.5 and h.argmax() == 0 and h[0].round(2) == 0.22
    h = penguins.set(length=46, depth=22).outputs()
    assert h[0] > h[1] > 0.85 and h.sum() > 1.8
    assert "prediction is Adelie" in penguins.shown.text


def test_the_rarest_species_goes_first_and_the_commonest_is_left(penguins):
    assert len(set(penguins.model(100).predict(penguins.X))) == 3
    assert set(penguins.model(300).predict(penguins.X)) == {"Adelie", "Gentoo"}
    assert set(penguins.model(10_000).predict(penguins.grid_X[3])) == {"Adelie"}
    shares = np.array([151, 68, 123]) / 342
    assert penguins.set(lam=10_000, length=44, depth=17).outputs() == pytest.approx(shares, 0.01)


def test_some_chinstraps_that_their_classifier_refuses_still_win(penguins):
    z = penguins.model(1).scores(penguins.X[penguins.data.y == "Chinstrap"])
    refused = z[z[:, 1] < 0]
    assert len(refused) == 30 and np.sum(refused.argmax(axis=1) == 1) == 13


def test_the_painted_regions_are_the_predictions(penguins):
    penguins.set(lam=1)
    painted = [path.contains_points(penguins.bills) for path in penguins.fills[3].get_paths()]
    assert (
        np.mean(np.argmax(painted, axis=0) == penguins.model(1).scores(penguins.X).argmax(1)) > 0.99
    )


def test_the_split_uses_every_scan_once():
    rows = np.vstack([X for X, _ in split_digits()])
    assert sorted(map(tuple, rows)) == sorted(map(tuple, design_matrix(datasets.digits().features)))


def test_the_weights_for_zero_and_the_commonest_confusions(digits):
    assert (digits.model(1).thetas[0, 1:].reshape(8, 8)[3:5, 3:5] < 0).all()
    table = digits.set(lam=1).confusions()
    assert table.sum(axis=1).tolist() == np.bincount(digits.validation[1]).tolist()
    np.fill_diagonal(table, 0)
    assert table.max() == 3 and np.argwhere(table == 3).tolist() == [[3, 8], [8, 1]]


def test_the_digits_overfit_and_underfit(digits):
    assert mistakes(digits, 1) == [24, 20] and mistakes(digits, 0.001) == [1, 30]
    assert min(LAMS, key=lambda lam: mistakes(digits, lam)[1]) == 1
    assert max(mistakes(digits, lam)[1] for lam in (0.3, 3)) <= 23
    assert (np.diff([mistakes(digits, lam) for lam in (1, 100, 1000)], axis=0) > 0).all()
    small, usual = (abs(digits.model(lam).thetas[:, 1:]).max() for lam in (0.001, 1))
    assert 9 < small / usual < 12


def test_the_commonest_digits_collect_the_mistakes(digits):
    table = digits.set(lam=1000).confusions()
    np.fill_diagonal(table, 0)
    assert table[:, [3, 7]].sum() > 0.8 * table.sum()
    assert set(np.bincount(digits.training[1]).argsort()[-2:]) == {3, 7}


def test_pixels_are_like_the_scans_at_any_size_and_place():
    assert round(datasets.digits().features.sum(axis=1).mean()) == INKED_DOTS
    for _, strokes in DRAWINGS:
        paths = [trace(stroke) for stroke in strokes]
        pixels = to_pixels(paths)
        assert pixels.sum() == INKED_DOTS and pixels.max() <= 16
        assert pixels[:8].any() and pixels[-8:].any()
        assert np.array_equal(to_pixels([path / 50 + 0.7 for path in paths]), pixels)


def test_drawings_that_were_not_trained_on_are_read():
    labels, drawings = zip(*mouse_drawings(15), strict=True)
    right = read(drawings) == labels
    assert right.mean() > 0.93
    assert all(right[np.equal(labels, digit)].mean() > 0.6 for digit in range(10))
    assert 0.75 < np.mean(read(drawings, with_pen=False) == labels) < right.mean()


@pytest.mark.parametrize(("style", "at_most"), [("1 flag and foot", 0.3), ("4 square", 0.8)])
def test_the_scans_alone_miss_some_styles(style, at_most):
    rng = np.random.default_rng(5)
    drawings = [unsteady(STYLES[style], rng) for _ in range(40)]
    both, scans = (np.mean(read(drawings, pen) == int(style[0])) for pen in (True, False))
    assert both > 0.85 and scans < at_most


def test_the_pad_takes_strokes_clicks_dashes_and_scribbles():
    pad = DrawingExplorer()
    assert "Read as 3" in pad.shown.text
    pad.pointer.stroke = {"number": 1, "points": [[0.2, 0.8]]}
    assert "too small" in pad.shown.text
    pad.pointer.stroke = {"number": 1, "points": [[0.2, 0.8], [0.6, 0.8]]}
    assert "Read as" in pad.shown.text
    pad.pointer.stroke = {"number": 2, "points": [[0.6, 0.8], [0.35, 0.2]]}
    assert "Read as 7" in pad.shown.text
    pad.clear()
    assert "empty" in pad.shown.text
    pad.draw(3, np.random.default_rng(0).random((500, 2)))
    assert "Read as" in pad.shown.text
    pad.reset()
    assert "Read as 3" in pad.shown.text


def test_what_is_no_digit_can_get_a_high_output():
    rng = np.random.default_rng(0)
    X = design_matrix(np.array([to_pixels([rng.random((6, 2))]) for _ in range(30)]))
    assert reader(True).scores(X).max() > np.log(9)  # h above 0.9


def test_chinstrap_keeps_an_empty_corner_at_lambda_300(penguins):
    share = np.mean(penguins.model(300).predict(penguins.grid_X[3]) == "Chinstrap")
    assert 0 < share < 0.1
