"""Fitting one λ after another reaches each minimum, whatever is carried over from the last."""

import threading
from itertools import product

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import course_utils as cu
from course_utils import solver
from course_utils.newton import path, sparse
from course_utils.own_data.training import LAMS

from .fitting import DISGUISES, draw, peer_cost

FALLING = LAMS[::-1]


def with_rare_categories(features, y):
    """Some levels are seen in one class only, so their weights keep moving as λ falls."""
    shares = 1 / np.arange(1, 13) ** 3
    levels = np.random.default_rng(0).choice(12, len(y), p=shares / shares.sum())
    return np.c_[features, np.eye(12)[levels]], np.where(levels > 7, 0, y)


TABLES = {
    "plain": lambda f, y: (f, y),
    "rare categories": with_rare_categories,
    "separable": lambda f, y: (f, (f[:, 0] > f[:, 1]).astype(int)),
    "rare class": lambda f, y: (f, (np.arange(len(y)) < 3).astype(int)),
    "sorted": lambda f, y: (f[y.argsort()], np.sort(y)),
    "long tails": lambda f, y: (np.exp(2 * f), y),
    "duplicated": lambda f, y: (DISGUISES["duplicated"](f), y),
}


def spy(monkeypatch, module, name):
    """A list that gains the arguments of each call."""
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or function(*given))
    return calls


def costs_along(lams, X, y):
    thetas = list(solver.solve_each(X, [y == 1], lams))
    return [cu.cost(theta, X, y, lam) for theta, lam in zip(thetas, lams, strict=True)]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("table", TABLES)
def test_each_cost_is_scikit_learns_with_no_fit_handed_over(table, seed, monkeypatch):
    features, y = TABLES[table](*draw(2000, 8, seed))
    handed_over = spy(monkeypatch, solver, "find_minimum")
    lowest = [peer_cost(features, y, lam) for lam in FALLING]
    X = cu.add_intercept(features)
    assert costs_along(FALLING, X, y) == pytest.approx(lowest, abs=1e-9)
    assert len(handed_over) == 1  # the first fit


@pytest.mark.parametrize("disguise", ["unscaled", "timestamps", "constant", "minute"])
def test_columns_that_it_cannot_manage_still_reach_the_minimum(disguise):
    features, y = draw(2000, 6)
    X = cu.add_intercept(DISGUISES[disguise](features))
    lowest = [cu.fit(X, y, lam).cost for lam in FALLING]
    assert costs_along(FALLING, X, y) == pytest.approx(lowest, abs=1e-8)


@pytest.mark.parametrize("m, n", [(60, 20), (2000, 8), (200_000, 2), (40_000, 30)])
def test_any_order_and_any_layout(m, n):
    features, y = draw(m, n, seed=3)
    X, lams = np.asfortranarray(cu.add_intercept(features)), [1, 1e4, 0.001, 0.001, 300]
    lowest = [peer_cost(features, y, lam) for lam in lams]
    assert costs_along(lams, X, y) == pytest.approx(lowest, abs=1e-8)


def test_a_few_rows_that_keep_moving_cost_no_hessian_of_all_the_rows(monkeypatch):
    features, y = with_rare_categories(*draw(20_000, 8))
    calls = spy(monkeypatch, path, "_products")
    costs_along([1, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001], cu.add_intercept(features), y)
    rows_read = [len(call[-1]) for call in calls]  # the chosen rows, or else all the margins
    assert len(rows_read) > 6 and sum(rows_read) < 1.5 * len(y)


def test_every_class_and_lambda_shares_one_list_of_the_filled_cells(monkeypatch):
    rng = np.random.default_rng(0)
    levels = rng.integers(40, size=(3000, 6))
    features, labels = np.eye(40)[levels].reshape(3000, -1), rng.binomial(2, levels[:, 0] / 40)
    X, targets = cu.add_intercept(features), [labels == k for k in range(3)]
    listed, lams = spy(monkeypatch, sparse, "_compressed"), [100, 3, 0.1]
    thetas = solver.solve_each(X, targets, lams)
    for y in targets:
        for lam in lams:
            lowest = peer_cost(features, y, lam)
            assert cu.cost(next(thetas), X, y, lam) == pytest.approx(lowest, abs=1e-8)
    assert len(listed) == 1


def many_classes(kind):
    """Large enough for the classes to be fitted side by side."""
    rng = np.random.default_rng(1)
    m, n = {"tall": (16_000, 20), "wide": (1_500, 220), "one-hot": (1_500, 220)}[kind]
    features = rng.normal(size=(m, n))
    if kind == "one-hot":
        features = np.eye(44)[rng.integers(44, size=(m, 5))].reshape(m, n)
    labels = (features[:, :7] + rng.gumbel(size=(m, 7))).argmax(axis=1)
    return features, [labels == k for k in range(7)]


@pytest.mark.parametrize("kind", ["tall", "wide", "one-hot"])
def test_classes_fitted_side_by_side_come_in_order_and_are_the_same_each_time(kind, monkeypatch):
    (features, targets), lams = many_classes(kind), [100, 3, 0.1]
    X, threads, objective = cu.add_intercept(features), set(), solver._objective
    monkeypatch.setattr(
        solver, "_objective", lambda *given: threads.add(threading.get_ident()) or objective(*given)
    )
    with threadpool_limits(2):
        thetas = list(solver.solve_each(X, targets, lams))
    assert len(threads) == 2
    for theta, (y, lam) in zip(thetas, product(targets, lams), strict=True):
        assert cu.cost(theta, X, y, lam) == pytest.approx(peer_cost(features, y, lam), abs=1e-8)
    assert np.array_equal(thetas, list(solver.solve_each(X, targets, lams)))


def test_fits_side_by_side_end_when_the_caller_gives_up(monkeypatch):
    features, targets = many_classes("tall")
    calls = spy(monkeypatch, solver, "_objective")
    with threadpool_limits(2):
        thetas = solver.solve_each(cu.add_intercept(features), 10 * targets, FALLING)
        next(thetas)
        thetas.close()
        assert {library["num_threads"] for library in threadpool_info()} == {2}
    assert len(calls) < 35 * len(FALLING)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("job")]


def test_an_error_in_one_fit_reaches_the_caller():
    features, targets = many_classes("tall")
    features[5, 2] = np.nan
    with pytest.raises(ValueError, match=r"features\[5, 2\] is NaN"):
        list(solver.solve_each(cu.add_intercept(features), targets, FALLING))
