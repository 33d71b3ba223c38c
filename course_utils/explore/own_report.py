"""Lesson 9: λ against the cross-validation loss, the weights and the boundary."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from .. import plots
from ..locations import DATA
from ..own_data import prepare, train
from ..own_data.training import LAMS, Training
from ..tables import read_table
from .controls import stops
from .explorer import Explorer, Frame
from .own_plane import Palette, Plane, label

MOST_WEIGHTS = 12


class ReportExplorer(Explorer):
    """Every λ was fitted in training, so the slider only looks results up. No test row is shown."""

    def __init__(self, training: Training | None = None) -> None:
        self.training = training or train(prepare(read_table(DATA / "penguins.csv"), "species"))
        self.palette = Palette(self.training.problem)
        flat = len(self.training.problem.features) == 2
        picture, axes = plots.figure(
            "Cross-validation loss against λ, and the largest weights by column name"
            + (", and the training rows with the decision boundary." if flat else "."),
            columns=2 + flat,
            height=340,
            width_ratios=[1, 0.8, 1.5] if flat else None,
        )
        self._draw_losses(axes[0])
        self._draw_weights(axes[1], 16 if flat else 30)
        self.plane = Plane(axes[2], self.training, self.palette) if flat else None
        self.palette.add_legend(picture)
        super().__init__(picture, lam=stops("λ", LAMS, self.training.best_lam))

    def _draw_losses(self, ax: Axes) -> None:
        losses, best = self.training.fold_losses, self.training.report()
        ax.plot(np.log10(LAMS), losses.T, color=plots.GREY, lw=0.6, alpha=0.6)
        ax.plot(np.log10(LAMS), losses.mean(axis=0), color=plots.INK)
        ax.plot(np.log10(best.lam), best.cv_loss, "*", color=plots.INK, ms=12, clip_on=False)
        ax.set_xticks([-3, -1, 1, 3], ["0.001", "0.1", "10", "1000"])
        ax.set(xlabel="λ (log scale)", ylabel="log loss on validation rows")
        ax.set(title="Folds (thin) and their mean", ylim=(0, 1.1 * losses.mean(axis=0).max()))
        self.cursor = ax.axvline(0, color=plots.PURPLE, lw=1.2, animated=True)

    def _draw_weights(self, ax: Axes, letters: int) -> None:
        names = self.training.report().weight_names
        self.rows = self.training.report().weight_order[:MOST_WEIGHTS]
        reach = max(
            np.abs(self.training.report(lam).model[-1].coef_[:, self.rows]).max() for lam in LAMS
        )
        if reach > 4:  # so that the weights at small λ do not dwarf all the others
            ax.set_xscale("symlog", linthresh=1)
            ticks = [
                tick for tick in (-100, -10, -1, 0, 1, 10, 100) if reach < 100 or abs(tick) != 10
            ]
            ax.set_xticks(ticks, [f"{tick}".replace("-", "−") for tick in ticks])
            ax.minorticks_off()
        reach = 1.5 * reach if reach > 4 else 1.1 * reach + 0.01
        ax.set_yticks(range(len(self.rows)), [label(names[row], letters) for row in self.rows])
        ax.set(xlim=(-reach, reach), ylim=(len(self.rows) - 0.5, -0.5))
        ax.set_xlabel("weight" if ax.get_xscale() == "linear" else "weight (log beyond ±1)")
        whole = len(names) <= MOST_WEIGHTS
        ax.set_title("Weights" if whole else f"Largest {MOST_WEIGHTS} of {len(names):,}")
        ax.grid(axis="y", color="#eeeeee")
        ax.axvline(0, color=plots.GREY, lw=0.6)
        self.dots = [ax.plot([], [], animated=True, **style)[0] for style in self.palette.styles]

    def frame(self) -> Frame:
        report, best = self.training.report(self["lam"]), self.training.report()
        self.cursor.set_xdata([np.log10(report.lam)] * 2)
        weights = report.model[-1].coef_[:, self.rows]
        groups = self.palette.group[
            -len(weights) :
        ]  # two classes have one classifier, the second's
        for group, dots in enumerate(self.dots):
            values = weights[groups == group]
            dots.set_data(values.ravel(), np.tile(np.arange(len(self.rows)), len(values)))
        artists: list[Artist] = [self.cursor, *self.dots]
        if self.plane is not None:
            artists += self.plane.show(report)

        text = f"Cross-validation loss at λ = {report.lam:g}: {report.cv_loss:.4f}. "
        if report is best:
            text += "That is the lowest (★), so this λ was chosen."
        else:
            text += f"The lowest (★) is {best.cv_loss:.4f}, at λ = {best.lam:g}."
        if best.lam == LAMS[-1]:
            text += "\nThe strongest penalty wins, a sign that the features say little."
        elif best.lam == LAMS[0]:
            text += "\nThe weakest penalty wins: the folds show no sign of overfitting."
        return Frame(artists, text)
