"""Time the rest of the library against the bare formulas and scikit-learn.

python -m benchmarks.library
"""

import subprocess
import sys
from collections.abc import Callable, Iterator

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import course_utils as cu
from course_utils import datasets
from course_utils.classifier import LogisticClassifier
from course_utils.inputs import Array

from .problems import made_up
from .timing import best_time

Race = tuple[
    str, Callable[[], object], str, Callable[[], object]
]  # what, ours, rival's name, rival


def in_new_python(code: str) -> Callable[[], object]:
    return lambda: subprocess.run([sys.executable, "-c", code], check=True)


def imports() -> Iterator[Race]:
    ours, theirs = "import course_utils as cu", "import sklearn.linear_model as lm"
    yield "start Python and import", in_new_python(ours), "numpy", in_new_python("import numpy")
    ours += "; cu.fit([[1, 0], [1, 1]], [0, 1], 1)"
    theirs += "; lm.LogisticRegression().fit([[0], [1]], [0, 1])"
    yield "the same, and a first fit", in_new_python(ours), "scikit-learn", in_new_python(theirs)


def formulas(m: int, n: int) -> Iterator[Race]:
    X, y = made_up(m, n, seed=0)
    theta = np.full(n + 1, 0.1)

    def bare_cost() -> float:
        h = 1 / (1 + np.exp(-(X @ theta)))
        return -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))

    def bare_gradient() -> Array:
        return X.T @ (1 / (1 + np.exp(-(X @ theta))) - y) / m

    yield f"cost, {m:,} × {n}", lambda: cu.cost(theta, X, y), "bare numpy", bare_cost
    yield f"gradient, {m:,} × {n}", lambda: cu.gradient(theta, X, y), "bare numpy", bare_gradient


def polynomials(m: int, n: int, degree: int) -> Iterator[Race]:
    features = np.random.default_rng(0).normal(size=(m, n))
    yield (
        f"polynomial_features, {m:,} × {n}, degree {degree}",
        lambda: cu.polynomial_features(features, degree),
        "scikit-learn",
        lambda: PolynomialFeatures(degree).fit_transform(features),
    )


def classifiers(name: str, features: Array, labels: np.ndarray) -> Iterator[Race]:
    """The rival keeps its default tolerance, at which it stops further from the minimum."""
    ours, rival = LogisticClassifier(), LogisticRegression()
    several = len(np.unique(labels)) > 2
    theirs = make_pipeline(StandardScaler(), OneVsRestClassifier(rival) if several else rival)
    yield (
        f"LogisticClassifier.fit, {name}",
        lambda: ours.fit(features, labels),
        "scikit-learn",
        lambda: theirs.fit(features, labels),
    )
    yield (
        f"LogisticClassifier.predict_proba, {name}",
        lambda: ours.predict_proba(features),
        "scikit-learn",
        lambda: theirs.predict_proba(features),
    )


def races() -> Iterator[Race]:
    yield from imports()
    yield from formulas(100, 2)
    yield from formulas(1_000_000, 20)
    yield from polynomials(120, 2, 6)
    yield from polynomials(100_000, 10, 3)
    for name, data in [("Wisconsin", datasets.wisconsin()), ("digits", datasets.digits())]:
        yield from classifiers(name, data.features, data.y)
    X, y = made_up(200_000, 30, seed=0, kind="unscaled")
    yield from classifiers("200,000 × 30", np.ascontiguousarray(X[:, 1:]), y)


def main() -> None:
    print("| What | Ours, ms | Rival | Rival, ms | Speed-up |\n|---|--:|---|--:|--:|")
    for what, ours, rival, theirs in races():
        our_time, their_time = best_time(ours, 0.1), best_time(theirs, 0.1)
        times = f"{our_time * 1e3:.3f} | {rival} | {their_time * 1e3:.3f}"
        print(f"| {what} | {times} | {their_time / our_time:.2f}× |", flush=True)


if __name__ == "__main__":
    main()
