"""`fit` needs less extra memory than one copy of X, and its ways of saving it change no answer."""

from functools import partial

import numpy as np
import pytest

import course_utils as cu
from benchmarks.awkward import AWKWARD
from benchmarks.problems import made_up
from course_utils import datasets, synthetic
from course_utils.newton import cholesky
from course_utils.newton.triangle import Triangle

from .fitting import DISGUISES, assert_at_minimum, draw, peak_bytes

COLUMNS = {"plain": lambda f: f} | DISGUISES
TABLES = AWKWARD | {name: COLUMNS[name] for name in COLUMNS if name not in ("vast", "unscaled")}


@pytest.mark.parametrize(("m", "n"), [(70_000, 2), (16_000, 7), (8_000, 16), (1_500, 100)])
@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("columns", COLUMNS)
def test_any_columns(m, n, lam, columns):
    features, y = draw(m, n)
    X = cu.add_intercept(COLUMNS[columns](features))
    assert peak_bytes(X, y, lam) < X.nbytes


@pytest.mark.parametrize(
    ("m", "n", "lam", "columns"),
    [
        (500_000, 1, 0, "plain"),
        (500_000, 1, 1, "timestamps"),
        (1_000_000, 3, 0, "unscaled"),
        (300_000, 20, 0, "unscaled"),
        (300_000, 20, 0, "duplicated"),
        (300_000, 20, 0, "nearly collinear"),
        (20_000, 80, 1, "duplicated"),
        (900, 200, 0, "duplicated"),
        (650, 300, 1, "timestamps"),
        (440, 400, 1, "unscaled"),
        (400, 400, 1, "timestamps"),
        (300, 1_000, 1, "duplicated"),
    ],
)
def test_any_shape(m, n, lam, columns):
    features, y = draw(m, n)
    X = cu.add_intercept(COLUMNS[columns](features))
    assert peak_bytes(X, y, lam) < X.nbytes


@pytest.mark.parametrize(("m", "n"), [(900, 200), (400, 400), (300, 490), (300, 600), (90, 1_900)])
@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("table", TABLES)
def test_few_rows_a_feature(m, n, lam, table):
    features, y = draw(m, n, seed=1)
    X = cu.add_intercept(TABLES[table](features))
    assert (
        peak_bytes(
            X, y, lam, separable=table in ("each row twice", "columns that are almost all zero")
        )
        < X.nbytes
    )


@pytest.mark.parametrize(("m", "n"), [(400, 400), (300, 490)])
@pytest.mark.parametrize("size", [1e100, 1e200, 1e300])
def test_few_rows_of_vast_cells_under_a_penalty(m, n, size):
    features, y = draw(m, n, seed=1)
    X = cu.add_intercept(features * size)
    assert peak_bytes(X, y, 1) < X.nbytes
    assert cu.cost(cu.fit(X, y, 1).theta, X, y, 1) < 1e-8  # so few rows can all be fitted


@pytest.mark.parametrize("n", [15, 18, 22, 26, 30])
@pytest.mark.parametrize("filled", [0.02, 0.06, 0.11])
@pytest.mark.parametrize("lam", [0.01, 80])
def test_narrow_tables_that_are_mostly_zeros(n, filled, lam):
    features, y = draw(10_000, n)
    X = cu.add_intercept(np.abs(features) > np.quantile(np.abs(features), 1 - filled))
    peak_bytes(X, y, lam)  # this may import scipy's sparse matrices
    assert peak_bytes(X, y, lam) < X.nbytes


@pytest.mark.parametrize(("m", "n"), [(700, 230), (1_000, 300)])
@pytest.mark.parametrize("closeness", [0, 1e-7])
def test_nearly_all_the_columns_in_pairs(m, n, closeness):
    features, y = draw(m, n, seed=3)
    pairs = n // 2 - 2
    features[:, :pairs] = 2.2 * features[:, -pairs:] + closeness * features[:, :pairs]
    X = cu.add_intercept(features)
    assert peak_bytes(X, y, 0, separable=True) < X.nbytes


