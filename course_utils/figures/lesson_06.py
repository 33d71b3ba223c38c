"""Still pictures for 06_regularization."""

import numpy as np

from .. import plots
from ..datasets import Dataset
from ..features import polynomial_features
from ..inputs import Array
from ..model import cost


def fits_by_degree(data: Dataset, thetas: dict[int, Array]) -> plots.Picture:
    picture, axes = plots.figure(
        "The microchips three times: with a straight boundary that misses the pattern, with an "
        "ellipse that follows it, and with a degree-6 boundary that winds round single chips.",
        columns=len(thetas),
        sharey=True,
    )
    for ax, (degree, theta) in zip(axes, thetas.items(), strict=True):
        ax.set(xlim=(-1.25, 1.25), ylim=(-1.25, 1.25), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        ax.set(title=f"degree {degree}: {len(theta)} parameters")
        markers = plots.draw_dataset(ax, data)
        shading = plots.Shading(ax, size=200)
        shading.show(polynomial_features(shading.points, degree) @ theta)
        ax.label_outer()
    plots.legend(picture, [*markers, shading.boundary, *shading.key()])
    return picture


def cost_of_growing(X: Array, y: np.ndarray, lam: float) -> plots.Picture:
    picture, ax = plots.figure(
        "The cost against the weight on separable data. Without a penalty it falls towards zero "
        "for ever; with one it turns upwards, so it has a lowest point.",
        width=560,
        height=280,
    )
    weights = np.linspace(0, 10, 201)
    plain, penalized = ([cost([0, weight], X, y, at) for weight in weights] for at in (0, lam))
    ax.plot(weights, plain, "--", color=plots.GREEN, label="λ = 0")
    ax.plot(weights, penalized, color=plots.PURPLE, label=f"λ = {lam:g}")
    lowest = np.argmin(penalized)
    ax.plot(weights[lowest], penalized[lowest], "o", color=plots.INK, label="minimum")
    ax.set(xlabel="weight θ₁, with θ₀ = 0", ylabel="cost J", xlim=(0, 10), ylim=(-0.02, 0.8))
    plots.legend(picture)
    return picture
