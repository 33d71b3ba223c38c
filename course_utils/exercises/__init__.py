"""Exercises and quizzes: the four functions that the lessons call."""

from .checker import check
from .hinting import hints
from .quizzing import quiz
from .record import progress

__all__ = ["check", "hints", "progress", "quiz"]
