from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from threadpoolctl import threadpool_info

import course_utils as cu
from course_utils import datasets
from course_utils.newton.curvature import Hessian
from course_utils.newton.objective import Objective
from course_utils.newton.proof import penalty_gap
from course_utils.newton.sample import sample_of

from .fitting import DISGUISES, assert_at_minimum, draw, peer_cost, peer_theta

# These take every route: plain, exact, quick, sampled and subspace, in one block or many.
# The dual route has test_solver_few_rows.py.
SHAPES = [(80, 3), (600, 60), (2_000, 100), (60_000, 20)]
every_shape = pytest.mark.parametrize(("m", "n"), SHAPES)


@every_shape
@pytest.mark.parametrize("lam", [0, 1e-9, 1, 1e4])
def test_matches_scikit_learn(m, n, lam):
    features, y = draw(m, n)
    X = cu.add_intercept(features)
    result, expected = cu.fit(X, y, lam), peer_theta(features, y, lam)
    assert result.theta == pytest.approx(expected, abs=1e-8 if m < 100 else 1e-5)
    assert result.cost == pytest.approx(cu.cost(expected, X, y, lam), abs=1e-10)
    assert result.cost == pytest.approx(cu.cost(result.theta, X, y, lam), abs=1e-14)


def test_matches_statsmodels():
    data = datasets.admissions()
    X = cu.add_intercept(data.features)
    expected = sm.Logit(data.y, X).fit(disp=False).params
    assert cu.fit(X, data.y).theta == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize("lam", [0.01, 1, 100])
def test_unscaled_wisconsin(lam):
    data = datasets.wisconsin()
    theta = cu.fit(cu.add_intercept(data.features), data.y, lam).theta
    assert theta == pytest.approx(peer_theta(data.features, data.y, lam), abs=1e-6)


@every_shape
@pytest.mark.parametrize("disguise", DISGUISES)
def test_awkward_columns(m, n, disguise):
    features, y = draw(m, n, seed=1)
    X = cu.add_intercept(DISGUISES[disguise](features))
    assert cu.cost(cu.fit(X, y).theta, X, y) == pytest.approx(peer_cost(features, y, 0), abs=1e-8)


@every_shape
@pytest.mark.parametrize("lam", [1e-8, 1])
@pytest.mark.parametrize("disguise", ["unscaled", "timestamps", "duplicated", "nearly collinear"])
def test_awkward_columns_with_a_penalty(m, n, lam, disguise):
    features, y = draw(m, n, seed=2)
    X = cu.add_intercept(DISGUISES[disguise](features))
    assert_at_minimum(cu.fit(X, y, lam).theta, X, y, lam)


def test_repeats_share_their_weight_and_constants_get_none():
    features, y = draw(100, 1)
    intercept, weight = peer_theta(features, y, 0)
    theta = cu.fit(cu.add_intercept(np.c_[features, features, np.full(100, 0.3)]), y).theta
    assert theta == pytest.approx([intercept, weight / 2, weight / 2, 0], abs=1e-8)


def awkward_rows(kind, m, n):
    features, y = draw(m, n, seed=3, shift=-7 if kind == "rare class" else 0)
    rows = np.arange(m)
    if kind == "sorted":
        return features[np.argsort(y)], np.sort(y)
    if kind == "periodic":  # whichever stride a sample takes, it sees this column as zero
        features[(rows % 7 == 0) | (rows % 11 == 0), 0] = 0
    if kind == "periodic labels":
        y = (rows % 7 == 0) | (rows % 11 == 0)
    if kind == "almost all zero":
        features[:, 0], y[1:4] = np.isin(rows, [1, 2, 3]), [0, 1, 1]
    if kind == "outlier":  # it hides the column's worth until its own weight has died away
        features[5, 0], y[5] = 1e9, peer_theta(features, y, 1)[1] > 0
    return features, y


@pytest.mark.parametrize(("m", "n"), [(5_000, 2), (8_000, 90), (60_000, 20)])
@pytest.mark.parametrize("lam", [0, 1e-6, 1])
@pytest.mark.parametrize(
    "kind", ["sorted", "periodic", "periodic labels", "almost all zero", "outlier", "rare class"]
)
def test_awkward_rows(m, n, lam, kind):
    features, y = awkward_rows(kind, m, 10 if kind == "rare class" and n > 20 else n)
    X = cu.add_intercept(features)
    assert_at_minimum(cu.fit(X, y, lam).theta, X, y, lam)


