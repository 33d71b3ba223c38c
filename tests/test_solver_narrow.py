"""The search for tables with few features reaches the minimum, or leaves it to the slower route."""

import numpy as np
import pytest
from scipy.special import expit

import course_utils as cu
from benchmarks.problems import made_up
from course_utils.newton import narrow
from course_utils.newton.objective import Objective
from course_utils.newton.walker import Walker

from .fitting import DISGUISES, assert_at_minimum, draw, peak_bytes, peer_cost, peer_theta

KINDS = ["independent", "correlated", "unscaled", "rare-class", "weak-signal", "amounts"]


def objective_of(X, y, lam):
    return Objective(X, 2.0 * y - 1, np.append(0, np.full(X.shape[1] - 1, float(lam))))


@pytest.mark.parametrize(("m", "n"), [(9_000, 1), (30_000, 3), (5_000, 12), (1_500, 30)])
@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("kind", KINDS)
def test_it_finds_the_peers_weights(m, n, lam, kind, arrivals):
    X, y = made_up(m, n, 4, kind)
    result, best = cu.fit(X, y, lam), peer_theta(X[:, 1:], y, lam)
    assert arrivals == [True]
    assert result.cost == pytest.approx(cu.cost(result.theta, X, y, lam), abs=1e-13)
    assert result.cost == pytest.approx(cu.cost(best, X, y, lam), abs=1e-9)
    assert X @ result.theta == pytest.approx(X @ best, abs=2e-3)


@pytest.mark.parametrize("lam", [0, 1])
def test_threads_can_share_out_its_rows(lam, arrivals):
    X, y = made_up(120_000, 10, 0, "correlated")
    assert cu.fit(X, y, lam).cost == pytest.approx(peer_cost(X[:, 1:], y, lam), abs=1e-9)
    assert arrivals == [True]


@pytest.mark.parametrize("seed", range(4))
def test_a_rare_class_and_skewed_columns_do_not_throw_it_off(seed, arrivals):
    rng = np.random.default_rng(seed)
    features = np.exp(1.3 * rng.normal(size=(10_000, 15)))
    z = features @ rng.normal(size=15)
    y = rng.random(len(z)) < expit(2 * (z - z.mean()) / z.std() - 5)
    assert_at_minimum(cu.fit(X := cu.add_intercept(features), y, 1).theta, X, y, 1)
    assert arrivals == [True]


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("order", ["C", "F"])
def test_columns_that_single_precision_cannot_hold(disguise, order):
    features, y = draw(12_000, 4)
    X = np.asarray(cu.add_intercept(DISGUISES[disguise](features)), order=order)
    assert cu.cost(cu.fit(X, y).theta, X, y) == pytest.approx(peer_cost(features, y, 0), abs=1e-8)


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("count", [1, 2])
def test_extreme_first_rows_are_a_poor_centre_at_worst(count, lam):
    features, y = draw(5_000, 6)
    features[:count] = 999_999_999
    assert_at_minimum(cu.fit(X := cu.add_intercept(features), y, lam).theta, X, y, lam)


def test_it_soon_gives_up_on_columns_that_it_cannot_tell_apart():
    rng = np.random.default_rng(0)
    points = rng.uniform(-1, 1, (5_000, 2))
    y = rng.random(len(points)) < expit(4 - 8 * (points**2).sum(axis=1))
    X = cu.polynomial_features(60 + 30 * points, 4)
    with np.errstate(all="ignore"):
        _, rounds, arrived = narrow.search_narrow(objective_of(X, y, 0), None)
    assert not arrived and rounds < 15
    lowest = peer_cost(cu.polynomial_features(points, 4)[:, 1:], y, 0)
    assert cu.fit(X, y).cost == pytest.approx(lowest, abs=1e-8)


@pytest.mark.parametrize("cell", [np.nan, np.inf])
@pytest.mark.parametrize("row", [0, 3_333])
def test_a_cell_that_is_not_a_number_is_named(row, cell):
    X, y = made_up(8_000, 3, 0)
    X[row, 2] = cell
    with pytest.raises(ValueError, match=rf"X\[{row}, 2\]"):
        cu.fit(X, y, 1)


@pytest.mark.parametrize("partly", [False, True])
def test_separation_is_still_found(partly):
    features, y = draw(8_000, 5)
    if partly:
        features[:, -1] = y * (np.arange(len(y)) % 97 == 0)
    else:
        y = features.sum(axis=1) > 0
    with pytest.raises(cu.NoMinimumError):
        cu.fit(cu.add_intercept(features), y)


@pytest.mark.parametrize("size", [0, 1, 1e3, 1e200])
def test_a_start_changes_no_answer_and_is_not_changed(size):
    X, y = made_up(4_000, 10, 0, "unscaled")
    cold = cu.fit(X, y, 1)
    start = size * cold.theta
    warm = cu.fit(X, y, 1, start)
    assert warm.cost == pytest.approx(cold.cost, abs=1e-9)
    assert np.array_equal(start, size * cold.theta)
    assert (warm.iterations < cold.iterations) == (size == 1)


@pytest.mark.parametrize(("m", "n"), [(20_000, 2), (2_000, 20), (50_000, 20)])
@pytest.mark.parametrize("size", [0, 0.5])
def test_the_walker_agrees_with_the_formulas(m, n, size):
    features, y = draw(m, n)
    X, lam = cu.add_intercept(features - np.median(features[:3], axis=0)), 3  # the walker's centre
    walker = Walker(objective_of(X, y, lam), size * peer_theta(X[:, 1:], y, lam) if size else None)
    h = expit(X @ walker.theta)
    hessian = (X.T * h * (1 - h)) @ X + np.diag([0] + [lam] * n)
    assert -walker.downhill / m == pytest.approx(cu.gradient(walker.theta, X, y, lam), abs=1e-6)
    assert walker.hessian() / m == pytest.approx(hessian / m, abs=1e-5)
    assert walker.weight == pytest.approx(h.dot(1 - h), rel=1e-4)


def test_a_correction_is_the_published_bfgs_update():
    rng = np.random.default_rng(0)
    root, step, change = rng.normal(size=(6, 6)), *rng.uniform(size=(2, 6))
    inverse = np.asfortranarray(root @ root.T)
    side = np.eye(6) - np.outer(step, change) / step.dot(change)  # Nocedal and Wright, (6.17)
    published = side @ inverse @ side.T + np.outer(step, step) / step.dot(change)
    narrow._correct(inverse, step, change)
    assert np.triu(inverse) == pytest.approx(np.triu(published))


@pytest.mark.parametrize(("m", "n"), [(63_000, 1), (42_000, 2), (14_000, 8), (11_500, 10)])
@pytest.mark.parametrize("kind", ["independent", "amounts", "rare-class"])
def test_its_copy_fits_beside_an_x_of_just_a_megabyte(m, n, kind):
    X, y = made_up(m, n, 0, kind)
    assert peak_bytes(X, y, 1) < X.nbytes
