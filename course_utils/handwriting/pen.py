"""Made-up pen paths for the ten digits in their common styles, and unsteady copies of them.

A stroke lists "x y" points on a grid about 6 wide and 10 high. One that starts with ~ is a curve.
"""

from functools import cache

import numpy as np
from scipy.interpolate import make_interp_spline

from ..inputs import Array
from .pixels import distance_along

STYLES = {
    "0 narrow": ["~2 10, .3 7.5, 0 4, 1.7 0, 3.8 2.5, 4 7, 2 10"],
    "0 oval": ["~3 10, .6 8, 0 4.5, 1 1, 3 0, 5.3 2, 6 5.5, 5 9, 3 10"],
    "0 round": ["~4 10, 1 8.5, 0 5, 1 1.5, 4 0, 7 1.5, 8 5, 7 8.5, 3.5 9.7"],
    "1 bar": ["3 10, 3 0"],
    "1 flag": ["1 7.5, 3.5 10, 3.5 0"],
    "1 flag and foot": ["1 8, 3 10, 3 0", ".5 0, 5.5 0"],
    "1 long flag": ["0 5, 4.5 10, 4.3 0"],
    "1 short flag": ["2 8.8, 3.2 10, 3 0"],
    "2 arched": ["~.3 7.5, 3 10, 5.6 7.5, 3.3 4.6, .8 2.5, 0 0", "0 0, 6 .3"],
    "2 like a Z": ["~.3 9, 2.5 10, 5 9.7, 5.2 8", "5.2 8, .3 .3, 6.3 0"],
    "2 looped": ["~.5 8, 3 10, 5 8, 4 3, 1.3 0, 0 1, 1.5 2.3, 4 1, 6.3 0"],
    "2 plain": ["~.3 8, 1.5 9.7, 3.5 10, 5.3 8, 4 4.5, 0 0", "0 0, 6 0"],
    "3 even": ["~.3 8.5, 3 10, 5.6 7.8, 4.4 5.6, 2.6 5", "~2.6 5, 4.5 4.4, 5.6 2.2, 3 0, .3 1.5"],
    "3 flat top": [".5 10, 5.5 10, 2.3 6", "~2.3 6, 5 5.3, 5.8 2.5, 3 0, 0 1.2"],
    "3 round": ["~.4 9, 3 10, 5.2 8, 4 5.8, 2 5.3", "~2 5.3, 4.6 4.8, 5.8 2.5, 3 0, 0 1.2"],
    "4 closed": ["4.5 0, 4.5 10, 0 3.3, 6.5 3.3"],
    "4 cornered": [".5 10, .3 5.3, 5.3 5.3", "5.3 10, 5.3 0"],
    "4 open": ["2.5 10, 0 3.8, 6.5 3.8", "4.5 7, 4.3 0"],
    "4 square": [".5 10, .2 5, 6 5", "5 10, 5 0"],
    "5 plain": ["5.5 10, 1 10, .6 5.8", "~.6 5.8, 3.2 6.3, 5.8 3.5, 4.3 .5, 2 0, 0 1.2"],
    "5 soft": ["~5.7 10, 2 9.8, .7 7.5, 2 5.8, 5 4.4, 5.2 1.4, 2.5 0, 0 .8"],
    "5 square": ["5.8 10, .4 10, .3 5.6, 3.5 5.6", "~3.5 5.6, 5.5 4.4, 5.7 1.7, 3.5 0, 0 .2"],
    "6 hooked": ["~5 9.5, 3 10, .6 7, .2 2.5, 3 0, 5.8 2.8, 3.5 5.7, .3 3.5"],
    "6 leaning": ["~4 10, 1.3 7, 0 2.8, 2.5 0, 5.5 2.2, 3.7 4.7, .5 2.7"],
    "6 round": ["~5.3 8.8, 3.2 10, .7 7.8, 0 4, 1 .9, 3 0, 5.8 3, 3.2 6.3, .1 3.8"],
    "7 crossed": ["0 10, 5.5 10, 2 0", "1.3 5, 6 5"],
    "7 hooked": ["0 8.2, .1 10, 6 10", "~6 10, 4 6.7, 2.7 3.3, 2 0"],
    "7 plain": ["0 10, 6 10, 2 0"],
    "7 upright": ["0 9.7, 5.3 10, 4 0"],
    "8 one stroke": ["~5.2 8.5, 3 10, .7 8, 3 5.3, 5.7 2.5, 3 0, .3 2.5, 3 5.3, 5.2 8.5"],
    "8 top heavy": ["~3 4.6, .2 7.5, 3 10, 5.8 7.5, 3 4.6, .8 2, 3 0, 5.2 2, 3 4.6"],
    "8 two rings": ["~3 5.5, .8 7.7, 3 10, 5.2 7.7, 3 5.5", "~3 5.5, .2 2.8, 3 0, 5.8 2.8, 3 5.5"],
    "9 curled": ["~5.7 7, 3 4.7, .2 7.2, 3 10, 5.7 7.5, 5.4 2.5, 3 0, .6 .8"],
    "9 leaning": ["~5.7 7.5, 3 5.2, .3 7.4, 3 10, 5.7 8, 4.7 3.8, 2 0"],
    "9 round": ["~5.8 6.3, 3 3.9, 0 6.8, 2.8 10, 5.3 8.8, 6 5.5, 5 1.7, 2.8 0, .5 1.3"],
    "9 straight": ["~5.5 8.5, 3 10, .2 7.5, 2.5 5.2, 5.5 7.5", "5.5 9.5, 5.2 0"],
}


@cache
def trace(stroke: str) -> Array:
    """Points along one stroke, shape (60, 2)."""
    knots = np.array([point.split() for point in stroke.lstrip("~").split(",")], dtype=float)
    along = distance_along(knots)
    curve = make_interp_spline(along, knots, k=3 if stroke.startswith("~") else 1)
    return curve(np.linspace(0, along[-1], 60))


def unsteady(strokes: list[str], rng: np.random.Generator) -> list[Array]:
    """One digit as a hand might draw it: wobbly, slanted, and wider or narrower."""
    waves, phases = rng.normal(0, 0.4, (2, 2)), rng.uniform(0, 2 * np.pi, 2)
    skew = np.array([[rng.uniform(0.7, 1.3), rng.normal(0, 0.06)], [rng.uniform(-0.1, 0.25), 1]])
    return [(path + 0.4 * np.sin(path @ waves + phases)) @ skew for path in map(trace, strokes)]
