"""Lesson 06: λ, the degree and the sample, against the boundary, the weights and the losses."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from .. import plots
from ..features import polynomial_features
from ..inputs import Array
from ..model import log_loss
from ..solver import NoMinimumError, fit
from ..synthetic import MICROCHIPS_SEED, draw_microchips, microchip_score
from .controls import button, choice, log_scale, slider, stops
from .explorer import Explorer, Frame, NoAnswer
from .pointer import Pointer

LAMS = [0.0, *log_scale(1e-4, 1e3, digits=(1, 2, 5))]
CLASSES = ("rejected", "accepted")
HELD_OUT_ROWS, HELD_OUT_SEED = 2000, 1
REACH = 0.06  # a click this near to a point removes it
LOSS_LIMIT, WEIGHT_LIMIT = 1.2, 1e4


@dataclass(frozen=True)
class Sweep:
    """One sample, fitted at every λ in LAMS. Rows with no minimum are NaN."""

    thetas: Array  # (len(LAMS), n + 1)
    training: Array  # (len(LAMS),): mean log loss, without the penalty
    held_out: Array


def mean_losses(thetas: Array, X: Array, y: np.ndarray) -> Array:
    with np.errstate(invalid="ignore"):
        return log_loss(thetas @ X.T, y).mean(axis=-1)


def sweep(X: Array, y: np.ndarray, X_held_out: Array, y_held_out: np.ndarray) -> Sweep:
    thetas = np.full((len(LAMS), X.shape[1]), np.nan)
    theta = None
    # From large λ to small, each fit starts close to its answer.
    for index in reversed(range(len(LAMS))):
        try:
            thetas[index] = theta = fit(X, y, LAMS[index], start=theta).theta
        except NoMinimumError:
            continue
    return Sweep(thetas, mean_losses(thetas, X, y), mean_losses(thetas, X_held_out, y_held_out))


def held_out(degree: int, noise: float) -> tuple[Array, np.ndarray]:
    features, y = draw_microchips(HELD_OUT_ROWS, noise, HELD_OUT_SEED)
    return polynomial_features(features, degree), y


def position(lam: float) -> float:
    """Where λ lies on the loss panel: a log scale, with 0 set apart on the left."""
    return float(np.log10(lam)) if lam else -5.5


class RegularizationExplorer(Explorer):
    def __init__(self) -> None:
        picture, (plane, weights, losses) = plots.figure(
            "Three linked panels: microchips with the fitted boundary, one bar for each weight, "
            "and training and held-out loss against λ.",
            columns=3,
            width_ratios=[1.25, 1, 1],
        )
        self._draw_plane(plane)
        self._draw_weights(weights)
        self._draw_losses(losses)
        plots.legend(picture, columns=7)
        self.grid_X = lru_cache(1)(lambda degree: polynomial_features(self.shading.points, degree))
        self.sweep = lru_cache(1)(self._sweep)
        self.restart()
        self.pointer = Pointer(plane, "Add or remove a chip.", lambda _, at: self.click(*at[0]))
        super().__init__(
            picture,
            lam=stops("λ", LAMS, 1.0),
            degree=slider("degree", 1, 8, 1, 6),
            rows=slider("rows", 20, 300, 10, 120),
            noise=slider("noise", 0.0, 3.0, 0.25, 1.0),
            adds=choice("a click adds", CLASSES),
            extras=[button("New sample", self.new_sample)],
            overlay=self.pointer,
        )
        self.pointer.place()

    def _draw_plane(self, ax: Axes) -> None:
        ax.set(xlim=(-1.25, 1.25), ylim=(-1.25, 1.25), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        ax.set(xlabel="test 1", ylabel="test 2", title="Click to add or remove a chip")
        self.chips = plots.draw_classes(ax, *draw_microchips(), CLASSES, animated=True)
        self.shading = plots.Shading(ax, animated=True)
        self.shading.boundary.set_label("fitted boundary")
        truth = self.shading.line(microchip_score(self.shading.points))
        (self.truth,) = ax.plot(*truth, ":", color=plots.INK, lw=1.2, animated=True)
        self.truth.set_label("true boundary")

    def _draw_weights(self, ax: Axes) -> None:
        ax.set_yscale("symlog", linthresh=1, linscale=1.5)
        ticks = [-1000, -100, -10, -1, 0, 1, 10, 100, 1000]
        ax.set_yticks(ticks, [f"{tick}".replace("-", "−") for tick in ticks])
        ax.minorticks_off()
        ax.set(xlim=(0, 45), ylim=(-WEIGHT_LIMIT, WEIGHT_LIMIT), title="Weights")
        ax.set(xlabel="j (higher powers to the right)", ylabel="θⱼ (log scale beyond ±1)")
        ax.axhline(0, color=plots.GREY, lw=0.6)
        (self.bars,) = ax.plot(
            [], [], color=plots.GREY, lw=2.2, solid_capstyle="butt", snap=False, animated=True
        )

    def _draw_losses(self, ax: Axes) -> None:
        ticks = [0, 0.001, 0.1, 10, 1000]
        ax.set_xticks([position(lam) for lam in ticks], [f"{lam:g}" for lam in ticks])
        ax.set(xlim=(-6, 3.4), ylim=(0, LOSS_LIMIT), title="Loss, without the penalty")
        ax.set(xlabel="λ (log scale)", ylabel="mean log loss")
        self.curves, self.dots = [], []
        for name, color, dashes in ("training", plots.GREEN, "--"), ("held-out", plots.PURPLE, "-"):
            self.curves += ax.plot([], [], dashes, color=color, label=name, animated=True)
            self.dots += ax.plot([], [], "o", color=color, mec=plots.INK, animated=True)
            self.dots[-1].set_clip_on(False)
        self.cursor = ax.axvline(0, color=plots.GREY, lw=0.8, zorder=1, animated=True)

    def restart(self) -> None:
        self.seed = MICROCHIPS_SEED
        self.added: tuple[tuple[float, float, int], ...] = ()
        self.removed: frozenset[int] = frozenset()

    def new_sample(self) -> None:
        seed = self.seed + 1
        self.restart()
        self.seed = seed
        self.redraw()

    def sample(self) -> tuple[Array, np.ndarray]:
        """The drawn chips that were not removed, then those that were added."""
        table = np.column_stack(draw_microchips(self["rows"], self["noise"], self.seed))
        table = np.vstack([table[self._kept()], *self.added])
        return table[:, :2], table[:, 2].astype(int)

    def _kept(self) -> list[int]:
        return [row for row in range(self["rows"]) if row not in self.removed]

    def click(self, x1: float, x2: float) -> None:
        distances, kept = np.hypot(*(self.sample()[0] - (x1, x2)).T), self._kept()
        if not (distances < REACH).any():
            self.added += ((x1, x2, CLASSES.index(self["adds"])),)
        elif (nearest := int(distances.argmin())) < len(kept):
            self.removed |= {kept[nearest]}
        else:
            self.added = self.added[: nearest - len(kept)] + self.added[nearest - len(kept) + 1 :]
        self.redraw()

    def _sweep(self, degree: int, noise: float, *_sample_key: object) -> Sweep:
        features, y = self.sample()
        return sweep(polynomial_features(features, degree), y, *held_out(degree, noise))

    def frame(self) -> Frame:
        features, y = self.sample()
        plots.move_classes(self.chips, features, y)
        artists: list[Artist] = [*self.chips, self.truth]
        if len(set(y)) < 2:
            return Frame(artists, "A boundary needs chips of both classes. Click to add some.")
        fits = self.sweep(
            self["degree"], self["noise"], self["rows"], self.seed, self.added, self.removed
        )
        for curve, values in zip(self.curves, (fits.training, fits.held_out), strict=True):
            curve.set_data(np.log10(LAMS[1:]), values[1:])
        self.cursor.set_xdata([position(self["lam"])] * 2)
        artists += [*self.curves, self.cursor]
        try:
            theta, training, fresh = self.answer(fits)
        except NoAnswer as reason:
            return Frame(artists, str(reason))

        artists += self.shading.show(self.grid_X(self["degree"]) @ theta)
        # One line with gaps draws all the bars at once.
        heights = np.outer(theta[1:].clip(-WEIGHT_LIMIT, WEIGHT_LIMIT), [0, 1, np.nan])
        self.bars.set_data(np.arange(1, len(theta)).repeat(3), heights.ravel())
        for dot, loss in zip(self.dots, (training, fresh), strict=True):
            dot.set_data([position(self["lam"])], [min(loss, LOSS_LIMIT)])
            dot.set_marker("o" if loss <= LOSS_LIMIT else "^")
        text = (
            f"Loss on the {len(y)} training chips: {training:.3f}. "
            f"Loss on {HELD_OUT_ROWS:,} held-out chips: {fresh:.3f}"
            f"{' (above the top of the panel)' if fresh > LOSS_LIMIT else ''}.\n"
            f"The largest of the {len(theta) - 1} weights has size {abs(theta[1:]).max():,.2f}. "
            f"The intercept θ₀ is {theta[0]:,.2f}."
        )
        return Frame([*artists, self.bars, *self.dots], text)

    def answer(self, fits: Sweep) -> tuple[Array, float, float]:
        """θ at the chosen λ, with its training and held-out loss."""
        index = LAMS.index(self["lam"])
        if np.isnan(fits.training[index]):
            raise NoAnswer(
                "There is no best θ here. A boundary of this degree can separate these chips, so "
                "at λ = 0 the cost keeps falling as the weights grow. Any λ above 0 has an answer."
            )
        return fits.thetas[index], fits.training[index], fits.held_out[index]
