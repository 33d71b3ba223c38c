"""Lesson 3: one example's score, against its log loss and its squared error."""

import numpy as np

from .. import plots
from ..model import logistic
from .controls import choice, slider
from .explorer import Explorer, Frame
from .landscape import LOSSES

LABELS = ("y = 0", "y = 1")
SCORES = np.linspace(-6, 6, 121)


class LossExplorer(Explorer):
    def __init__(self) -> None:
        picture, panels = plots.figure(
            "Two panels: one example's log loss and squared error, drawn against the hypothesis "
            "h and against the score z.",
            columns=2,
            width=760,
            height=290,
        )
        panels[0].set(xlim=(-0.03, 1.03), xlabel="hypothesis h", title="Against the probability")
        panels[1].set(xlim=(-6.3, 6.3), xlabel="score z", title="Against the score")
        self.marks = []  # a curve and a dot for each panel and loss
        for ax in panels:
            ax.set(ylim=(-0.2, 6.3), ylabel="loss")
            for name, color, dashes in zip(
                LOSSES, (plots.GREEN, plots.PURPLE), ("-", "--"), strict=True
            ):
                (curve,) = ax.plot([], [], dashes, color=color, label=name, animated=True)
                (dot,) = ax.plot([], [], "o", color=color, mec=plots.INK, zorder=3, animated=True)
                self.marks.append((curve, dot))
        plots.legend(picture, [curve for curve, _ in self.marks[:2]])
        super().__init__(
            picture,
            z=slider("score z", -6.0, 6.0, 0.1, 2.0),
            label=choice("label", LABELS, "y = 1"),
        )

    def frame(self) -> Frame:
        y = np.array(LABELS.index(self["label"]), float)
        here = abs(SCORES - self["z"]).argmin()
        h, losses = logistic(SCORES), [loss(SCORES, y) for loss in LOSSES.values()]
        drawn = [(across, up) for across in (h, SCORES) for up in losses]
        for (curve, dot), (across, up) in zip(self.marks, drawn, strict=True):
            curve.set_data(across, up)
            dot.set_data([across[here]], [up[here]])
        text = (
            f"h = {h[here]:.3f}, so the model gives the true label, {y:.0f}, a probability of "
            f"{h[here] if y else 1 - h[here]:.3f}.\n"
            f"Log loss: {losses[0][here]:.3f}. Squared error: {losses[1][here]:.3f}."
        )
        return Frame([artist for pair in self.marks for artist in pair], text)
