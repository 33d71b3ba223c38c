"""Seeded problems and independent answers, shared by the tests of the solver."""

import tracemalloc

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from threadpoolctl import ThreadpoolController

import course_utils as cu

BLAS = ThreadpoolController()

# Each of these leaves the set of possible scores as it was, and so the lowest plain cost too.
DISGUISES = {
    "unscaled": lambda f: f * np.geomspace(1e-9, 1e9, f.shape[1]),
    "vast": lambda f: f * 1e200,
    "minute": lambda f: f * 1e-200,
    "timestamps": lambda f: np.c_[1.7e9 + 60 * f[:, 0], f[:, 1:]],
    "duplicated": lambda f: np.c_[f, f[:, :2]],
    "summed": lambda f: np.c_[f, 0.1 * f[:, 0] + 0.7 * f[:, 1] + 1000],
    "constant": lambda f: np.c_[f, np.tile([0, 0.1, 1.7e12], (len(f), 1))],
    "nearly collinear": lambda f: np.c_[f[:, 1] + 1e-7 * f[:, 0], f[:, 1:]],
}


def draw(m, n, seed=0, shift=0.0):
    """Normal features, and labels whose true scores have mean `shift` and a spread near 1.5."""
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(m, n))
    z = features @ rng.normal(size=n) * 1.5 / np.sqrt(n) + shift
    return features, (rng.random(m) < expit(z)).astype(int)


def peer_theta(features, y, lam):
    """scikit-learn's answer, for features that are tame enough for it."""
    model = LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-11, max_iter=500)
    with BLAS.limit(limits=1):  # on a busy machine its threads wait for each other for seconds
        model.fit(features, y)
    return np.append(model.intercept_, model.coef_)


def peer_cost(features, y, lam):
    return cu.cost(peer_theta(features, y, lam), cu.add_intercept(features), y, lam)


def assert_at_minimum(theta, X, y, lam):
    """Newton's step, found here by least squares, can neither lower J nor move a score much."""
    signs = 2.0 * y - 1
    margins = signs * (X @ theta)
    roots = np.sqrt(expit(margins) * expit(-margins))
    ridge = np.sqrt(lam) * np.eye(len(theta))[1:]
    A = np.vstack([X * roots[:, None], ridge])
    b = np.append(signs * np.exp(np.minimum(-margins, 1400) / 2), -ridge @ theta)
    scale = np.linalg.norm(A, axis=0) + 1e-300
    with BLAS.limit(limits=1):
        step = np.linalg.lstsq(A / scale, b, rcond=1e-13)[0] / scale
    assert np.sum((A @ step) ** 2) / len(y) < 1e-9
    assert np.abs(X @ step)[roots > 1e-6].max(initial=0) < 0.1


def peak_bytes(X, y, lam, separable=False):
    """The most memory that `fit` holds at one time, on its way to the minimum or to separation."""
    cu.fit(X[:50], np.arange(len(X))[:50] % 2, 1)  # the first fit imports scipy
    tracemalloc.start()
    try:
        cu.fit(X, y, lam)
    except cu.NoMinimumError:
        assert lam == 0 and (separable or len(X) < X.shape[1])
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peak
