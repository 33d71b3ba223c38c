"""What lesson 0 says about its explorer, and that its map leads somewhere."""

import re

import nbformat
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from course_utils import datasets
from course_utils.explore.preview import LAMS, PreviewExplorer
from course_utils.locations import NOTEBOOKS


@pytest.fixture(scope="module")
def preview():
    return PreviewExplorer()


def test_the_smallest_lambda_is_best_on_old_chips_but_not_on_new(preview):
    assert re.findall(r"(\d+)%", preview.set(lam=LAMS[0]).shown.text) == ["7", "22"]
    assert preview.seen.argmin() == 0
    assert preview.new[0] > preview.new.min() + 5


def test_the_largest_lambda_rejects_every_chip(preview):
    assert "rejects every chip" in preview.set(lam=LAMS[-1]).shown.text
    assert preview.seen[-1] == pytest.approx(100 * datasets.microchips().y.mean())
    assert min(preview.seen[-1], preview.new[-1]) > 40


@pytest.mark.parametrize("lam", [0.03, 0.1, 0.3, 1.0])
def test_the_middle_is_one_loop_and_does_best_on_new_chips(preview, lam):
    assert "16% of 2,000 new" in preview.set(lam=lam).shown.text
    assert round(preview.new.min()) == 16
    outline = preview.shading.boundary.get_xydata()
    assert not np.isnan(outline).any()  # NaN would separate two pieces
    assert outline[0] == pytest.approx(outline[-1])


def test_the_mistakes_agree_with_scikit_learn(preview):
    chips = datasets.microchips()
    columns = PolynomialFeatures(6, include_bias=False).fit_transform(chips.features)
    accuracy = LogisticRegression(tol=1e-8).fit(columns, chips.y).score(columns, chips.y)
    assert preview.seen[LAMS.index(1.0)] == pytest.approx(100 * (1 - accuracy))


def test_the_map_links_to_every_lesson():
    cells = nbformat.read(NOTEBOOKS / "00_start_here.ipynb", as_version=4).cells
    links = re.findall(r"\]\((\w+\.ipynb)\)", "".join(cell.source for cell in cells))
    assert set(links) == {path.name for path in NOTEBOOKS.glob("*.ipynb")}
