"""A lesson as it stands once a learner has done its exercises."""

import re

from course_utils.exercises.hinting import solution_source
from course_utils.exercises.syllabus import EXERCISES


def solved(source: str) -> str:
    """A code cell's source, with the solution in place of the stub if it is an exercise."""
    checked = re.search(r"^check\((\w+)\)", source, re.MULTILINE)
    return f"{solution_source(EXERCISES[checked[1]])}\n{checked[0]}" if checked else source
