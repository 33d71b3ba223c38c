"""The dual method, which takes penalized problems that have fewer rows than features."""

import numpy as np
import pytest

import course_utils as cu
from course_utils.newton import route
from course_utils.newton.dual import try_dual
from course_utils.newton.objective import Objective
from course_utils.newton.row_space import try_row_space

from .fitting import assert_at_minimum, draw, peak_bytes, peer_cost

COLUMNS = {
    "plain": lambda f: f,
    "unscaled": lambda f: (f + 2) * np.geomspace(0.01, 1000, f.shape[1]),
    "correlated": lambda f: f.cumsum(axis=1),
    "mostly zero": lambda f: 1.0 * (f > 1.5),
}


@pytest.mark.parametrize(("m", "n"), [(2, 90), (40, 200), (100, 100)])
@pytest.mark.parametrize("lam", [1e-3, 1, 1e4])
@pytest.mark.parametrize("columns", COLUMNS)
def test_it_reaches_the_minimum_unaided(m, n, lam, columns):
    features, y = draw(m, n, seed=7)
    features, y[:2] = COLUMNS[columns](features), (0, 1)
    X = cu.add_intercept(features)
    theta, cost, _ = try_dual(Objective(X, 2.0 * y - 1, np.append(0, np.full(n, lam))))
    assert cost / m == pytest.approx(cu.cost(theta, X, y, lam), abs=1e-12)
    assert_at_minimum(theta, X, y, lam)
    if columns != "unscaled":  # scikit-learn gives up on those
        assert cost / m == pytest.approx(peer_cost(features, y, lam), abs=2e-10)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("columns", ["plain", "mostly zero"])
def test_three_steps_and_a_proof_suffice_for_very_few_rows(seed, columns):
    features, y = draw(100, 450, seed)
    X = cu.add_intercept(COLUMNS[columns](features))
    _, _, rounds = try_dual(Objective(X, 2.0 * y - 1, np.append(0, np.ones(450))))
    assert rounds <= 4


@pytest.mark.parametrize("lam", [1e-3, 1, 1e4])
@pytest.mark.parametrize("scales", [[1e8], [1e4, 1e5, 1e7, 1e9]])
@pytest.mark.parametrize("telling", [False, True])
def test_a_few_large_columns_need_no_other_method(lam, scales, telling):
    features, y = draw(60, 200, seed=2)
    features[:, 0] += telling * y
    features[:, : len(scales)] *= scales
    features[:, -1] = 1.7e12
    X = cu.add_intercept(features)
    with np.errstate(all="ignore"):
        theta, cost, _ = try_dual(Objective(X, 2.0 * y - 1, np.append(0, np.full(200, lam))))
    assert cost / 60 == pytest.approx(cu.cost(theta, X, y, lam), abs=1e-12)
    assert theta[-1] == 0
    assert_at_minimum(theta[:-1], X[:, :-1], y, lam)


@pytest.mark.parametrize("lam", [1e-3, 1, 100])
@pytest.mark.parametrize("count", [1, 4])
@pytest.mark.parametrize(("middle", "spread"), [(5e4, 2e4), (1.7e9, 1e6), (1.7e12, 1e9)])
def test_incomes_and_timestamps_add_few_steps(lam, count, middle, spread):
    features, y = draw(100, 400, seed=4)
    features[:, :count] = middle + spread * features[:, :count]
    X = cu.add_intercept(features)
    theta, cost, rounds = try_dual(Objective(X, 2.0 * y - 1, np.append(0, np.full(400, lam))))
    assert rounds <= 7
    assert cost / 100 == pytest.approx(cu.cost(theta, X, y, lam), abs=1e-12)
    assert_at_minimum(theta, X, y, lam)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("m", [5, 50])
