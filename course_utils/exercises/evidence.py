"""Show a failing input, with the expected and the actual result."""

import inspect
import textwrap
from typing import Any

import numpy as np

from .exercise import Trial


def evidence(trial: Trial) -> str:
    rows = [(name, _show(value)) for name, value in trial.given.items()]
    if trial.outcome.error is None:
        yours = trial.outcome.value if trial.got is None else trial.got
        rows += [("expected", _show(trial.expected)), ("yours", _show(yours))]
    after = dict(zip(trial.given, trial.outcome.arguments, strict=True))
    rows += [(f"{name} afterwards", _show(after[name])) for name in trial.changed]
    if printed := trial.outcome.printed.strip():
        rows.append(("you printed", textwrap.shorten(printed[:1000], 200, placeholder=" …")))
    width = max(len(name) for name, _ in rows) + 2
    return "\n".join(
        f"{name:<{width}}" + text.replace("\n", "\n" + " " * width) for name, text in rows
    )


def _show(value: Any) -> str:
    if isinstance(value, np.ndarray):
        digits = {"float_kind": "{:.7g}".format}
        text = np.array2string(
            value,
            80,
            separator=", ",
            threshold=40,
            edgeitems=3,
            formatter=digits,  # type: ignore[arg-type]
        )
        return f"{text}   shape {value.shape}" if value.ndim else text
    if inspect.isfunction(value) and value.__module__.startswith(__package__):
        return str(value.__doc__)  # the formula of a case's f
    if value is None or isinstance(value, int | float | str) or _is_number_list(value):
        return f"{value!r:.200}"
    return f"an object of type {type(value).__name__}"  # its repr might hold an address


def _is_number_list(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, int | float) for item in value)