@pytest.mark.parametrize(
    ("m", "n"), [(8_000, 17), (480, 300), (900, 300), (2_800, 400), (3_400, 400)]
)
@pytest.mark.parametrize("columns", ["ratings", "long tails"])
def test_searches_that_need_a_hessian(m, n, columns):
    X, y = made_up(m, n, 0, "ratings" if columns == "ratings" else "independent")
    if columns == "long tails":
        X[:, 1:] = np.exp(3 * X[:, 1:])
    assert peak_bytes(X, y, 0.01) < X.nbytes


def test_the_lessons_own_problems():
    tests, y = synthetic.draw_microchips(200)
    X = cu.polynomial_features(tests, 6)
    assert peak_bytes(X, y, 1) < X.nbytes
    tumours = datasets.wisconsin()
    X = cu.add_intercept(tumours.features)
    assert peak_bytes(X, tumours.y, 1) < X.nbytes


@pytest.mark.parametrize(("m", "n"), [(12_000, 1), (15_000, 2), (3_000, 9), (300, 60)])
@pytest.mark.parametrize("lam", [0, 1])
def test_a_small_x_needs_less_than_a_megabyte(m, n, lam):
    features, y = draw(m, n)
    assert peak_bytes(cu.add_intercept(DISGUISES["timestamps"](features)), y, lam) < 1e6


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("order", ["C", "F"])
def test_margins_that_are_not_kept_give_the_same_answer(lam, order):
    features, y = draw(70_000, 2, shift=-3)
    X = np.asarray(cu.add_intercept(features), order=order)
    for start in None, [4, -3, 2]:
        assert_at_minimum(cu.fit(X, y, lam, start).theta, X, y, lam)


@pytest.mark.parametrize("n", [1, 2, 7, 8])
@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("order", ["C", "F"])
def test_both_forms_of_a_matrix_solve_as_numpy_does(n, packed, order):
    rng = np.random.default_rng(n)
    rows, ridge, vector = rng.normal(size=(20, n)), rng.random(n), rng.normal(size=n)
    expected = rows.T @ rows + np.diag(ridge)
    pieces = [np.asarray(piece, order=order) for piece in np.split(rows, [0, 1, 9])]
    H = cholesky.add_products(cholesky.zeros(n, np.dtype(float), packed), pieces)
    diagonal = cholesky.add_to_diagonal(H, ridge)
    assert diagonal == pytest.approx(expected.diagonal())
    L = cholesky.factorize(H, np.zeros(n))
    assert cholesky.solve(L, vector) == pytest.approx(np.linalg.solve(expected, vector))


@pytest.mark.parametrize("n", [1, 16, 17, 50])
def test_a_triangle_in_bands_stands_for_the_products(n):
    rng = np.random.default_rng(n)
    rows, ridge, vector = rng.normal(size=(40, n)), rng.random(n), rng.normal(size=n)
    expected = rows.T @ rows + np.diag(ridge)
    triangle = Triangle(np.split(rows, [1, 9]), ridge)
    factor = triangle.whole()
    assert factor.T @ factor == pytest.approx(expected)
    assert triangle.sizes() == pytest.approx(expected.diagonal())
    assert factor.T @ triangle.half_solve(vector) == pytest.approx(vector)
    assert triangle.solve(vector) == pytest.approx(np.linalg.solve(expected, vector))


@pytest.mark.parametrize("seed", range(20))
def test_the_flattest_direction_is_never_much_flatter_than_estimated(seed):
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(100, 30))
    used = rng.choice(29, rng.integers(1, 29), replace=False)
    rows[:, -1] = rows[:, used].sum(axis=1) + 10 ** rng.uniform(-5, 0) * rows[:, -1]
    rows *= 10 ** rng.uniform(-3, 3, 30)
    H = np.asfortranarray(rows.T @ rows)
    sizes = H.diagonal().copy()
    least = np.linalg.eigvalsh(H / np.sqrt(np.outer(sizes, sizes)))[0]
    solve = partial(cholesky.solve, cholesky.factorize(H, 0 * sizes))
    assert least / 6 < cholesky.flattest(solve, sizes) < 1.1 * least


def test_numpys_buffer_size_is_left_as_it_was():
    features, y = draw(50, 2)
    before = np.getbufsize()
    cu.fit(cu.add_intercept(features), y, 1)
    assert np.getbufsize() == before
