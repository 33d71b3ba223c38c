"""Lesson 1: one far-off student, against a straight line and a sigmoid fitted to the labels."""

import numpy as np
from matplotlib.artist import Artist

from .. import plots
from ..features import add_intercept
from ..figures.lesson_01 import draw_students, students
from ..inputs import Array
from ..model import logistic
from ..solver import fit
from .controls import choice, slider
from .explorer import Explorer, Frame
from .pointer import Pointer

MOST_HOURS = 50
HOURS = np.linspace(0, MOST_HOURS + 2, 261)


class OutlierExplorer(Explorer):
    def __init__(self) -> None:
        picture, ax = plots.figure(
            "Passes and failures against hours of revision, with one extra student who can be "
            "moved, a fitted straight line, a fitted S-shaped curve, and where each crosses 0.5.",
            height=300,
        )
        self.students = students()
        draw_students(ax)
        ax.set(xlim=(0, HOURS[-1]), ylim=(-0.4, 1.5), yticks=[0, 0.5, 1])
        ax.set(ylabel="label y, and each fit's output", title="Drag here, or use the slider")
        ax.axhline(0.5, color=plots.GREY, lw=0.6, ls=":")
        (self.extra,) = ax.plot([], [], "o", ms=10, mec=plots.INK, animated=True)
        self.extra.set(zorder=4, clip_on=False)
        self.curves, self.cuts = [], []
        fits = ("straight line", plots.GREEN, "--"), ("logistic regression", plots.PURPLE, "-")
        for name, color, dashes in fits:
            self.curves += ax.plot([], [], dashes, color=color, label=name, animated=True)
            self.cuts += ax.plot([], [], ":", color=color, lw=1.4, animated=True)
        plots.legend(picture)
        self.pointer = Pointer(
            ax, "Move the extra student.", lambda _, points: self.move(points[-1, 0]), drag=True
        )
        super().__init__(
            picture,
            hours=slider("extra's hours", 0, MOST_HOURS, 1, 9),
            result=choice("extra student", self.students.class_names, "passed"),
            overlay=self.pointer,
        )
        self.pointer.place()

    def move(self, hours: float) -> None:
        self.controls["hours"].value = round(hours)  # the slider keeps it in range

    def fits(self) -> tuple[Array, Array]:
        """θ of the least-squares line and of logistic regression, on all 21 students."""
        X = add_intercept(np.vstack([self.students.features, [self["hours"]]]))
        y = np.append(self.students.y, self["result"] == "passed")
        return np.linalg.lstsq(X, y, rcond=None)[0], fit(X, y).theta

    def frame(self) -> Frame:
        label = int(self["result"] == "passed")
        self.extra.set_data([self["hours"]], [label])
        self.extra.set(marker=plots.CLASS_MARKERS[label], mfc=plots.CLASS_COLORS[label])
        line, theta = self.fits()
        self.curves[0].set_data(HOURS, line[0] + line[1] * HOURS)
        self.curves[1].set_data(HOURS, logistic(theta[0] + theta[1] * HOURS))

        artists: list[Artist] = [*self.curves, self.extra]
        sentences = []
        # Each fit says "pass" where offset + slope · hours ≥ 0.
        rules = line - [0.5, 0], theta
        for curve, cut, (offset, slope) in zip(self.curves, self.cuts, rules, strict=True):
            passes = offset + slope * HOURS >= 0
            crossing = "does not cross 0.5 in this picture"
            if passes.any() and not passes.all():
                cut.set_data([-offset / slope] * 2, [-0.4, 0.5])
                artists.append(cut)
                crossing = f"crosses 0.5 at {-offset / slope:.1f} hours"
            wrong = np.sum((offset + slope * self.students.features[:, 0] >= 0) != self.students.y)
            name = str(curve.get_label()).capitalize()
            sentences.append(f"{name}: {crossing}, and gets {wrong} of the original 20 wrong.")
        return Frame(artists, "\n".join(sentences))
