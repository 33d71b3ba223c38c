"""Find every explorer, and the values that its controls can take."""

import importlib
import inspect
import pkgutil
from typing import Any

import ipywidgets as widgets
import numpy as np

import course_utils.explore
from course_utils.explore.explorer import Explorer


def all_explorers() -> list[Any]:
    """The Explorer classes that can be made with no arguments."""
    found = []
    for entry in pkgutil.iter_modules(course_utils.explore.__path__, "course_utils.explore."):
        for _, kind in inspect.getmembers(importlib.import_module(entry.name), inspect.isclass):
            if issubclass(kind, Explorer) and kind.__module__ == entry.name:
                parameters = inspect.signature(kind).parameters.values()
                if all(parameter.default is not parameter.empty for parameter in parameters):
                    found.append(kind)
    return found


def values_of(control: widgets.ValueWidget) -> list[Any]:
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if hasattr(control, "options"):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    count = round((control.max - control.min) / control.step) + 1
    return (control.min + control.step * np.arange(count)).round(10).tolist()
