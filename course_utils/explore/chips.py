"""A sample of microchips that the learner can edit, and its fits across λ."""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from ..features import polynomial_features
from ..inputs import Array
from ..model import log_loss
from ..solver import fit
from ..synthetic import MICROCHIPS_SEED, draw_microchips
from .controls import log_scale

CURVE_LAMS = log_scale(1e-4, 1e3, digits=(1, 3))
HELD_OUT_ROWS, HELD_OUT_SEED = 2000, 1
REACH = 0.06  # a click this near to a chip removes it

Chip = tuple[float, float, int]  # test 1, test 2, y


@dataclass(frozen=True)
class Sample:
    rows: int = 120
    noise: float = 1.0
    seed: int = MICROCHIPS_SEED
    added: tuple[Chip, ...] = ()
    removed: frozenset[int] = frozenset()  # row numbers in the draw

    def _kept(self) -> list[int]:
        return [row for row in range(self.rows) if row not in self.removed]

    @cached_property
    def chips(self) -> tuple[Array, np.ndarray]:
        """The drawn chips that were not removed, then those that were added."""
        drawn = np.column_stack(draw_microchips(self.rows, self.noise, self.seed))
        table = np.vstack([drawn[self._kept()], *self.added])
        return table[:, :2], table[:, 2].astype(int)

    def clicked(self, chip: Chip) -> Sample:
        """Without the chip under the click, or with a new one if there is none."""
        distances, kept = np.hypot(*(self.chips[0] - chip[:2]).T), self._kept()
        if not (distances < REACH).any():
            return replace(self, added=(*self.added, chip))
        nearest = int(distances.argmin())
        if nearest < len(kept):
            return replace(self, removed=self.removed | {kept[nearest]})
        nearest -= len(kept)
        return replace(self, added=self.added[:nearest] + self.added[nearest + 1 :])


@lru_cache(1)  # they stay the same when the sample is resized or edited
def held_out_chips(noise: float, degree: int) -> tuple[Array, np.ndarray]:
    """Their polynomial features, and their labels."""
    features, y = draw_microchips(HELD_OUT_ROWS, noise, HELD_OUT_SEED)
    return polynomial_features(features, degree), y


class Design:
    """A sample and the held-out chips, as polynomial features."""

    def __init__(self, sample: Sample, degree: int) -> None:
        features, self.y = sample.chips
        self.X = polynomial_features(features, degree)
        self._held_out_X, self._held_out_y = held_out_chips(sample.noise, degree)

    def losses(self, theta: Array) -> tuple[Array, Array]:
        """Mean log loss on the training and the held-out chips, for one θ or one in each row."""
        training = log_loss(theta @ self.X.T, self.y)
        held_out = log_loss(theta @ self._held_out_X.T, self._held_out_y)
        return training.mean(axis=-1), held_out.mean(axis=-1)


@lru_cache(200)  # room for every stop of two explorers' sliders
def fit_across_lams(sample: Sample, degree: int) -> tuple[Array, tuple[Array, Array]]:
    """A row of θ for each λ in CURVE_LAMS, and their losses."""
    design, theta = Design(sample, degree), None
    thetas = np.empty((len(CURVE_LAMS), design.X.shape[1]))
    # From large λ to small, each fit starts close to its answer.
    for index, lam in reversed(list(enumerate(CURVE_LAMS))):
        thetas[index] = theta = fit(design.X, design.y, lam, start=theta).theta
    return thetas, design.losses(thetas)


def fit_ahead(sample: Sample, degree: int) -> None:
    with suppress(ValueError):  # such as one class only, which is reported if the slider gets there
        fit_across_lams(sample, degree)


class Sweep(Design):
    """A sample's fits and its loss curves."""

    def __init__(self, sample: Sample, degree: int) -> None:
        super().__init__(sample, degree)
        self.thetas, self.curves = fit_across_lams(sample, degree)

    def theta_at(self, lam: float) -> Array:
        """The minimum at any λ up to the largest, found from the nearest fit above it."""
        return fit(self.X, self.y, lam, start=self.thetas[bisect_left(CURVE_LAMS, lam)]).theta
