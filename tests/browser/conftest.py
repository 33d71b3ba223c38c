import pytest

from tools.lab import CHROMIUM, running_lab


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    """A real JupyterLab, started by `logistic-course` and open in Chromium."""
    if CHROMIUM is None:
        pytest.skip("no chromium on PATH")
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running
