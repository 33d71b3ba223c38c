"""Explain shapes that are wrong: in a result, or in an operation that raised an error."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from ..attempt import failing_line
from .exercise import Trial
from .verdict import Finding


def shapes_clash(text: str, trial: Trial) -> Finding | None:
    product = re.search(r"size (\d+) is different from (\d+)|aligned: (\d+) .* != (\d+)", text)
    if product:
        sizes = {int(size) for size in product.groups() if size}
    elif "broadcast" in text:
        sizes = {int(size) for size in re.findall(r"(\d+),?\)", text)}  # the last axes must agree
    elif match := re.search(r"theta has shape \((\d+),\), but X has shape \(\d+, (\d+)", text):
        sizes = {int(size) for size in match.groups()}
    else:
        return None

    X = trial.given.get("X", np.empty((0, 0)))
    m, columns = X.shape
    if sizes in ({columns, columns - 1}, {columns, columns + 1}) and m not in sizes:
        return Finding(
            "one_column_off",
            "Two sizes that must agree differ by one. θ has exactly one number for each column of "
            "`X`, whose column of ones is already in place. If you slice θ₀ off one array, the "
            "array that it meets must be sliced too.",
        )
    if product:
        return Finding(
            "product_shapes",
            "The two sides of a matrix product do not fit. In `A @ B` the last size of A must "
            "equal the first size of B, and that is the size which is summed away. Decide what "
            "you are summing over, then see which side goes first and whether one needs `.T`.",
        )
    if "broadcast" not in text:
        return Finding(
            "theta_length",
            "θ has the wrong length. It needs one number for each column of `X`, not for each row.",
        )
    if f"({m},{columns})" in text or f"({columns},{m})" in text:
        return Finding(
            "elementwise_on_table",
            "A table the size of `X` meets an array that it cannot be lined up with. `*` works "
            "element by element, matching the last axes, and adds nothing up. Where you want a "
            "sum of products, here or on an earlier line, that is `@`.",
        )
    return Finding(
        "shapes_do_not_line_up",
        "Two arrays are combined element by element, but their last sizes differ. Check whether "
        "each has one number for each row or for each column, and the `axis` of any sum or mean "
        "that made it: `axis=0` leaves one for each column.",
    )


def shapes_on_line(function: Callable[..., Any], error: Exception) -> str:
    """The shapes of the arrays that the failing line mentions."""
    if not (found := failing_line(function, error)):
        return ""
    frame, _, line = found
    values = {name: frame.f_locals.get(name) for name in re.findall(r"\w+", line)}
    shapes = [f"{name} is {a.shape}" for name, a in values.items() if isinstance(a, np.ndarray)]
    return f"Shapes on that line: {', '.join(shapes)}." if shapes else ""


def wrong_shape(trials: list[Trial]) -> Finding | None:
    trial = next((t for t in trials if t.got.shape != t.expected.shape), None)
    if trial is None:
        return None
    got, wanted = trial.got.shape, trial.expected.shape
    found = f"The result is {_shape_words(got)}, where {_shape_words(wanted)} is wanted."
    if has_spare_axis(trial):
        return Finding(
            "spare_axis",
            f"{found} An axis of length 1 looks harmless, but a column that later meets a flat "
            "vector silently becomes a whole table. Leave out any reshape or extra brackets.",
        )
    if all(t.got.ndim == 2 and t.expected.ndim < 2 and min(t.got.shape) > 1 for t in trials):
        return Finding(
            "table_for_vector",
            f"{found} Two common causes are a column, of shape (k, 1), that meets a flat vector, "
            "and `*` where `@` should add the products up. Print the shape at each step.",
        )
    return Finding("shape", f"{found} Check what each sum, product or loop runs over.")


def has_spare_axis(trial: Trial) -> bool:
    return (
        trial.got.ndim > trial.expected.ndim and trial.got.squeeze().shape == trial.expected.shape
    )


def _shape_words(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"
