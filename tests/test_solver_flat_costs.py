"""Where the cost is nearly flat, a low cost is not enough: the weights must be right too."""

import numpy as np
import pytest

import course_utils as cu

from .fitting import assert_at_minimum, draw

# A large cell has the same effect as a small λ.
LAMBDAS_AND_CELLS = [(1e-8, 1), (1e-6, 1), (1e-4, 1), (1e-2, 1), (1, 1e3), (1, 1e5), (1e-3, 1e4)]


@pytest.mark.parametrize(("m", "n"), [(100_000, 3), (40_000, 10), (8_000, 100)])
@pytest.mark.parametrize(("lam", "cell"), LAMBDAS_AND_CELLS)
@pytest.mark.parametrize("rows", [[5], [7, 100, 333, 900]])
def test_a_rare_category_of_one_class(m, n, lam, cell, rows):
    features, y = draw(m, n, seed=len(rows))
    features[:, 0] = 0
    features[rows, 0], y[rows] = cell, 1
    theta = cu.fit(X := cu.add_intercept(features), y, lam).theta
    assert_at_minimum(theta, X, y, lam)
    # At the minimum, the pull of those rows on their weight equals the penalty's.
    pull = cell * cu.sigmoid(-X[rows] @ theta).sum()
    assert pull == pytest.approx(lam * theta[1], rel=0.1)


@pytest.mark.parametrize("lam", [1e-7, 1e-6, 1e-5])
@pytest.mark.parametrize(("m", "n"), [(100_000, 3), (40_000, 10)])
def test_the_rare_category_may_be_the_one_that_has_no_column(m, n, lam):
    features, y = draw(m, n)
    features[:, 0] = np.random.default_rng(0).random(m) < 0.5
    features[:, 1] = 1 - features[:, 0]
    features[[5, 7], :2], y[[5, 7]] = 0, 1
    assert_at_minimum(cu.fit(X := cu.add_intercept(features), y, lam).theta, X, y, lam)


@pytest.mark.parametrize("lam", [1e-8, 1e-6, 1e-4])
@pytest.mark.parametrize(("m", "n"), [(300, 400), (450, 400), (600, 1_500)])
def test_separable_rows_under_a_tiny_penalty(m, n, lam):
    features, y = draw(m, n)
    assert_at_minimum(cu.fit(X := cu.add_intercept(features), y, lam).theta, X, y, lam)
