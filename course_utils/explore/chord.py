"""Lesson 3: the chord test of convexity, on squared error and on log loss."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from .. import plots
from .controls import slider
from .explorer import Explorer, Frame
from .landscape import LOSSES, TENS, mean_loss

WEIGHTS = np.linspace(-6, 8, 281)  # twice as fine as the sliders, so every chord has a middle


class ChordPanel:
    """The cost along θ₁, with θ₀ held at 0, and a chord between two of its points."""

    def __init__(self, ax: Axes, name: str) -> None:
        self.name = name
        self.costs = mean_loss(LOSSES[name], np.outer(WEIGHTS, [0, 1]), TENS.design())
        ax.plot(WEIGHTS, self.costs, color=plots.GREEN, label="cost")
        ax.set(xlabel="weight θ₁ (with θ₀ = 0)", ylabel=f"mean {name}", title=name.capitalize())
        ax.set_ylim(bottom=0)
        (self.chord,) = ax.plot([], [], "o-", color=plots.INK, lw=1.2, label="chord", animated=True)
        self.bulge = Polygon([(0, 0)], color=plots.PURPLE, lw=0, alpha=0.6, animated=True)
        self.bulge.set_label("cost above the chord")
        ax.add_artist(self.bulge)

    def show(self, first: int, last: int) -> tuple[list[Artist], str]:
        """Join two of WEIGHTS, given by their positions."""
        weights, costs = WEIGHTS[first : last + 1], self.costs[first : last + 1]
        chord = np.linspace(costs[0], costs[-1], len(costs))
        self.chord.set_data(weights[[0, -1]], chord[[0, -1]])
        outline = np.append(np.maximum(costs, chord), chord[::-1])
        self.bulge.set_xy(np.column_stack([np.append(weights, weights[::-1]), outline]))
        excess = (costs - chord).max()
        finding = (
            f"It rises above this chord, by up to {excess:.2g}. So it is not convex."
            if excess > 1e-12
            else "It is nowhere above this chord."
        )
        ends = f"{self.name.capitalize()} goes from {costs[0]:.3f} to {costs[-1]:.3f}."
        return [self.bulge, self.chord], f"{ends} {finding}"


class ChordExplorer(Explorer):
    def __init__(self) -> None:
        picture, (left, right) = plots.figure(
            "Two panels: mean squared error and mean log loss against the weight, each with a "
            "straight chord between two of its points. Cost above the chord is shaded.",
            columns=2,
            width=760,
            height=290,
        )
        self.panels = ChordPanel(left, "squared error"), ChordPanel(right, "log loss")
        plots.legend(picture, left.get_legend_handles_labels()[0])
        super().__init__(
            picture,
            one_end=slider("one end", -6.0, 8.0, 0.1, -5.0),
            other_end=slider("other end", -6.0, 8.0, 0.1, 1.0),
        )

    def frame(self) -> Frame:
        first, last = sorted(int(abs(WEIGHTS - self[end]).argmin()) for end in self.controls)
        artists, lines = zip(*(panel.show(first, last) for panel in self.panels), strict=True)
        text = "\n".join(lines) if first < last else "A chord needs two ends. Move them apart."
        return Frame([*artists[0], *artists[1]], text)
