"""Lesson 1: twenty made-up students, and the still pictures."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .. import plots
from ..datasets import Dataset
from ..model import logistic

HOURS_LABEL = "hours of revision, x₁"


def students() -> Dataset:
    """20 made-up students: hours of revision, and y = 1 for a pass."""
    hours = np.arange(1, 21) / 2
    passed = np.isin(hours, [5, 6.5, 7, 8, 8.5, 9, 9.5, 10])
    return Dataset(hours[:, None], passed.astype(int), (HOURS_LABEL,), ("failed", "passed"))


def draw_students(ax: Axes) -> list[Line2D]:
    """Each student at the height of their label."""
    data = students()
    ax.set_xlabel(HOURS_LABEL)
    return plots.draw_classes(
        ax, np.column_stack([data.features, data.y]), data.y, data.class_names
    )


def students_picture() -> plots.Picture:
    picture, ax = plots.figure(
        "Twenty students by hours of revision: those with few hours failed, those with many "
        "passed, and the two groups overlap from 5 to 7.5 hours.",
        width=560,
        height=190,
    )
    draw_students(ax)
    ax.set(xlim=(0, 10.5), ylim=(-0.3, 1.3), yticks=[0, 1], ylabel="label y")
    plots.legend(picture)
    return picture


def sigmoid_picture() -> plots.Picture:
    picture, ax = plots.figure(
        "The sigmoid: an S-shaped curve that rises from near 0, through 0.5 at z = 0, towards 1.",
        width=560,
        height=260,
    )
    z = np.linspace(-7, 7, 200)
    for level in 0, 0.5, 1:
        ax.axhline(level, color=plots.GREY, lw=0.6, ls=":")
    ax.plot(z, logistic(z), color=plots.INK)
    for mark in -4, -2, 0, 2, 4:
        height = float(logistic(np.array(mark, float)))
        ax.plot(mark, height, "o", color=plots.INK)
        offset = (-30, 5) if mark <= 0 else (5, -12)
        ax.annotate(f"{height:.3f}", (mark, height), offset, textcoords="offset points")
    ax.set(xlim=(-7, 7), xlabel="score z", ylabel="g(z)", yticks=[0, 0.5, 1])
    return picture
