"""Lesson 7: the still pictures, and the pieces that they share with its explorers."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh

from .. import plots
from ..datasets import Dataset
from ..inputs import Array


def add_pixels(ax: Axes, **style: Any) -> QuadMesh:
    """An 8 × 8 image, white for 0 and black for 1. Give it values by set_array, shape (8, 8)."""
    style = {"cmap": "Greys", "vmin": 0, "vmax": 1, **style}
    ax.set(xlim=(-0.1, 8.1), ylim=(8.1, -0.1), xticks=[], yticks=[], aspect="equal")
    ax.spines[:].set(visible=True, color=plots.GREY)
    return ax.pcolormesh(np.zeros((8, 8)), **style)


def penguins_picture(data: Dataset) -> plots.Picture:
    picture, ax = plots.figure(
        "Penguins by bill length and bill depth. Adelie have short, deep bills, Chinstrap long, "
        "deep ones, and Gentoo long, shallow ones; the three groups overlap a little.",
        width=600,
    )
    plots.draw_dataset(ax, data)
    plots.legend(picture)
    return picture


def digits_picture(X: Array, titles: list[str], description: str) -> plots.Picture:
    """One small image for each row of a design matrix, in rows of up to 14."""
    rows = 1 + (len(X) - 1) // 14
    picture, axes = plots.figure(description, -(-len(X) // rows), rows, height=105 * rows)
    for ax in np.ravel(axes)[len(X) :]:
        ax.set_axis_off()
    for ax, x, title in zip(np.ravel(axes), X, titles, strict=False):
        add_pixels(ax).set_array(x[1:].reshape(8, 8))
        ax.set_title(title)
    return picture


def one_of_each(X: Array, labels: np.ndarray) -> plots.Picture:
    digits, first = np.unique(labels, return_index=True)
    description = "One scan of each digit from 0 to 9, as coarse grey images of 8 by 8 pixels."
    return digits_picture(X[first], [str(digit) for digit in digits], description)


def misread(X: Array, labels: np.ndarray, predicted: np.ndarray) -> plots.Picture:
    wrong = np.flatnonzero(predicted != labels)
    description = "The scans that the model misread, each under its true and its predicted digit."
    return digits_picture(X[wrong], [f"{labels[i]} → {predicted[i]}" for i in wrong], description)
