"""The folded hints and the view of a lesson's progress."""

import html

import pytest

import course_utils as cu
from course_utils.exercises import check, hints, progress, record
from course_utils.exercises.hinting import solution_source
from course_utils.exercises.syllabus import EXERCISES


@pytest.fixture
def displayed(monkeypatch):
    """A new kernel's record, and what it sends to the notebook."""
    sent = []
    monkeypatch.setattr(record, "_latest", {})
    monkeypatch.setattr(record, "_on_screen", set())
    monkeypatch.setattr(record, "display", lambda page, **how: sent.append((page.text, how)))
    return sent


def sigmoid(z):
    return z


@pytest.mark.parametrize("name", EXERCISES)
def test_hints_and_solution_are_folded(name):
    page, solution = hints(name), solution_source(EXERCISES[name])
    _, gentle, strong, last = page.html.split("<details>")
    assert html.escape(solution) in last
    assert "return" not in page.text and "`" not in gentle + strong


def test_progress_follows_the_latest_check(displayed):
    assert "0 of 3" in repr(progress(1))
    check(cu.sigmoid)
    assert "1 of 3" in repr(progress(1))
    check(sigmoid)
    assert "`sigmoid`: ✗ not right yet\n`hypothesis`: ○ not checked yet" in repr(progress(1))
    assert displayed == []


def test_a_view_on_screen_is_redrawn_by_its_own_lessons_checks(displayed):
    progress(1)._ipython_display_()
    check(cu.sigmoid)
    check(cu.cost)
    (before, first), (after, second) = displayed
    assert "0 of 3" in before and "1 of 3" in after
    assert second == {"display_id": first["display_id"], "update": True}


def test_unknown_names_and_lessons_are_refused():
    with pytest.raises(ValueError, match="No exercise is called 'sigmod'"):
        hints("sigmod")
    with pytest.raises(ValueError, match="from 1 to 8"):
        progress(9)
