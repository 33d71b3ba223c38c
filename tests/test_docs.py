"""The manual's examples run, and its links lead somewhere."""

import doctest
import re

import pytest

from course_utils.locations import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "data" / "README.md"]


def test_the_reference_examples_give_what_they_show():
    result = doctest.testfile(str(ROOT / "docs" / "reference.md"), False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_example_explorer_works():
    page, names = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert "0.500" in names["SteepnessExplorer"]().set(weight=2).shown.text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
