"""Let a learner's own function drive an explorer."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..attempt import attempt, describe_error
from ..inputs import Array, as_numbers
from .explorer import NoAnswer


def run(function: Callable[..., Any], shape: tuple[int, ...], *arguments: Any) -> Array:
    """The function's result, as finite floats of this shape; otherwise NoAnswer says why not."""
    name = f"Your {getattr(function, '__name__', 'function')}"
    advice = "Mend it, run its cell, then run this cell again."
    result = attempt(function, *arguments)
    if isinstance(result.error, NotImplementedError):
        raise NoAnswer(f"{name} is not written yet. Write it, run its cell, then this one again.")
    if result.error is not None:
        raise NoAnswer(f"{name} raised {describe_error(function, result.error)}\n{advice}")
    try:
        value = as_numbers(result.value, name)
    except ValueError:
        raise NoAnswer(f"{name} returned {result.value!r:.60}, not numbers. {advice}") from None
    if value.shape != shape:
        wanted = f"shape {shape}" if shape else "a single number"
        raise NoAnswer(f"{name} returned shape {value.shape} where {wanted} is needed. {advice}")
    if not np.isfinite(value).all():
        raise NotFinite(f"{name} returned NaN or infinity, so there is nothing to draw.")
    return value


class NotFinite(NoAnswer):
    """A right formula can give this too: the textbook cost does, at large scores."""
