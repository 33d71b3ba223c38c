"""The quick search reaches the minimum on correlated columns and rare classes too."""

import numpy as np
import pytest

import course_utils as cu
from benchmarks.problems import made_up
from course_utils.newton import route
from course_utils.newton.objective import Objective
from course_utils.newton.sample import thin_rows

from .fitting import DISGUISES, assert_at_minimum, peer_cost, peer_theta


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


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("coding", [(0, 1), (1, 1), (-0.1, 10), (2_000, 5)])
@pytest.mark.parametrize("kind", ["amounts", "yes-no"])
def test_columns_that_hang_on_a_few_rows(kind, coding, order, lam):
    X, y = made_up(6_000, 40, 3, kind)
    features = coding[0] + coding[1] * X[:, 1:]
    result = cu.fit(np.asarray(cu.add_intercept(features), order=order), y, lam)
    assert result.cost == pytest.approx(peer_cost(coding[1] * X[:, 1:], y, lam), abs=1e-8)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["amounts", "yes-no"])
def test_such_columns_take_about_as_few_rounds_as_normal_ones(kind, seed):
    normal = cu.fit(*made_up(6_000, 200, seed), 1).iterations
    assert cu.fit(*made_up(6_000, 200, seed, kind), 1).iterations <= normal + 2


@pytest.mark.parametrize("usual", [0, 1, -0.1])
def test_a_thin_sample_spans_nearly_constant_columns(usual):
    rng = np.random.default_rng(0)
    X = cu.add_intercept(usual + (rng.random((8_000, 30)) < 0.01))
    rows = thin_rows(Objective(X, rng.choice([-1.0, 1.0], len(X)), np.zeros(31)))
    assert len(X[rows]) < 300
    assert np.linalg.matrix_rank(X[rows]) == 31


@pytest.mark.parametrize("seed", range(3))
def test_a_rare_column_that_separates_is_still_found(seed):
    X, y = made_up(6_000, 40, seed, "yes-no")
    X[:, 7] = 2
    X[np.flatnonzero(y)[::400], 7] = 1
    with pytest.raises(cu.NoMinimumError):
        cu.fit(X, y)


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("cell", [np.nan, np.inf])
@pytest.mark.parametrize("row", [0, 3_333])
@pytest.mark.parametrize("kind", ["amounts", "yes-no", "mixed"])
def test_a_cell_that_is_not_a_number_is_named(kind, row, cell, lam):
    X, y = made_up(6_000, 40, 0, kind)
    X[row, 3] = cell
    with pytest.raises(ValueError, match=rf"X\[{row}, 3\]"):
        cu.fit(X, y, lam)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("first_level", [0, 1])
def test_categories_with_or_without_their_first_level(first_level, seed, arrivals):
    rng = np.random.default_rng(seed)
    levels = rng.choice(5, size=(4_000, 24), p=[0.05, 0.1, 0.2, 0.25, 0.4])
    features = np.eye(5)[levels][:, :, first_level:].reshape(len(levels), -1)
    z = features @ rng.normal(0, 0.3, features.shape[1])
    y = rng.random(len(z)) < cu.sigmoid(z - z.mean())
    result = cu.fit(cu.add_intercept(features), y, 1)
    assert result.cost == pytest.approx(peer_cost(features, y, 1), abs=1e-8)
    assert arrivals == [True]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("m", "n"), [(300, 8), (1_000, 20), (3_000, 40), (12_000, 150)])
@pytest.mark.parametrize("lam", [1, 100])
def test_a_timestamp_and_a_year_need_no_slower_method(m, n, lam, seed, monkeypatch):
    X, y = made_up(m, n, seed, "dated")
    monkeypatch.delattr(route, "minimize")
    theta = cu.fit(X, y, lam).theta
    assert_at_minimum(theta, X, y, lam)
    assert cu.fit(X, y, lam, theta).theta == pytest.approx(theta, rel=1e-2, abs=1e-3)


def test_classes_that_share_a_centred_copy_get_their_own_minimum():
    X, y = made_up(6_000, 100, 0, "dated")
    labels = y + 2 * (np.arange(len(y)) % 3 == 0)
    for label, theta in enumerate(cu.fit_one_vs_all(X, labels, 1).thetas):
        assert_at_minimum(theta, X, labels == label, 1)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["strong-signal", "rare-class"])
def test_a_thin_sample_has_enough_rows_near_the_boundary(kind, seed):
    X, y = made_up(15_000, 100, seed, kind)
    objective = Objective(X, 2 * y - 1, np.zeros(101))
    margins = objective.all_margins(peer_theta(X[:, 1:], y, 0))
    taken = margins[thin_rows(objective, margins)]
    assert len(taken) < 400
    assert np.count_nonzero(np.abs(taken) < 4) > objective.n


@pytest.mark.parametrize("seed", range(4))
def test_standardized_columns_are_read_few_times(seed, monkeypatch):
    """The time that a large fit takes goes on these passes over X."""
    passes = []

    def counted(product):
        return lambda *given: passes.append(product) or product(*given)

    for name in "all_margins", "column_sums", "at":
        monkeypatch.setattr(Objective, name, counted(getattr(Objective, name)))
    X, y = made_up(8_000, 200, seed)
    result = cu.fit(X, y, 1)
    assert len(passes) <= 2 * 8 + 2  # eight rounds and a proof
    assert result.cost == pytest.approx(peer_cost(X[:, 1:], y, 1), abs=1e-8)