@pytest.mark.parametrize("lam", [1e-10, 1e-3, 1])
def test_more_features_than_rows(lam):
    features, y = draw(20, 150)
    X = cu.add_intercept(features)
    assert_at_minimum(cu.fit(X, y, lam).theta, X, y, lam)


@pytest.mark.parametrize(("m", "n"), [(60, 200), (300, 120)])
@pytest.mark.parametrize("lam", [1e-4, 1, 1e4])
@pytest.mark.parametrize(
    "disguise", ["unscaled", "minute", "timestamps", "duplicated", "nearly collinear"]
)
def test_many_awkward_columns(m, n, lam, disguise):
    features, y = draw(m, n, seed=5)
    X = cu.add_intercept(DISGUISES[disguise](features))
    assert_at_minimum(cu.fit(X, y, lam).theta, X, y, lam)


@pytest.mark.parametrize(("m", "n"), [(100, 400), (400, 120)])
@pytest.mark.parametrize("lam", [0.01, 1, 100])
def test_many_features_match_scikit_learn(m, n, lam):
    features, y = draw(m, n, seed=6)
    X = cu.add_intercept(features)
    result = cu.fit(X, y, lam)
    assert result.cost == pytest.approx(peer_cost(features, y, lam), abs=1e-8)
    assert result.cost == pytest.approx(cu.cost(result.theta, X, y, lam), abs=1e-14)


@pytest.mark.parametrize("lam", [0.01, 1, 1e4])
@pytest.mark.parametrize("moved", [slice(0, 1), slice(1, None), slice(None)])
def test_the_penalty_gap_bounds_the_true_gap(lam, moved):
    features, y = draw(40, 100, shift=1)
    X, theta = cu.add_intercept(features), peer_theta(features, y, lam)
    lowest = cu.cost(theta, X, y, lam)
    theta[moved] += 1e-3 * np.random.default_rng(0).normal(size=101)[moved]
    objective = Objective(X, 2.0 * y - 1, np.append(0, np.full(100, lam)))
    margins = objective.margins(theta)
    bound = penalty_gap(objective, theta, margins, np.exp(margins)) / 40
    assert 0.95 * (cu.cost(theta, X, y, lam) - lowest) < bound < np.inf  # it is exact to 5%


@every_shape
@pytest.mark.parametrize("lam", [0, 1])
def test_the_start_does_not_change_the_answer(m, n, lam):
    features, y = draw(m, n, seed=4)
    X = cu.add_intercept(features)
    cold, noise = cu.fit(X, y, lam), np.random.default_rng(0).normal(size=n + 1)
    for start in (0 * noise, 5 * noise, 1e4 * noise, 1e300 * noise, 1.5 * cold.theta):
        assert cu.fit(X, y, lam, start).theta == pytest.approx(cold.theta, abs=2e-5)
    assert cu.fit(X, y, lam, cold.theta).iterations < cold.iterations


def test_a_far_start_that_classifies_every_row_right():
    features, _ = draw(100, 5)
    X, y = cu.add_intercept(features), features[:, 0] > 0
    start = 1000 * cu.fit(X, y, 1e-10).theta
    assert_at_minimum(cu.fit(X, y, 1e-10, start).theta, X, y, 1e-10)


@pytest.mark.parametrize("distance", [1e9, 1e30, 1e300])
def test_a_far_start_along_a_column_of_zeros(distance):
    features, y = draw(100, 3)
    X = cu.add_intercept(np.insert(features, 1, 0, axis=1))
    expected = np.insert(peer_theta(features, y, 0), 2, 0)
    start = expected + [0, 0, distance, 0, 0]
    assert cu.fit(X, y, start=start).theta == pytest.approx(expected, abs=1e-8)


def rare_categories():
    """Five rare 0/1 columns whose rows no stride of 7 or 11 meets, beside two common columns."""
    features, y = draw(20_000, 2, seed=9)
    levels = np.where(np.arange(20_000) % 77 == 1, np.arange(20_000) % 5, -1)
    return cu.add_intercept(np.c_[features, levels[:, None] == np.arange(5)]), y


@pytest.mark.parametrize("lam", [0, 0.01])
@pytest.mark.parametrize("shift", [0, 3.7])
def test_rare_categories_do_not_slow_the_fit(lam, shift):
    X, y = rare_categories()
    X[:, 3:] += shift
    result = cu.fit(X, y, lam)
    assert_at_minimum(result.theta, X, y, lam)
    assert result.iterations <= cu.fit(X[:, :3], y, lam).iterations + 2


