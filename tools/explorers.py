"""Find every explorer."""

import importlib
import inspect
import pkgutil
from typing import Any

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
