"""The quick search reaches the minimum on correlated columns and rare classes too."""

import numpy as np
import pytest

import course_utils as cu
from benchmarks.problems import made_up
from course_utils.newton import route

from .fitting import DISGUISES, peer_cost


@pytest.fixture
def arrivals(monkeypatch):
    """Whether each search seemed to reach the minimum."""
    seen, search = [], route.search

    def recorded(*given):
        seen.append((found := search(*given))[2])
        return found

    monkeypatch.setattr(route, "search", recorded)
    return seen


@pytest.mark.parametrize(
    ("m", "n", "lam"),
    [(1_500, 30, 0), (1_500, 30, 1), (3_000, 100, 0), (3_000, 100, 1), (800, 150, 1)],
)
@pytest.mark.parametrize("kind", ["correlated", "ratings"])
def test_correlated_columns(m, n, kind, lam, arrivals):
    X, y = made_up(m, n, 1, kind)
    assert cu.fit(X, y, lam).cost == pytest.approx(peer_cost(X[:, 1:], y, lam), abs=1e-8)
    assert arrivals[-1]


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("order", ["C", "F"])
def test_correlated_columns_in_disguise(disguise, order):
    X, y = made_up(2_000, 40, 2, "correlated")
    disguised = np.asarray(cu.add_intercept(DISGUISES[disguise](X[:, 1:])), order=order)
    assert cu.fit(disguised, y).cost == pytest.approx(peer_cost(X[:, 1:], y, 0), abs=1e-8)


@pytest.mark.parametrize("seed", range(3))
def test_a_slow_search_on_few_rows_is_taken_up_again(seed, arrivals):
    X, y = made_up(600, 300, seed)
    assert cu.fit(X, y, 0.01).cost == pytest.approx(peer_cost(X[:, 1:], y, 0.01), abs=1e-8)
    assert len(arrivals) > 1


@pytest.mark.parametrize("seed", range(3))
def test_a_rare_class_on_few_rows_does_not_throw_the_search_off(seed, arrivals):
    X, y = made_up(600, 300, seed, "rare-class")
    assert cu.fit(X, y, 0.01).cost == pytest.approx(peer_cost(X[:, 1:], y, 0.01), abs=1e-8)
    assert arrivals[-1]


@pytest.mark.parametrize("lam", [0, 1])
def test_a_rare_class_in_a_tall_table(lam, arrivals):
    X, y = made_up(30_000, 20, 0, "rare-class")
    assert cu.fit(X, y, lam).cost == pytest.approx(peer_cost(X[:, 1:], y, lam), abs=1e-8)
    assert arrivals == [True]
