"""An X that is mostly zeros: word counts, and categories with many levels."""

import numpy as np
import pytest
from scipy.special import expit

import course_utils as cu
from course_utils.newton import route
from course_utils.newton.objective import Objective
from course_utils.newton.obvious_repeats import one_hot_sets, signatures
from course_utils.newton.sparse import without_zeros

from .fitting import assert_at_minimum, peak_bytes, peer_cost, peer_theta

STORAGE = {
    "by row": np.ascontiguousarray,
    "by column": np.asfortranarray,
    "with gaps": lambda X: np.repeat(X, 2, axis=1)[:, ::2],
}


def words(rng, m, n):
    return rng.poisson(1 / (3 + np.arange(n)), size=(m, n)).astype(float)


def one_hot(rng, m, n, levels=20):
    shares = 1 / np.arange(1, levels + 1)
    chosen = rng.choice(levels, size=(m, n // levels), p=shares / shares.sum())
    return np.eye(levels)[chosen].reshape(m, n)


def first_level_left_out(rng, m, n):
    return np.delete(one_hot(rng, m, n), np.s_[::20], axis=1)


def with_measurements(rng, m, n):
    return np.c_[rng.normal(50, 10, (m, 2)), one_hot(rng, m, n), rng.random(m) < 0.1]


every_kind = pytest.mark.parametrize(
    "kind", [words, one_hot, first_level_left_out, with_measurements]
)


def draw(kind, m, n, seed=0):
    rng = np.random.default_rng(seed)
    features = kind(rng, m, n)
    z = features @ rng.normal(size=features.shape[1])
    return cu.add_intercept(features), (rng.random(m) < expit((z - z.mean()) / z.std())).astype(int)


def objective_of(X):
    return Objective(X, np.ones(len(X)), np.ones(X.shape[1]))


@every_kind
@pytest.mark.parametrize(("m", "n"), [(6_000, 100), (900, 400), (400, 800)])
@pytest.mark.parametrize("lam", [1e-4, 1, 1e4])
def test_matches_scikit_learn(kind, m, n, lam):
    X, y = draw(kind, m, n)
    result = cu.fit(X, y, lam)
    assert result.cost == pytest.approx(peer_cost(X[:, 1:], y, lam), abs=1e-8)
    assert result.cost == pytest.approx(cu.cost(result.theta, X, y, lam), abs=1e-12)


@every_kind
@pytest.mark.parametrize("lam", [0, 0.1, 10])
def test_rare_columns_need_few_rounds_and_no_full_hessian(kind, lam, monkeypatch):
    monkeypatch.setattr(route, "minimize", lambda *_: pytest.fail("took the slow route"))
    X, y = draw(kind, 8_000, 200)
    result = cu.fit(X, y, lam)
    assert result.iterations < 20
    assert_at_minimum(result.theta, X, y, lam)


@pytest.mark.parametrize("storage", STORAGE)
def test_the_listed_cells_are_those_of_x(storage):
    X, _ = draw(words, 3_001, 217)
    X[:, 20:40] = 0.5
    X[:, 5], X[:, -1], X[7, 9], X[-1, -2] = 0, 0, -2.5, 1e-300
    sparse = without_zeros(objective_of(STORAGE[storage](X)))
    assert np.array_equal(sparse.cells.toarray(), X)


@pytest.mark.parametrize("full_share", [0.12, 0.25, 1])
@pytest.mark.parametrize("storage", STORAGE)
def test_an_x_that_only_looks_empty(full_share, storage):
    X, y = draw(words, 2_000, 120)
    rng = np.random.default_rng(1)
    unseen = np.ones(len(X), bool)
    unseen[250::501] = False
    X[unseen, 1:] += rng.random((unseen.sum(), 120)) < full_share
    X = STORAGE[storage](X)
    assert_at_minimum(cu.fit(X, y, 1).theta, X, y, 1)
    assert peak_bytes(X, y, 1) < X.nbytes


@every_kind
@pytest.mark.parametrize(("m", "n", "lam"), [(8_000, 100, 0), (1_500, 100, 1), (500, 500, 0.01)])
@pytest.mark.parametrize("storage", STORAGE)
def test_memory_stays_below_one_copy(kind, m, n, lam, storage):
    X, y = draw(kind, m, n)
    assert peak_bytes(STORAGE[storage](X), y, lam) < X.nbytes


def test_one_hot_sets_are_found_among_other_columns():
    rng = np.random.default_rng(0)
    m, three = 500, one_hot(rng, 500, 3, levels=3)
    blocks = [
        (rng.normal(size=(m, 2)) * 1e12, 0),
        (three, 1),
        (three, 2),  # the runs that straddle these two are left out
        (np.eye(2)[np.arange(m) % 2][:, [0, 0]], 0),  # m ones, but not one in each row
        (rng.normal(size=(m, 1)), 0),
        (np.insert(one_hot(rng, m, 4, levels=4), 2, 0, axis=1), 3),  # with an unused level
        (one_hot(rng, m, 5, levels=5)[:, 1:], 0),
    ]
    X = cu.add_intercept(np.hstack([columns for columns, _ in blocks]))
    expected = [number for columns, number in blocks for _ in columns.T]
    assert one_hot_sets(signatures(X.T)).tolist() == [0, *expected]


@pytest.mark.parametrize("lam", [0.01, 1])
def test_a_start_that_raises_a_whole_set_changes_nothing(lam):
    X, y = draw(one_hot, 6_000, 100)
    expected = peer_theta(X[:, 1:], y, lam)
    start = expected + np.r_[-2, np.full(20, 2), np.zeros(80)]
    assert cu.fit(X, y, lam, start).theta == pytest.approx(expected, abs=1e-2)


@every_kind
def test_a_word_seen_in_one_class_only_separates(kind):
    X, y = draw(kind, 8_000, 100)
    rare = np.isin(np.arange(len(y)), np.flatnonzero(y)[[101, 1_003]])
    with pytest.raises(cu.NoMinimumError):
        cu.fit(np.c_[X, rare], y)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize("lam", [0, 1])
def test_a_bad_value_is_named(bad, lam):
    X, y = draw(words, 3_000, 100)
    X[1_234, 56] = bad
    with pytest.raises(ValueError, match=r"1234, 56"):
        cu.fit(X, y, lam)
