"""At λ = 0, `fit` raises exactly when the cost has no minimum."""

import numpy as np
import pytest
from scipy.optimize import linprog

import course_utils as cu
from course_utils.newton import descend
from course_utils.newton.balance import is_separable
from course_utils.newton.objective import Objective
from course_utils.synthetic import draw_microchips

from .fitting import assert_at_minimum, draw, peer_cost


def has_minimum(X, y):
    """Stiemke's theorem: exactly when positive weights can balance the two classes' rows."""
    signed = X.T * (2.0 * y - 1)
    return linprog(
        np.ones(len(y)), A_eq=signed, b_eq=np.zeros(len(signed)), bounds=(1, None)
    ).success


def separated(kind, m, n):
    features, y = draw(m, n)
    if kind == "complete":
        y = features.sum(axis=1) > 0.3
    if kind == "ties on the boundary":
        features[:, :2] = features[:, :2].round()
        side = features[:, 0] + features[:, 1]
        y = np.where(side == 0, y, side > 0)
    if kind in ("rare category", "rare reference category"):
        rare = np.isin(np.arange(m), [1, 2])
        features[:, 0], y[rare] = rare if kind == "rare category" else ~rare, 1
    return features, y


KINDS = ["complete", "ties on the boundary", "rare category", "rare reference category"]


@pytest.mark.parametrize(("m", "n"), [(60, 2), (1_500, 90), (40_000, 10)])
@pytest.mark.parametrize("kind", KINDS)
def test_separation_is_found_and_a_penalty_cures_it(m, n, kind):
    features, y = separated(kind, m, n)
    X = cu.add_intercept(features)
    cured = cu.fit(X, y, 1e-6).theta
    assert_at_minimum(cured, X, y, 1e-6)
    for start in (None, cured):
        with pytest.raises(cu.NoMinimumError, match="separable.*λ > 0"):
            cu.fit(X, y, start=start)


@pytest.mark.parametrize(("m", "n"), [(300, 160), (200, 200), (100, 600)])
@pytest.mark.parametrize("pairs", [1, 30])
def test_equal_rows_with_both_labels_need_no_slow_test(m, n, pairs, monkeypatch):
    monkeypatch.setattr(descend, "is_separable", lambda *_: pytest.fail("took the slow route"))
    features, y = separated("complete", m, n)
    features[:pairs], y[:pairs] = features[-pairs:], ~y[-pairs:]
    X = cu.add_intercept(features)
    assert not has_minimum(X, y)
    with pytest.raises(cu.NoMinimumError):
        cu.fit(X, y)


@pytest.mark.parametrize("kind", KINDS)
def test_separation_is_found_in_disguise(kind):
    features, y = separated(kind, 500, 3)
    disguised = np.c_[1.7e9 + features[:, 0], 1e-8 * features[:, 1:], features[:, 1]]
    with pytest.raises(cu.NoMinimumError):
        cu.fit(cu.add_intercept(disguised), y)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("closeness", [1e-4, 1e-6, 1e-8])
def test_separation_is_found_beside_nearly_collinear_columns(kind, closeness):
    features, y = separated(kind, 500, 4)
    features[:, 3] = features[:, 2] + closeness * features[:, 3]
    with pytest.raises(cu.NoMinimumError):
        cu.fit(cu.add_intercept(features), y)


@pytest.mark.parametrize("label", [0, 1])
@pytest.mark.parametrize("code", [999_999.0, 999_999_999.0])
def test_a_row_of_missing_value_codes_is_not_taken_for_separation(label, code):
    features, y = draw(200, 3)
    features[0], y[0] = code, label
    X = cu.add_intercept(features)
    assert_at_minimum(cu.fit(X, y).theta, X, y, 0)


