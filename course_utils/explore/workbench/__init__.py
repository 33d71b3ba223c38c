"""Lesson 9's widgets, from a file to saved predictions. The logic is in `own_data`."""

from .steps import Workbench

__all__ = ["Workbench"]
