"""Run a learner's function and record what it did. The checker and the explorers both use this."""

import contextlib
import copy
import inspect
import io
import linecache
import re
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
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
    with (
        contextlib.redirect_stdout(printed),
        np.errstate(all="ignore"),
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            value = function(*copies)
        except Exception as raised:
            error = raised
    return Attempt(value, error, printed.getvalue(), copies)


def namespace(function: Callable[..., Any]) -> dict[str, Any]:
    """The variables of the notebook in which the function was written."""
    return getattr(inspect.unwrap(function), "__globals__", {})


def failing_line(
    function: Callable[..., Any], error: Exception
) -> tuple[FrameType, int, str] | None:
    """The deepest line of the learner's own code that led to the error: frame, number and text."""
    notebook = namespace(function)
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is notebook:
            return frame, number, linecache.getline(frame.f_code.co_filename, number).strip()
    return None


def describe_error(function: Callable[..., Any], error: Exception) -> str:
    """The error, with the learner's own line."""
    place = ""
    if found := failing_line(function, error):
        frame, number, line = found
        owner = frame.f_code.co_qualname
        elsewhere = owner.isidentifier() and owner != getattr(function, "__name__", owner)
        place = f" at line {number}" + (f" of {owner}'s cell" if elsewhere else "")
        place += f", `{line}`" if line else ""
    reason = re.sub(r" at 0x[0-9a-fA-F]+", "", f"{error!s:.600}")  # an address differs each run
    return f"{type(error).__name__}{place}: {reason}".removesuffix(": ")
