"""Seeded problems for the benchmarks of `fit`. Each is an X and its labels."""

from collections.abc import Callable

import numpy as np

import course_utils as cu
from course_utils import datasets, synthetic
from course_utils.inputs import Array

Problem = tuple[Array, np.ndarray]
SWEPT = ["correlated", "unscaled", "one-hot", "collinear", "words", "mixed", "near-equal"]
SIGNALS = ["rare-class", "weak-signal", "strong-signal", "no-signal"]
KINDS = [*SWEPT, *SIGNALS, "ratings", "amounts", "yes-no", "dated"]


def made_up(m: int, n: int, seed: int, kind: str = "independent") -> Problem:
    """Normal features, and labels drawn from a model whose scores have a spread of about 2."""
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(m, n))
    if kind == "correlated":
        for j in range(1, n):  # neighbouring columns have a correlation of 0.9
            features[:, j] = 0.9 * features[:, j - 1] + np.sqrt(1 - 0.9**2) * features[:, j]
    if kind == "one-hot":  # columns in groups of ten, whose levels run from common to rare
        if n % 10:
            raise ValueError(f"A one-hot table needs a multiple of ten features, not {n}.")
        shares = 0.5 ** np.arange(10)
        levels = rng.choice(10, size=(m, n // 10), p=shares / shares.sum())
        features = np.eye(10)[levels].reshape(m, n)
    if kind == "words":  # counts, 2% of them above 0, whose rates fall with the column's rank
        rates = 1 / (3 + np.arange(n))
        features = rng.poisson(0.02 * rates / rates.mean(), size=(m, n)).astype(float)
    if kind == "mixed":  # half are measurements, and half are one-hot sets of five even levels
        levels = rng.integers(5, size=(m, n // 10))
        features[:, : 5 * (n // 10)] = np.eye(5)[levels].reshape(m, -1)
    if kind == "ratings":  # from 1 to 5, and a row's all rise and fall together
        features = (3 + features + rng.normal(size=(m, 1))).round().clip(1, 5)
    if kind == "amounts":  # skewed, like money spent, and 0 in anything up to 90% of the rows
        features = np.exp(features) * (rng.random((m, n)) < rng.uniform(0.1, 1, n))
    if kind == "yes-no":  # many of the columns are nearly all 0 or nearly all 1
        features = 1.0 * (rng.random((m, n)) < rng.beta(0.6, 0.6, n).clip(0.01, 0.99))
    z = features @ rng.normal(size=n)
    spread = {"strong-signal": 20, "weak-signal": 0.4, "no-signal": 0}.get(kind, 2)
    middle = -5.5 if kind == "rare-class" else -0.5
    y = rng.random(m) < cu.sigmoid(spread * (z - z.mean()) / z.std() + middle)
    if kind == "unscaled":
        features = (features + rng.uniform(-3, 3, n)) * 10 ** rng.uniform(-2, 3, n)
    if kind == "dated":  # columns far from zero: a timestamp in seconds, and a year
        features[:, 0] = 1.7e9 + 1e6 * features[:, 0]
        features[:, -1] = (2010 + 6 * features[:, -1]).round()
    if kind == "collinear":  # a one-hot set with no level left out, and a column given twice
        features[:, :4] = np.eye(4)[features[:, :4].argmax(axis=1)]
        features[:, -1] = features[:, -2]
    if kind == "near-equal":  # two columns agree to six digits, and what is left of one matters
        features[:, 0] = features[:, 1] + 1e-6 * features[:, 0]
    return cu.add_intercept(features), y.astype(float)


def microchips(seed: int) -> Problem:
    tests, y = synthetic.draw_microchips(150, seed=seed)
    return cu.polynomial_features(tests, 6), y


def real(data: datasets.Dataset, divisor: float = 1.0) -> Problem:
    return cu.add_intercept(data.features / divisor), data.y


PROBLEMS: dict[str, Callable[[int], Problem]] = {
    "microchips": microchips,
    "wisconsin": lambda seed: real(datasets.wisconsin()),
    "digits": lambda seed: real(datasets.digits(), 16),
    "tall-unscaled": lambda seed: made_up(100_000, 50, seed, "unscaled"),
    "tall": lambda seed: made_up(1_000_000, 20, seed),
    "wide": lambda seed: made_up(20_000, 500, seed),
    "wide-correlated": lambda seed: made_up(20_000, 500, seed, "correlated"),
    "short": lambda seed: made_up(1_000, 300, seed),
    "more-features-than-rows": lambda seed: made_up(300, 1_000, seed),
    "middling": lambda seed: made_up(2_000, 100, seed),
    "narrow": lambda seed: made_up(10_000, 10, seed),
    "correlated": lambda seed: made_up(10_000, 40, seed, "correlated"),
    "one-hot": lambda seed: made_up(50_000, 60, seed, "one-hot"),
}


def problem(name: str, seed: int) -> Problem:
    """One of PROBLEMS, or a made-up one named like 5000x30 or 5000x30-correlated."""
    if name in PROBLEMS:
        return PROBLEMS[name](seed)
    shape, _, kind = name.partition("-")
    if kind not in ("", *KINDS) or "x" not in shape:
        raise ValueError(f"Unknown shape {name!r}. Use 5000x30 or one of {', '.join(PROBLEMS)}.")
    m, n = map(int, shape.split("x"))
    return made_up(m, n, seed, kind)
