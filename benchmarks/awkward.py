"""Ways to make a table of ordinary features hard to fit. Some overwrite the table."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.inputs import Array


def _with(features: Array, place: Any, value: float | Array) -> Array:
    features[place] = value
    return features


def _repeats(features: Array) -> Array:
    return np.c_[features[:, 1] + 1e-7 * features[:, 0], features[:, 1:], features[:, 2]]


def mixed(features: Array, n: int, seed: int = 0) -> Array:
    """n columns that give the same scores as these, and no others."""
    return features @ np.random.default_rng(seed).normal(size=(features.shape[1], n))


def _bumps(features: Array) -> Array:
    return np.exp(-((features[:, :1] - np.linspace(-3, 3, features.shape[1])) ** 2))


AWKWARD: dict[str, Callable[[Array], Array]] = {
    "scales from 1e-9 to 1e9": lambda f: f * np.geomspace(1e-9, 1e9, f.shape[1]),
    "one column times 1e8": lambda f: _with(f, np.s_[:, 3], 1e8 * f[:, 3]),
    "a row of 999999999s": lambda f: _with(f, 3, 999_999_999),
    "columns that are almost all zero": lambda f: (f > 2.5).astype(float),
    "a repeated column, and two that agree to 7 digits": _repeats,
    "mixes of 25 columns": lambda f: mixed(f[:, :25], f.shape[1]),
    "seven rows, over and over": lambda f: f[np.arange(len(f)) % 7],
    "each row twice": lambda f: f[np.arange(len(f)) // 2],
}

# These use up all the digits that a float has.
EXTREME: dict[str, Callable[[Array], Array]] = {
    "overlapping bell curves of one feature": _bumps,
    "every cell times 1e200": lambda f: 1e200 * f,
    "a row of 1e13s": lambda f: _with(f, 3, 1e13),
    "one cell of -1e30": lambda f: _with(f, (3, 0), -1e30),
}