@pytest.mark.parametrize("kind", ["rare category", "rare reference category"])
@pytest.mark.parametrize("distance", [30, 100, 260, 685, 700, 720, 1e4])
def test_separation_is_found_from_a_start_where_the_cost_is_flat(kind, distance):
    features, y = separated(kind, 300, 3)
    X = cu.add_intercept(features)
    outwards = np.array([0, 1, 0, 0] if kind == "rare category" else [1, -1, 0, 0])
    with pytest.raises(cu.NoMinimumError):
        cu.fit(X, y, start=cu.fit(X, y, 1e-6).theta + distance * outwards)


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_more_features_than_rows(scale):
    features, y = draw(10, 300)
    with pytest.raises(cu.NoMinimumError):
        cu.fit(cu.add_intercept(scale * features), y)


def test_few_rows_are_not_separable_if_each_comes_with_both_labels():
    features, _ = draw(10, 300)
    X, y = cu.add_intercept(features.repeat(3, axis=0)), np.tile([0, 1, 1], 10)
    assert cu.hypothesis(cu.fit(X, y).theta, X) == pytest.approx(2 / 3)


@pytest.mark.parametrize("labels", [(0, 0), (1, 1), (0, 1)])
def test_a_rare_category_in_a_full_set_of_dummies(labels):
    features, y = draw(300, 3)
    rare = np.arange(300) < 2
    X, y[rare] = cu.add_intercept(np.c_[features, rare, ~rare]), labels
    if labels == (0, 1):
        assert_at_minimum(cu.fit(X, y).theta, X, y, 0)
    else:
        with pytest.raises(cu.NoMinimumError):
            cu.fit(X, y)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("lam", [1e-20, 1e-300])
def test_any_penalty_gives_an_answer(kind, lam):
    features, y = separated(kind, 200, 3)
    X = cu.add_intercept(features)
    assert cu.fit(X, y, lam).cost == pytest.approx(cu.fit(X, y, 1e-14).cost, abs=1e-8)


@pytest.mark.parametrize("overlap", [1e-2, 1e-5, 1e-9])
def test_the_slightest_overlap_gives_a_minimum(overlap):
    X, y = cu.add_intercept(np.c_[[-2, -1, overlap, 0, 1, 2]]), np.array([0, 0, 0, 1, 1, 1])
    assert_at_minimum(cu.fit(X, y).theta, X, y, 0)


@pytest.mark.parametrize("seed", [10, 21, 24])
def test_huge_weights_are_not_taken_for_separation(seed):
    tests, y = draw_microchips(seed=seed)
    X = cu.polynomial_features(tests, 6)
    theta = cu.fit(X, y).theta
    assert np.abs(theta).max() > 1e4
    assert_at_minimum(theta, X, y, 0)


def small_integer_tables():
    rng = np.random.default_rng(0)
    for _ in range(150):
        features, y = draw(rng.integers(4, 50), rng.integers(1, 6), seed=rng)
        y[:2] = 0, 1
        yield cu.add_intercept((0.6 * features).round()), y


def test_agrees_with_a_linear_program_on_tables_full_of_ties():
    outcomes = []
    for X, y in small_integer_tables():
        outcomes.append(has_minimum(X, y))
        if outcomes[-1]:
            assert_at_minimum(cu.fit(X, y).theta, X, y, 0)
        else:
            with pytest.raises(cu.NoMinimumError):
                cu.fit(X, y)
    assert 0.2 < np.mean(outcomes) < 0.8


def test_the_last_resort_is_right_whichever_rows_it_begins_with():
    for X, y in small_integer_tables():
        objective = Objective(X, 2.0 * y - 1, np.zeros(X.shape[1]))
        assert is_separable(objective, margins=y) != has_minimum(X, y)


@pytest.mark.parametrize("code", [1e6, 1e7, 1e8, 1e9])
@pytest.mark.parametrize("repeat", ["column", "one-hot"])
def test_a_code_that_spoils_a_repeat_sets_its_row_apart(code, repeat):
    """The repeat's columns cancel in every other row, so that row's loss can fall for free."""
    for seed in range(8):
        features, y = draw(300, 20, seed)
        added = features[:, 1] if repeat == "column" else np.eye(4)[np.arange(300) % 4]
        X = cu.add_intercept(np.c_[features, added])
        X[seed, -1] = code
        with pytest.raises(cu.NoMinimumError):
            cu.fit(X, y)


