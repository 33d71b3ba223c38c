import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's files, which may not ship with the course."""
    folder = os.environ.get("COURSE_REFERENCE_DATA")
    if not folder:
        pytest.skip("COURSE_REFERENCE_DATA is not set")
    return Path(folder)
