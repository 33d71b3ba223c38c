"""Tables of a few categories, in which the same rows come up again and again."""

import numpy as np
import pytest
from scipy.special import expit, logit

import course_utils as cu
from course_utils.newton import merging, route

from .fitting import DISGUISES, assert_at_minimum, peak_bytes, peer_cost, peer_theta


def draw(m, levels, seed=0):
    """One-hot sets with the first level left out, and labels that depend on them."""
    rng = np.random.default_rng(seed)
    features = np.hstack([np.eye(k)[rng.integers(k, size=m), 1:] for k in levels])
    z = features @ rng.normal(size=features.shape[1])
    return features, (rng.random(m) < expit(z - z.mean())).astype(int)


@pytest.mark.parametrize(
    ("m", "levels"), [(6_000, (4, 5, 6)), (2_000, (40,)), (40_000, (9, 9, 9)), (90_000, (2, 3))]
)
@pytest.mark.parametrize("lam", [0.01, 1, 1e4])
@pytest.mark.parametrize("order", "CF")
def test_merged_rows_alone_reach_the_minimum(m, levels, lam, order, monkeypatch):
    features, y = draw(m, levels)
    X = np.asarray(cu.add_intercept(features), order=order)
    for slower in "suits_search", "minimize":
        monkeypatch.delattr(route, slower)
    result = cu.fit(X, y, lam)
    assert result.theta == pytest.approx(peer_theta(features, y, lam), abs=1e-6)
    assert result.cost == pytest.approx(cu.cost(result.theta, X, y, lam), abs=1e-12)


def test_one_category_gives_each_level_its_own_log_odds():
    features, y = draw(5_000, (12,))
    X = cu.add_intercept(features)
    level = features @ np.arange(1, 12)
    shares = np.array([y[level == k].mean() for k in level])
    assert X @ cu.fit(X, y).theta == pytest.approx(logit(shares), abs=1e-7)


@pytest.mark.parametrize("disguise", DISGUISES)
def test_awkward_columns_reach_the_same_cost(disguise):
    features, y = draw(6_000, (4, 5, 6))
    X = cu.add_intercept(DISGUISES[disguise](features))
    assert cu.cost(cu.fit(X, y).theta, X, y) == pytest.approx(peer_cost(features, y, 0), abs=1e-8)


@pytest.mark.parametrize("lam", [0, 1])
def test_rows_that_share_a_fingerprint_by_mistake_do_no_harm(lam, monkeypatch):
    def blind_to_one_column(objective, rows):
        weights = np.exp(np.cos(np.arange(objective.n)))
        weights[1] = 0
        return objective.X[rows] @ weights * objective.signs[rows]

    monkeypatch.setattr(merging, "_fingerprints", blind_to_one_column)
    features, y = draw(6_000, (4, 5, 6))
    X = cu.add_intercept(features)
    assert_at_minimum(cu.fit(X, y, lam).theta, X, y, lam)


def test_one_fingerprint_for_all_rows_does_no_harm(monkeypatch, capfd):
    monkeypatch.setattr(merging, "_fingerprints", lambda objective, rows: 0 * objective.X[rows, 0])
    features, y = draw(6_000, (4, 5, 6))
    X = cu.add_intercept(features)
    assert_at_minimum(cu.fit(X, y, 1).theta, X, y, 1)
    assert capfd.readouterr() == ("", "")  # BLAS complains of an empty half


@pytest.mark.parametrize("level", [0, 1], ids=["the level left out", "another"])
def test_a_level_seen_in_one_class_only_is_separation(level):
    features, y = draw(6_000, (4, 5, 6))
    y[features[:, :3] @ [1, 2, 3] == level] = 1
    with pytest.raises(cu.NoMinimumError):
        cu.fit(cu.add_intercept(features), y)


def test_a_nan_among_equal_rows_is_named():
    features, y = draw(6_000, (4, 5, 6))
    X = cu.add_intercept(features)
    X[4_321, 2] = np.nan
    with pytest.raises(ValueError, match=r"X\[4321, 2\] is NaN"):
        cu.fit(X, y, 1)


@pytest.mark.parametrize(("m", "levels"), [(70_000, (2,)), (50_000, (4, 5)), (4_000, (20, 20))])
@pytest.mark.parametrize("lam", [0, 1])
def test_merging_takes_less_room_than_a_copy(m, levels, lam):
    features, y = draw(m, levels)
    X = cu.add_intercept(features)
    assert peak_bytes(X, y, lam) < X.nbytes