@pytest.mark.parametrize("moved", range(8))
def test_a_samples_gap_bounds_the_true_gap(moved):
    X, y = rare_categories()
    objective, theta = Objective(X, 2.0 * y - 1, np.zeros(8)), peer_theta(X[:, 1:], y, 0)
    lowest = cu.cost(theta, X, y)
    theta[moved] += 3e-4
    point = objective.at(theta)
    bound = Hessian(objective, point, sample_of(objective)).gap(point) / len(y)
    assert 0.95 * (cu.cost(theta, X, y) - lowest) < bound < np.inf


def test_a_last_step_by_a_blind_sample_is_not_trusted():
    features, y = awkward_rows("periodic", 8_000, 5)
    X = cu.add_intercept(features)
    best = cu.fit(X, y, 1e-6)
    for lam in (1e-14, 1e-7, 1e-5, 1e-4):
        again = cu.fit(X, y, 1e-6, start=cu.fit(X, y, lam).theta)
        assert again.cost == pytest.approx(best.cost, abs=1e-8)


@pytest.mark.parametrize("lam", [1e12, 1e300])
def test_a_huge_penalty_leaves_the_intercept_alone(lam):
    features, y = draw(100, 3, shift=1)
    theta = cu.fit(cu.add_intercept(features), y, lam).theta
    assert theta == pytest.approx([np.log(y.mean() / (1 - y.mean())), 0, 0, 0], abs=1e-9)


@pytest.mark.parametrize("lam", [0, 1])
def test_an_intercept_alone(lam):
    assert cu.fit(np.ones((4, 1)), [0, 1, 1, 1], lam).theta == pytest.approx([np.log(3)])
    assert cu.fit(np.ones((2, 1)), [0, 1], lam).theta == pytest.approx([0])


def test_any_kind_of_array_works_and_is_left_unchanged():
    features, y = draw(40_000, 8)
    X = cu.add_intercept((10 * features).round())
    start = np.zeros(9)
    for array in (X, y, start):
        array.flags.writeable = False
    expected = cu.fit(X, y, 1, start).theta
    strided = np.repeat(X, 2, axis=1)[:, ::2]
    for other in (X.tolist(), X.astype(int), np.asfortranarray(X), strided, pd.DataFrame(X)):
        assert cu.fit(other, pd.Series(y == 1), 1).theta == pytest.approx(expected, abs=1e-6)


@every_shape
@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_bad_value_is_found_anywhere(m, n, lam, bad):
    features, y = draw(m, n)
    for row, column, start in [
        (0, 1, None),
        (m - 2, n, None),
        (3, 0, None),
        (1, 2, np.zeros(n + 1)),
    ]:
        X = cu.add_intercept(features)
        X[row, column] = bad
        with pytest.raises(ValueError, match=rf"X\[{row}, {column}\] is (NaN|infinite)"):
            cu.fit(X, y, lam, start)


X4, Y4 = [[1, 0], [1, 1], [1, 2], [1, 3]], [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((X4, [1, 1, 1, 1]), "one class only"),
        ((X4, [0, 1, 2, 1]), "only 0 and 1"),
        ((X4, [0, 1, np.nan, 1]), "NaN"),
        ((X4, np.c_[Y4]), "ravel"),
        ((X4, Y4, -1), "not negative"),
        ((np.fliplr(X4), Y4), "add_intercept"),
        ((np.fliplr(X4), Y4, 1), "add_intercept"),
        ((X4, Y4, 0, [0, 0, 0]), "start has shape"),
        ((X4, Y4, 0, [0, np.nan]), r"start\[1\] is NaN"),
        ((np.ones((4, 2_002)), Y4, 1), "the limit is 2,000"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(ValueError, match=message):
        cu.fit(*arguments)


def test_overlapping_fits_agree_and_restore_the_blas_threads():
    features, y = draw(60_000, 20)
    X = cu.add_intercept(features)
    before = [library["num_threads"] for library in threadpool_info()]
    with ThreadPoolExecutor(3) as pool:
        costs = list(pool.map(lambda _: cu.fit(X, y, 1).cost, range(6)))
    assert costs == [cu.fit(X, y, 1).cost] * 6
    assert [library["num_threads"] for library in threadpool_info()] == before