@pytest.mark.parametrize("difference", [2.0**-24, 2.0**-27, 2.0**-30, 2.0**-34])
@pytest.mark.parametrize("seed", range(4))
def test_separation_in_the_last_digits_of_two_columns(difference, seed):
    features, y = draw(400, 5, seed)
    features[:, 1] = np.round(8 * features[:, 1]) / 8  # so that adding the difference is exact
    features[:, 0] = features[:, 1] + difference * y * (np.arange(400) % 10 == 0)
    with pytest.raises(cu.NoMinimumError):
        cu.fit(cu.add_intercept(features), y)


@pytest.mark.parametrize(("m", "n"), [(400, 20), (800, 150)])
@pytest.mark.parametrize("code", [2.0**20, 2.0**40])
@pytest.mark.parametrize("seed", range(2))
def test_an_extreme_row_does_not_hide_separation_in_the_last_digits(m, n, code, seed):
    features, y = draw(m, n, seed)
    features[:, 1] = np.round(8 * features[:, 1]) / 8
    features[:, 0] = features[:, 1] + 2.0**-36 * y * (np.arange(m) % 3 == 0)
    features[1] = code
    with pytest.raises(cu.NoMinimumError):
        cu.fit(cu.add_intercept(features), y)


def assert_beats_a_cubic_or_blames_rounding(X, y):
    try:
        assert cu.cost(cu.fit(X, y).theta, X, y) <= cu.fit(X[:, :4], y).cost
    except ValueError as error:
        assert "Rounding errors hide the minimum" in str(error)


@pytest.mark.parametrize("degree", [13, 16, 20])
@pytest.mark.parametrize("seed", range(6))
def test_a_polynomial_with_too_few_roots_is_not_said_to_separate(degree, seed):
    features, y = draw(300, 1, seed)
    assert np.count_nonzero(np.diff(y[features[:, 0].argsort()])) > degree
    X = cu.polynomial_features(np.exp(features), degree)
    assert_beats_a_cubic_or_blames_rounding(X, y)


@pytest.mark.parametrize(
    "seed", [41, 74, 93, 110, 144, 247, 283, 316, 474, 885, 909, 1060, 1102, 1197, 1268]
)
def test_powers_that_fade_into_rounding_are_not_said_to_separate(seed):
    """On these seeds rounding, or a far row's huge gain, makes some direction seem to."""
    rng = np.random.default_rng(seed)
    m = rng.integers(60, 600)
    feature = rng.normal(size=m)
    y, degree = rng.random(m) < cu.sigmoid(1.5 * feature), int(rng.integers(10, 22))
    assert np.count_nonzero(np.diff(y[feature.argsort()])) > degree
    X = cu.polynomial_features(np.exp(feature * rng.uniform(0.3, 1.5))[:, None], degree)
    assert_beats_a_cubic_or_blames_rounding(X, y)


def ring_and_its_powers(seed):
    """Two features, their labels, and the degree and middle of the polynomial to make of them."""
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(400, 2))
    y = rng.random(400) < cu.sigmoid(1.5 - 1.5 * (features**2).mean(axis=1) + features[:, 0])
    return features, y, int(rng.integers(5, 9)), rng.choice([8, 14, 20, 30])


@pytest.mark.parametrize("seed", [19, 43, 87, 96, 120, 164, 167])
def test_powers_far_from_zero_give_the_centred_minimum_or_blame_rounding(seed):
    """Moving the features' middle changes the powers, but not the polynomials that they make."""
    features, y, degree, middle = ring_and_its_powers(seed)
    lowest = cu.fit(cu.polynomial_features(features, degree), y).cost
    try:
        assert cu.fit(cu.polynomial_features(features + middle, degree), y).cost < lowest + 2e-5
    except ValueError as error:
        assert "Rounding errors hide the minimum" in str(error)


