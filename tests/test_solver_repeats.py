"""Columns that repeat others or lie far from zero: the quick cures, and their limits."""

import numpy as np
import pytest

import course_utils as cu
from benchmarks.awkward import mixed
from course_utils.newton import descend, route, tidy
from course_utils.newton.curvature import Hessian
from course_utils.newton.near_twins import near_twin_mixes
from course_utils.newton.objective import Objective

from .fitting import DISGUISES, assert_at_minimum, draw, peak_bytes, peer_cost, peer_theta

every_shape = pytest.mark.parametrize(("m", "n"), [(200, 3), (3_000, 30), (40_000, 10), (900, 120)])


@pytest.fixture
def no_whitening(monkeypatch):
    monkeypatch.setattr(descend, "Whitened", lambda *_: pytest.fail("took the slow route"))


@every_shape
@pytest.mark.parametrize("disguise", ["timestamps", "duplicated", "summed", "constant"])
def test_common_faults_need_no_whitening(m, n, disguise, no_whitening):
    features, y = draw(m, n)
    X = cu.add_intercept(DISGUISES[disguise](features))
    result = cu.fit(X, y)
    assert result.cost == pytest.approx(peer_cost(features, y, 0), abs=1e-8)
    assert result.cost == pytest.approx(cu.cost(result.theta, X, y), abs=1e-9)
    assert type(result.cost) is float  # a notebook would show numpy's as np.float64(...)


@every_shape
@pytest.mark.parametrize("closeness", [1e-6, 1e-8])
def test_nearly_equal_columns_need_no_whitening(m, n, closeness, no_whitening):
    features, y = draw(m, n)
    X = cu.add_intercept(np.c_[features[:, 1] + closeness * features[:, 0], features[:, 1:]])
    assert cu.cost(cu.fit(X, y).theta, X, y) == pytest.approx(peer_cost(features, y, 0), abs=1e-8)


@pytest.mark.parametrize(("m", "n"), [(700, 200), (300, 300), (150, 1_200)])
@pytest.mark.parametrize("disguise", DISGUISES)
def test_many_repeats_and_few_rows_need_no_whitening(m, n, disguise, no_whitening):
    features, y = draw(m, 20)
    X = cu.add_intercept(DISGUISES[disguise](np.c_[features[:, :2], mixed(features[:, 2:], n)]))
    result = cu.fit(X, y)
    assert result.cost == pytest.approx(peer_cost(features, y, 0), abs=1e-8)
    assert result.cost == pytest.approx(cu.cost(result.theta, X, y), abs=1e-8)