def test_a_column_far_from_zero_does_not_blur_the_cost(m, seed):
    features, y = draw(m, 200, seed)
    y[:2] = 0, 1
    features[:, 0] = (features[:, 0] + 2 * y).round()  # so that the shift below is exact
    near = cu.fit(cu.add_intercept(features), y, 1).cost
    features[:, 0] += 2.0**36
    assert cu.fit(cu.add_intercept(features), y, 1).cost == pytest.approx(near, abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_the_row_space_copes_with_scattered_codes(seed):
    features, y = draw(80, 1_900, seed)
    features[np.random.default_rng(seed).random(features.shape) < 0.002] = 999_999_999
    X = cu.add_intercept(features)
    with np.errstate(all="ignore"):
        theta, _, _ = try_row_space(Objective(X, 2.0 * y - 1, np.append(0, np.full(1_900, 1e-3))))
    assert_at_minimum(theta, X, y, 1e-3)


@pytest.mark.parametrize("lam", [0, 0.01])
@pytest.mark.parametrize("columns", COLUMNS)
def test_extra_memory_is_below_one_copy_of_x(lam, columns):
    features, y = draw(400, 1_000)
    X = cu.add_intercept(COLUMNS[columns](features))
    assert peak_bytes(X, y, lam) < X.nbytes


@pytest.mark.parametrize("lam", [1e-4, 1, 1e4])
@pytest.mark.parametrize("spread", [1e3, 1e9])
@pytest.mark.parametrize("repeated_rows", [0, 10])
def test_the_row_space_reaches_the_minimum_on_any_scales(lam, spread, repeated_rows):
    features, y = draw(60, 120, seed=5)
    features[:repeated_rows] = features[30 : 30 + repeated_rows]
    scales = np.random.default_rng(0).permutation(np.geomspace(1 / spread, spread, 120))
    X = cu.add_intercept(features * scales)
    with np.errstate(all="ignore"):
        theta, cost, _ = try_row_space(Objective(X, 2.0 * y - 1, np.append(0, np.full(120, lam))))
    assert cost / 60 == pytest.approx(cu.cost(theta, X, y, lam), abs=1e-12)
    assert_at_minimum(theta, X, y, lam)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("size", [1e14, 1e16, 1e20, 1e170])
@pytest.mark.parametrize("shared", [0, 1e5])
def test_huge_columns_with_few_distinct_rows_bury_no_small_column(shared, size, seed):
    rng, group = np.random.default_rng(seed), np.arange(40) % 5
    small, y = draw(40, 2, seed)
    y[:5], y[5:10] = 0, 1
    # The huge columns amount to an intercept for each group, with next to no penalty.
    expected = peer_cost(np.c_[1e6 * np.eye(5)[group, 1:], small], y, 1)
    small += shared * rng.normal(size=(5, 2))[group]
    X = cu.add_intercept(np.c_[size * rng.normal(size=(5, 150))[group], small])
    assert cu.cost(cu.fit(X, y, 1).theta, X, y, 1) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("lam", [0, 1])
def test_memory_does_not_grow_with_the_square_of_the_features(lam):
    features, y = draw(60, 1_900)
    features[3, 0] = 1e18
    X = cu.add_intercept(features)
    assert peak_bytes(X, y, lam) < 1e6  # an n × n matrix would take 29 MB


@pytest.mark.parametrize("lam", [1e-12, 1e-4, 1, 1e300])
@pytest.mark.parametrize("rows", ["contradictory", "one positive", "extreme", "all alike"])
def test_awkward_rows(lam, rows):
    features, y = draw(50, 200, seed=8)
    if rows == "contradictory":
        features[:25], y[:25] = features[25:], 1 - y[25:]
        y[0] = y[25]
    if rows == "one positive":
        y = np.arange(50) == 3
    if rows == "extreme":
        features[3] *= 1e6
    if rows == "all alike":
        features[:] = features[0]
    X = cu.add_intercept(features)
    assert_at_minimum(cu.fit(X, y, lam).theta, X, y, lam)


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_bad_value_is_named(lam, bad):
    features, y = draw(50, 200)
    X = cu.add_intercept(features)
    X[7, 31] = bad
    with pytest.raises(ValueError, match=r"X\[7, 31\] is (NaN|infinite)"):
        cu.fit(X, y, lam)


@pytest.mark.parametrize(("m", "n"), [(20, 100), (55, 120)])
def test_a_small_table_gets_it_too(m, n):
    features, y = draw(m, n, seed=3)
    found = cu.fit(cu.add_intercept(features), y, 1e-3)
    assert found.iterations <= 6  # Newton's method on the weights takes a dozen
    assert found.cost == pytest.approx(peer_cost(features, y, 1e-3), abs=1e-8)


@pytest.mark.parametrize(("columns", "size"), [(1, 1e13), (5, 1e11), (12, 1e9)])
def test_a_small_table_with_huge_columns_needs_only_plain_newton(columns, size, monkeypatch):
    monkeypatch.delattr("course_utils.newton.route.try_dual")
    features, y = draw(40, 100, seed=3)
    features[:, :columns] *= size
    X = cu.add_intercept(features)
    assert_at_minimum(cu.fit(X, y, 1).theta, X, y, 1)


@pytest.mark.parametrize(("m", "n"), [(5, 100), (80, 400), (3_000, 20)])
@pytest.mark.parametrize("columns", ["plain", "mostly zero"])
def test_a_heavy_penalty_needs_only_the_search(m, n, columns, monkeypatch):
    monkeypatch.setattr(route, "try_dual", lambda *_: pytest.fail("took the slow route"))
    features, y = draw(m, n, seed=7)
    features, y[:2] = COLUMNS[columns](features), (0, 1)
    cost = cu.fit(cu.add_intercept(features), y, 1_000).cost
    assert cost == pytest.approx(peer_cost(features, y, 1_000), abs=1e-8)
