"""Lesson 6: λ, the degree and the sample, against the boundary, the weights and the losses."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from .. import model, plots
from ..features import polynomial_features
from ..inputs import Array
from ..solver import NoMinimumError
from ..synthetic import draw_microchips, microchip_score
from .ahead import compute_ahead
from .chips import CURVE_LAMS, HELD_OUT_ROWS, Sample, Sweep, fit_ahead
from .controls import button, choice, log_scale, slider, stops, values_of
from .explorer import Frame, NoAnswer
from .flipbook import Flipbook
from .learner_fit import fit_with
from .phrases import number
from .pointer import Pointer

LAMS = [0.0, *log_scale(CURVE_LAMS[0], CURVE_LAMS[-1])]
CLASSES = ("rejected", "accepted")
LOSS_LIMIT, WEIGHT_LIMIT = 1.0, 1e4
SEPARABLE = (
    "There is no best θ here. A boundary of this degree can separate these chips, so at λ = 0 "
    "the cost keeps falling as the weights grow. Any λ above 0 has an answer."
)


def position(lam: float) -> float:
    """Where λ lies on the loss panel: a log scale, with 0 set apart on the left."""
    return float(np.log10(lam)) if lam else -5.5


class RegularizationExplorer(Flipbook):
    """Give it your own regularized `cost` and `gradient` to see the fit that they lead to."""

    def __init__(
        self, cost: Callable[..., Any] = model.cost, gradient: Callable[..., Any] = model.gradient
    ) -> None:
        self.cost, self.gradient = cost, gradient
        self.learners_own = (cost, gradient) != (model.cost, model.gradient)
        picture, (plane, weights, losses) = plots.figure(
            "Three linked panels: microchips with the fitted boundary, one bar for each weight, "
            "and training and held-out loss against λ.",
            columns=3,
            height=335,
            width_ratios=[1.3, 1, 1],
        )
        self._draw_plane(plane)
        self._draw_weights(weights)
        self._draw_losses(losses)
        plots.legend(picture, columns=7)
        self.grid_X = lru_cache(1)(lambda degree: polynomial_features(self.shading.points, degree))
        self.sweep = lru_cache(1)(self._show_sample)
        self.fit_around = lru_cache(1)(self._fit_around)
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
        if not self.learners_own:  # a learner's code should run only when the learner acts
            self.draw_ahead("lam", LAMS)

    def _draw_plane(self, ax: Axes) -> None:
        ax.set(xlim=(-1.25, 1.25), ylim=(-1.25, 1.25), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        ax.set(xlabel="test 1", ylabel="test 2", title="Click to add or remove a chip")
        self.chips = plots.draw_classes(ax, *draw_microchips(), CLASSES, animated=True)
        self.shading = plots.Shading(ax, size=72, animated=True)
        self.shading.boundary.set_label("your boundary" if self.learners_own else "fitted boundary")
        truth = self.shading.contours(microchip_score(self.shading.points)).line()
        label = "the correct fit" if self.learners_own else "true boundary"
        (self.dotted,) = ax.plot(*truth, ":", color=plots.INK, lw=1.2, label=label, animated=True)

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
        self.edits = Sample()

    @property
    def sample(self) -> Sample:
        return replace(self.edits, rows=self["rows"], noise=self["noise"])

    def new_sample(self) -> None:
        self.edits = Sample(seed=self.edits.seed + 1)
        self.redraw()

    def click(self, x1: float, x2: float) -> None:
        self.edits = self.sample.clicked((x1, x2, CLASSES.index(self["adds"])))
        self.redraw()

    def work_ahead(self) -> None:
        super().work_ahead()
        self.fit_around(self.sample, self["degree"])

    def _fit_around(self, sample: Sample, degree: int) -> None:
        """Queue the fits for every stop of each slider other than λ."""
        settings = [(sample, stop) for stop in values_of(self.controls["degree"])]
        for name in "rows", "noise":
            samples = (replace(sample, **{name: stop}) for stop in values_of(self.controls[name]))
            settings += [(other, degree) for other in samples]
        compute_ahead(fit_ahead, settings)

    def _show_sample(self, sample: Sample, degree: int) -> Sweep | None:
        """Move the chips and the loss curves, which do not depend on λ."""
        features, y = sample.chips
        plots.move_classes(self.chips, features, y)
        if len(set(y)) < 2:
            return None
        sweep = Sweep(sample, degree)
        for curve, losses in zip(self.curves, sweep.curves, strict=True):
            curve.set_data(np.log10(CURVE_LAMS), losses)
        return sweep

    def frame(self) -> Frame:
        sweep = self.sweep(self.sample, self["degree"])
        if sweep is None:
            return Frame(self.chips, "A boundary needs chips of both classes. Click to add some.")
        self.cursor.set_xdata([position(self["lam"])] * 2)
        artists: list[Artist] = [*self.chips, *self.curves, self.cursor]

        grid_X, verdict, learner_is_right = self.grid_X(self["degree"]), "", False
        try:
            theta = right = sweep.theta_at(self["lam"])
            if self.learners_own:
                theta, verdict, learner_is_right = fit_with(
                    self.cost, self.gradient, sweep.X, sweep.y, self["lam"], right
                )
        except NoMinimumError:
            return Frame(artists, SEPARABLE)
        except NoAnswer as reason:
            return Frame(artists, str(reason))
        artists += [*self.shading.show(grid_X @ theta), self.bars, *self.dots]
        if not learner_is_right:  # or the dotted line would lie under the learner's boundary
            if self.learners_own:
                self.dotted.set_data(self.shading.contours(grid_X @ right).line())
            artists.append(self.dotted)
        return Frame(artists, self._show_fit(theta, sweep) + verdict)

    def _show_fit(self, theta: Array, sweep: Sweep) -> str:
        """Move the bars and the dots, and give their numbers in words."""
        # One line with gaps draws all the bars at once.
        heights = np.outer(theta[1:].clip(-WEIGHT_LIMIT, WEIGHT_LIMIT), [0, 1, np.nan])
        self.bars.set_data(np.arange(1, len(theta)).repeat(3), heights.ravel())
        training, held_out = map(float, sweep.losses(theta))
        for dot, loss in zip(self.dots, (training, held_out), strict=True):
            dot.set_data([position(self["lam"])], [min(loss, LOSS_LIMIT)])
            dot.set_marker("o" if loss <= LOSS_LIMIT else "^")
        return (
            f"Loss on the {len(sweep.y)} training chips: {training:.3f}. "
            f"Loss on {HELD_OUT_ROWS:,} held-out chips: {held_out:,.3f}"
            f"{' (above the top of the panel)' if held_out > LOSS_LIMIT else ''}.\n"
            f"The largest of the {len(theta) - 1} weights has size {abs(theta[1:]).max():,.2f}. "
            f"The intercept θ₀ is {number(theta[0])}.\n"
        )