def test_many_repeats_share_their_weight(no_whitening):
    features, y = draw(200, 10)
    X = cu.add_intercept(np.c_[np.tile(features, 30), np.full(200, 7)])
    best = peer_theta(features, y, 0)
    assert cu.fit(X, y).theta == pytest.approx(
        np.r_[best[0], np.tile(best[1:] / 30, 30), 0], abs=1e-6
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_rounding_in_columns_far_from_zero_is_not_fitted(seed):
    features, y = draw(300, 3, seed)
    X = cu.add_intercept(mixed(features, 30, seed) + 1.7e9)
    result = cu.fit(X, y)
    assert result.cost == pytest.approx(peer_cost(features, y, 0), abs=1e-6)
    assert result.cost == pytest.approx(cu.cost(result.theta, X, y), abs=1e-6)


@pytest.mark.parametrize(("m", "n"), [(60, 3), (200, 300)])
def test_numbers_too_large_to_subtract_are_refused(m, n):
    features, _ = draw(m // 2, 2)
    features, y = features.repeat(2, axis=0), np.arange(m) % 2  # so that nothing separates them
    X = cu.add_intercept(1.7e308 * np.sign(mixed(features, n) + 1))
    with pytest.raises(ValueError, match="too large"):
        cu.fit(X, y)


@every_shape
def test_a_whole_one_hot_set_with_a_rare_level(m, n, no_whitening):
    features, y = draw(m, n)
    levels = np.arange(m) % 3
    levels[[41, 43]], y[[41, 43]] = 3, [0, 1]
    features = np.c_[features, np.eye(4)[levels]]
    X = cu.add_intercept(features)
    assert cu.fit(X, y).cost == pytest.approx(peer_cost(features[:, :-1], y, 0), abs=1e-8)


def with_obvious_repeats(features):
    """The new table, and one that gives the same scores with no repeat."""
    flags = np.eye(3)[np.arange(len(features)) % 3]
    return np.c_[flags, features, features[:, 1]], np.c_[flags[:, 1:], features]


@every_shape
def test_obvious_repeats_need_no_factorization_and_get_the_same_weights(m, n, monkeypatch):
    features, y = draw(m, n)
    repeating, plain = with_obvious_repeats(features)
    X = cu.add_intercept(repeating)
    with monkeypatch.context() as patch:
        patch.delattr(tidy, "find_repeats")
        quick = cu.fit(X, y)
    assert quick.cost == pytest.approx(peer_cost(plain, y, 0), abs=1e-8)
    assert quick.theta[5] == pytest.approx(quick.theta[-1])
    monkeypatch.setattr(tidy, "obvious_mixes", lambda _: None)
    assert quick.theta == pytest.approx(cu.fit(X, y).theta, abs=2e-5)


@every_shape
@pytest.mark.parametrize("disguise", DISGUISES)
def test_obvious_repeats_hide_no_other_fault(m, n, disguise):
    features, y = draw(m, n)
    X = cu.add_intercept(with_obvious_repeats(DISGUISES[disguise](features))[0])
    lowest = peer_cost(with_obvious_repeats(features)[1], y, 0)
    assert cu.cost(cu.fit(X, y).theta, X, y) == pytest.approx(lowest, abs=1e-8)


def test_a_set_that_one_row_breaks_is_no_repeat():
    features, y = draw(20_000, 5)
    repeating, _ = with_obvious_repeats(features)
    repeating[43, :3] = 0  # the intercept can then serve this row alone
    with pytest.raises(cu.NoMinimumError):
        cu.fit(cu.add_intercept(repeating), y)


@every_shape
def test_the_weight_is_shared_whatever_the_start(m, n):
    features, y = draw(m, n)
    X = cu.add_intercept(np.c_[features, -4 * features[:, 0], np.zeros(m)])
    expected = np.append(peer_theta(features, y, 0), [0, 0])
    expected[1], expected[-2] = expected[1] / 2, expected[1] / -8
    along_the_repeats = np.r_[0, 4, np.zeros(n - 1), 1, 7]
    for start in None, expected + along_the_repeats:
        assert cu.fit(X, y, start=start).theta == pytest.approx(expected, abs=2e-5)


@every_shape
@pytest.mark.parametrize("difference", [1, 1e-6])
def test_a_column_that_differs_in_a_few_rows_is_no_repeat(m, n, difference):
    features, y = draw(m, n)
    rare = np.isin(np.arange(m), [41, 43, 47, 53, 59])
    y[rare] = [1, 1, 1, 1, 0]
    X = cu.add_intercept(np.c_[features, features[:, 0] + difference * rare])
    assert cu.fit(X, y).cost == pytest.approx(peer_cost(np.c_[features, rare], y, 0), abs=1e-8)


@every_shape
def test_a_repeat_hides_no_separation(m, n):
    features, y = draw(m, n)
    y[43] = 1
    almost = features[:, 0] + (np.arange(m) == 43)
    with pytest.raises(cu.NoMinimumError):
        cu.fit(cu.add_intercept(np.c_[features, features[:, 1], almost]), y)


def test_two_columns_that_share_an_outlier_are_no_repeat():
    features, y = draw(2_000, 3)
    features[0, :2], y[0] = 1e9, peer_theta(features, y, 0)[1:3].sum() > 0
    X = cu.add_intercept(np.c_[features, features[:, 2]])
    theta = cu.fit(X, y).theta
    assert_at_minimum(np.append(theta[:3], theta[3:].sum()), X[:, :4], y, 0)


def test_a_search_that_is_centred_but_unproved_still_ends_at_the_minimum(monkeypatch):
    monkeypatch.setattr(route, "proven_cost", lambda *_: None)
    features, y = draw(200, 900)
    features[:, 0] += 500
    X = cu.add_intercept(features)
    assert_at_minimum(cu.fit(X, y, 100).theta, X, y, 100)


@pytest.mark.parametrize("offset", [0, 1_000])
def test_nearly_equal_columns_in_a_tall_table_are_factorized_in_a_sample(offset, monkeypatch):
    rows_factorized, factorize = [], Hessian._by_triangle

    def counted(hessian):
        rows_factorized.append(hessian.rows_used)
        return factorize(hessian)

    monkeypatch.setattr(Hessian, "_by_triangle", counted)
    features, y = draw(20_000, 50)
    near = np.c_[features[:, 1] + 1e-6 * features[:, 0], features[:, 1:]]
    X = cu.add_intercept(near + offset)
    assert cu.cost(cu.fit(X, y).theta, X, y) == pytest.approx(peer_cost(features, y, 0), abs=1e-8)
    assert 0 < max(rows_factorized) < 4_000


def test_a_sample_hides_no_separation_between_nearly_equal_columns():
    features, y = draw(20_000, 10)
    features[:, 0] = features[:, 1] + 1e-6 * np.abs(features[:, 0]) * y
    with pytest.raises(cu.NoMinimumError):
        cu.fit(cu.add_intercept(features), y)


@pytest.mark.parametrize(("m", "n", "pairs"), [(8_000, 20, 1), (4_000, 80, 1), (6_000, 100, 4)])
@pytest.mark.parametrize("closeness", [1e-6, 1e-8])
@pytest.mark.parametrize("third", [0, 1], ids=["a pair", "a mix"])
def test_a_search_settles_nearly_repeated_columns(m, n, pairs, closeness, third, monkeypatch):
    features, y = draw(m, n, seed=2)
    lowest = peer_cost(features, y, 0)
    mixes = 2.2 * features[:, -pairs:] - third * features[:, [pairs]]
    features[:, :pairs] = mixes + closeness * features[:, :pairs]
    X = cu.add_intercept(features)
    monkeypatch.delattr(route, "minimize")
    result = cu.fit(X, y)
    assert [result.cost, cu.cost(result.theta, X, y)] == pytest.approx([lowest] * 2, abs=1e-8)
    assert peak_bytes(X, y, 0) < X.nbytes


@pytest.mark.parametrize(("m", "n", "pairs"), [(250, 20, 1), (3_000, 6, 1), (6_000, 100, 4)])
@pytest.mark.parametrize(("slope", "offset"), [(1, 0), (1.8, 32), (-0.01, 0)])
def test_one_measurement_in_two_units_is_seen_at_once(m, n, pairs, slope, offset, monkeypatch):
    features, y = draw(m, n, seed=2)
    lowest = peer_cost(features, y, 0)
    features[:, :pairs] = slope * (features[:, -pairs:] + 1e-6 * features[:, :pairs]) + offset
    X = cu.add_intercept(features)
    for slower in "search_narrow", "search", "tidied", "minimize":
        monkeypatch.delattr(route, slower)
    assert cu.cost(cu.fit(X, y).theta, X, y) == pytest.approx(lowest, abs=1e-8)
    assert peak_bytes(X, y, 0) < max(X.nbytes, 1e6)


@pytest.mark.parametrize("offset", [0, 32, 1e6])
def test_an_exact_change_of_units_is_a_repeat_and_shares_its_weight(offset):
    features, y = draw(1_500, 20)
    theta = cu.fit(cu.add_intercept(np.c_[features, 1.8 * features[:, 0] + offset]), y).theta
    half = peer_theta(features, y, 0)[1] / 2
    assert [theta[1], 1.8 * theta[-1]] == pytest.approx([half, half], abs=1e-5)


def test_columns_that_nearly_agree_only_in_the_rows_looked_at_reach_the_minimum():
    features, y = draw(1_500, 20)
    looked_at = np.r_[1, -1, 0:1_500:31]
    features[looked_at, 0] = features[looked_at, 1] + 1e-6 * features[looked_at, 0]
    X = cu.add_intercept(features)
    with np.errstate(all="ignore"):  # as within a fit
        assert near_twin_mixes(Objective(X, 2 * y - 1, np.zeros(21))) is not None
    assert cu.fit(X, y).theta == pytest.approx(peer_theta(features, y, 0), abs=1e-3)


def test_a_nan_beside_nearly_equal_columns_is_named():
    features, y = draw(1_500, 20)
    features[:, 0] = features[:, 1] + 1e-6 * features[:, 0]
    features[700, 5] = np.nan
    with pytest.raises(ValueError, match=r"X\[700, 6\] is NaN"):
        cu.fit(np.c_[np.ones(1_500), features], y)


def test_an_exact_repeat_beside_a_near_one_is_not_magnified():
    features, y = draw(4_000, 80)
    near, exact = features[:, 1] + 1e-6 * features[:, 0], 0.3 * features[:, 2] + features[:, 3]
    X = cu.add_intercept(np.c_[near, features[:, 1:], exact])
    assert cu.cost(cu.fit(X, y).theta, X, y) == pytest.approx(peer_cost(features, y, 0), abs=1e-8)
