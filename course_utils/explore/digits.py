"""Lesson 7: the ten digit classifiers' weights, and their confusions, under λ."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from .. import plots
from ..figures.lesson_07 import add_pixels
from ..handwriting.models import split_digits
from ..one_vs_all import fit_one_vs_all
from .controls import log_scale, stops
from .explorer import Frame
from .flipbook import Flipbook

LAMS = log_scale(0.001, 1000, digits=(1, 3))


@cache
def numeral(count: int) -> Path:
    """A number's outline about (0, 0), upside down like the matrix. Far quicker than text."""
    outline = TextPath((0, 0), str(count), size=0.52)
    points = np.asarray(outline.vertices) * [1, -1]
    return Path(points - [points[:, 0].max() / 2, -0.19], outline.codes)


class DigitsExplorer(Flipbook):
    def __init__(self) -> None:
        picture, whole = plots.figure(
            "The weights of the ten digit classifiers as images of 8 by 8 pixels, beside a table "
            "that counts the validation scans by their true and their predicted digit.",
            height=330,
        )
        whole.remove()
        places = picture.add_gridspec(2, 6, width_ratios=[1] * 5 + [2.9])
        self.weights = []
        for digit in range(10):
            ax = picture.add_subplot(places[divmod(digit, 5)], title=f"{digit} or not")
            self.weights.append(add_pixels(ax, cmap=plots.DIVERGING, vmin=-1, animated=True))
        self._draw_matrix(picture.add_subplot(places[:, 5]))
        key = {"weight above 0: ink counts for": plots.ORANGE, "below 0: against": plots.BLUE}
        key["mistakes"] = plots.PURPLE
        plots.legend(picture, [Patch(color=color, label=label) for label, color in key.items()])
        self.training, self.validation, _ = split_digits()
        self.model = cache(lambda lam: fit_one_vs_all(*self.training, lam))
        super().__init__(picture, lam=stops("λ", LAMS, 1.0))
        self.draw_ahead("lam", LAMS)

    def _draw_matrix(self, ax: Axes) -> None:
        ax.pcolormesh(range(10), range(10), np.eye(10), cmap="Greys", vmax=5, ec="0.9", lw=0.3)
        shades = LinearSegmentedColormap.from_list("mistakes", ["white", plots.PURPLE])
        self.mistakes = ax.pcolormesh(
            range(10), range(10), np.eye(10), cmap=shades, vmax=3, animated=True
        )
        self.counts = PathCollection([], color=plots.INK, lw=0, zorder=2, animated=True)
        ax.add_collection(self.counts, autolim=False)
        ax.set(xticks=range(10), yticks=range(10), ylim=(9.5, -0.5), title="Validation scans")
        ax.set(xlabel="predicted digit", ylabel="true digit")

    def confusions(self) -> np.ndarray:
        """Entry [a, b] counts the validation scans of digit a that were read as b."""
        X, labels = self.validation
        predicted = self.model(self["lam"]).predict(X)
        return np.bincount(10 * labels + predicted, minlength=100).reshape(10, 10)

    def frame(self) -> Frame:
        model, table = self.model(self["lam"]), self.confusions()
        largest = abs(model.thetas[:, 1:]).max()
        for image, theta in zip(self.weights, model.thetas, strict=True):
            image.set_array(theta[1:].reshape(8, 8) / largest)
        wrong = table - np.diag(table.diagonal())
        self.mistakes.set_array(np.ma.masked_equal(np.sqrt(wrong), 0))
        outlines = [(numeral(table[a, b]), (b, a)) for a, b in np.argwhere(table)]
        self.counts.set_paths(
            [Path(np.add(path.vertices, at), path.codes) for path, at in outlines]
        )
        X, labels = self.training
        text = (
            f"Misread: {(model.predict(X) != labels).sum()} of the {len(X):,} training scans, "
            f"and {wrong.sum()} of the {table.sum()} validation scans.\n"
            f"The colours are rescaled at each λ: the deepest is a weight of size {largest:.2f}."
        )
        return Frame([*self.weights, self.mistakes, self.counts], text)