@pytest.mark.parametrize(("middle", "spread", "degree"), [(2005, 8, 7), (2005, 8, 9), (20, 1, 11)])
@pytest.mark.parametrize("seed", range(3))
def test_powers_that_dwindle_into_rounding_are_not_taken_for_repeats(middle, spread, degree, seed):
    """Leaving out the faintest would fit a lower degree than was asked for."""
    features, y = draw(500, 1, seed)
    with pytest.raises(ValueError, match="Rounding errors hide the minimum. Standardize"):
        cu.fit(cu.polynomial_features(middle + spread * features, degree), y)
    X = cu.polynomial_features(features, degree)
    assert_at_minimum(cu.fit(X, y).theta, X, y, 0)


@pytest.mark.parametrize("seed", range(5))
def test_a_sum_saved_with_15_digits_is_still_a_repeat(seed):
    features, y = draw(500, 6, seed)
    sums = [float(f"{value:.15g}") for value in features[:, 2] / 3 + features[:, 3]]
    close = features[:, 1] + 1e-7 * features[:, 0]
    X = cu.add_intercept(np.c_[close, features[:, 1:], sums])
    assert cu.fit(X, y).cost == pytest.approx(peer_cost(features, y, 0), abs=1e-8)


def test_a_descent_that_has_come_to_rest_stops_looking_for_separation(monkeypatch):
    looks, look = [], descend._shows_separation
    monkeypatch.setattr(descend, "_shows_separation", lambda *a: looks.append(1) or look(*a))
    monkeypatch.setattr(descend, "is_separable", lambda *_: True)  # to end the fit there
    features, y, degree, middle = ring_and_its_powers(96)
    with pytest.raises(cu.NoMinimumError):
        cu.fit(cu.polynomial_features(features + middle, degree), y)
    assert 0 < len(looks) < descend.MAX_DOUBTS / 3


@pytest.mark.parametrize("label", [0, 1])
@pytest.mark.parametrize("degree", [14, 17, 20])
@pytest.mark.parametrize("seed", range(4))
def test_a_rare_reference_category_is_found_beside_high_powers(seed, degree, label):
    features, y = draw(150, 1, seed)
    y[:3] = label
    X = np.c_[cu.polynomial_features(np.exp(features), degree), np.arange(150) > 2]
    with pytest.raises(cu.NoMinimumError):
        cu.fit(X, y)


@pytest.mark.parametrize(("m", "n"), [(600, 100), (8_000, 20)])
@pytest.mark.parametrize(("middle", "spread", "lead"), [(0, 1, 1e-3), (0, 1, 1e-6), (2e9, 3e7, 60)])
def test_separation_between_two_close_columns_needs_no_slow_test(
    m, n, middle, spread, lead, monkeypatch
):
    """As when one time stamp passes another, by a minute, in some rows of one class."""
    monkeypatch.setattr(descend, "is_separable", lambda *_: pytest.fail("took the slow route"))
    features, y = draw(m, n)
    features[:, 1] = middle + spread * features[:, 1]
    features[:, 0] = features[:, 1] + lead * y * (np.arange(m) % 3 == 0)
    with pytest.raises(cu.NoMinimumError):
        cu.fit(cu.add_intercept(features), y)
    features[y.argmin(), 0] += lead  # one row of the other class does so too
    assert (
        cu.fit(cu.add_intercept(features), y).cost
        < cu.fit(cu.add_intercept(features[:, 1:]), y).cost
    )


@pytest.mark.parametrize("seed", range(40))
def test_no_theta_is_given_for_separation_among_columns_that_agree_to_ten_digits(seed):
    features, y = draw(120, 6, seed)
    features = (3 * features).round()  # so that the sums below are exact
    features[:, 0] = y * (np.arange(120) % 3 == 0) + features[:, 1] - 2 * features[:, 2]
    features[:, 0] += 1e9 * features[:, 3]
    features[:, 4] += 1e10 * features[:, 5]
    with pytest.raises(ValueError, match="separable|Rounding errors hide"):
        cu.fit(cu.add_intercept(features), y)
