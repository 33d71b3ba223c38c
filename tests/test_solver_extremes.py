"""One row holds a huge code for a missing value, such as 1e30. `fit` is right or says why not."""

import math

import numpy as np
import pytest
from scipy.linalg import null_space

import course_utils as cu
from benchmarks.problems import made_up
from course_utils.newton import descend
from course_utils.newton.objective import summed_losses
from course_utils.newton.whitening import Whitened

from .fitting import draw, peer_cost, peer_theta

CODES = [1e12, 1e15, 1e20, 1e30, 9.97e36, 1e100]
CELLS = {"one cell": [1, 0, 0, 0], "two cells": [1, 1, 0, 0], "whole row": [1, 1, 1, 1]}


def coded(cells, sparse, lam, agrees):
    """A function from the code to X, with y and the lowest cost.

    The row costs nothing if the others' best theta agrees with its label. If not, it holds the
    sum of its cells' weights at zero, and then costs nothing.
    """
    features, y = draw(400, 4, seed=3)
    if sparse:
        features[:, :2] *= np.random.default_rng(0).random((400, 2)) < 0.15
    row = np.array(CELLS[cells], float)
    label = (peer_theta(features, y, lam)[1:] @ row > 0) == agrees
    free = features if agrees else features @ null_space([row])
    return (
        lambda code: cu.add_intercept(np.vstack([code * row, features])),
        np.append(label, y),
        peer_cost(free, y, lam) * 400 / 401,
    )


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("cells", CELLS)
def test_a_row_that_agrees_with_the_others_changes_nothing(cells, sparse, lam):
    design, y, lowest = coded(cells, sparse, lam, agrees=True)
    for code in CODES:
        assert cu.cost(cu.fit(design(code), y, lam).theta, design(code), y, lam) == pytest.approx(
            lowest, abs=1e-8
        )


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("cells", CELLS)
def test_a_row_that_disagrees_is_fitted_or_named(cells, sparse, lam):
    design, y, lowest = coded(cells, sparse, lam, agrees=False)
    for code in CODES:
        try:
            cost = cu.fit(design(code), y, lam).cost
        except ValueError as error:
            assert code > 1e12 and f"X[0, 1] is {code:g}" in str(error)
        else:
            assert cost == pytest.approx(lowest, abs=1e-8)


def test_weights_that_are_spoilt_on_the_way_back_from_whitening_are_not_returned(monkeypatch):
    """An extreme row can magnify their rounding, but no table does so on every machine."""
    features, y = draw(200, 3)
    X = cu.add_intercept(np.c_[features[:, 1] + 1e-11 * features[:, 0], features[:, 1:]])
    assert cu.fit(X, y).cost == pytest.approx(peer_cost(features, y, 0), abs=1e-5)
    original = Whitened.original
    monkeypatch.setattr(Whitened, "original", lambda *given: original(*given) + 0.1)
    with pytest.raises(ValueError, match="Rounding errors hide the minimum"):
        cu.fit(X, y)


def test_an_extreme_cell_beside_nearly_equal_columns_is_not_taken_for_separation():
    """In x and the columns' difference, the line between the 0s runs between the 1s."""
    x, y = np.array([-0.6, 0.7, 3e5, -1.4, -0.4, -1.7]), np.array([1, 0, 1, 1, 1, 0])
    differences = 1e-9 * np.array([3, -2.5, -3e14, 0.7, -5.9, 0.3])
    X = cu.add_intercept(np.c_[x, x + differences])
    rest = np.arange(6) != 2
    lowest = peer_cost(np.c_[x, 1e9 * differences][rest], y[rest], 0) * 5 / 6
    assert cu.fit(X, y).cost == pytest.approx(lowest, abs=1e-7)


@pytest.mark.parametrize("seed", range(8))
def test_a_row_of_codes_that_spoils_one_hot_sets_is_found_in_few_steps(seed, monkeypatch):
    steps, search = [], descend.line_search
    monkeypatch.setattr(descend, "line_search", lambda *given: steps.append(1) or search(*given))
    X, y = made_up(600, 20, seed, "mixed")
    X[seed, 1:] = -1e30
    with pytest.raises(cu.NoMinimumError):
        cu.fit(X, y)
    assert len(steps) < 300


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("m", [900, 1_001, 30_000])
@pytest.mark.parametrize(("middle", "spread"), [(0, 0), (1, 2), (8, 1), (40, 3), (0, 1_000)])
def test_summed_losses_keep_their_digits(middle, spread, m, dtype):
    margins = np.random.default_rng(m).normal(middle, spread, m).astype(dtype)
    exact = math.fsum(np.logaddexp(0, -margins.astype(float)))
    allowed = 500 * float(np.finfo(dtype).eps)
    assert summed_losses(margins) == pytest.approx(exact, rel=allowed, abs=0)
    with np.errstate(over="ignore", divide="ignore"):  # as in a fit
        from_odds = summed_losses(margins, np.exp(margins))
    assert from_odds == pytest.approx(exact, rel=allowed, abs=0)
