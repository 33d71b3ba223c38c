import os
from functools import partial
from pathlib import Path

import pytest

from course_utils.newton import route


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's files, which may not ship with the course."""
    folder = os.environ.get("COURSE_REFERENCE_DATA")
    if not folder:
        pytest.skip("COURSE_REFERENCE_DATA is not set")
    return Path(folder)


@pytest.fixture
def arrivals(monkeypatch):
    """Whether each of the solver's quick searches seemed to reach the minimum."""
    seen = []

    def recorded(search, *given):
        seen.append((found := search(*given))[2])
        return found

    for name in "search", "search_narrow":
        monkeypatch.setattr(route, name, partial(recorded, getattr(route, name)))
    return seen
