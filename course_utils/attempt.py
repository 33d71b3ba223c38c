"""Run a learner's function and record what it did. The checker and the explorers both use this."""

import contextlib
import copy
import io
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Attempt:
    value: Any
    error: Exception | None
    printed: str
    arguments: tuple[Any, ...]  # the function's own copies, as it left them


def attempt(function: Callable[..., Any], *arguments: Any) -> Attempt:
    """Call `function` on copies of the arguments. An interrupt passes through."""
    copies = copy.deepcopy(arguments)
    value, error, printed = None, None, io.StringIO()
    with contextlib.redirect_stdout(printed), np.errstate(all="ignore"):
        try:
            value = function(*copies)
        except Exception as raised:
            error = raised
    return Attempt(value, error, printed.getvalue(), copies)


def describe_error(function: Callable[..., Any], error: Exception) -> str:
    """The error, with the deepest line of the learner's own cell that led to it."""
    filename = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == filename]
    place = f" at line {own[-1].lineno}, `{own[-1].line}`" if own and own[-1].line else ""
    return f"{type(error).__name__}{place}: {error}"
