"""The quiz files are well formed, and a quiz works both live and in an unrun notebook."""

import pytest

from course_utils.exercises import quiz
from course_utils.exercises.quizzing import QUIZZES, Quiz

LESSONS = sorted(QUIZZES)
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
SAMPLE = """
[[question]]
text = "Is `a < b` worth $5 or <i>$10</i>?"
code = "a < b"
option = [
  { text = "No", why = "Look again." },
  { text = "Yes", why = "Just so.", right = true },
]
"""


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_quiz_file_is_well_formed(lesson):
    questions = quiz(lesson).questions
    assert 3 <= len(questions) <= 5
    for question in questions:
        options = question.options
        assert len(options) >= 3
        assert sum(option.right for option in options) == 1
        assert len({o.text for o in options}) == len({o.why for o in options}) == len(options)
        for text in [question.text, *(o.text for o in options), *(o.why for o in options)]:
            assert text.strip() and text.count("`") % 2 == 0 and "\\" not in text


@pytest.mark.parametrize("lesson", LESSONS)
def test_neither_place_nor_length_gives_the_answers_away(lesson):
    questions = quiz(lesson).questions
    assert len({o.letter for question in questions for o in question.options if o.right}) > 1
    longest = [max(question.options, key=lambda o: len(o.text)) for question in questions]
    assert not all(option.right for option in longest)


def test_each_button_shows_its_own_explanation():
    _, wrong, right, feedback = Quiz(SAMPLE).widget.children[0].children
    assert feedback.value == ""
    wrong.children[0].click()
    assert "✗ A is not right" in feedback.value and "Look again." in feedback.value
    right.children[0].click()
    assert "✓ B is right" in feedback.value and "Look again." not in feedback.value


def test_the_stored_form_is_complete_and_the_same_every_time():
    first, second = (Quiz(SAMPLE)._repr_mimebundle_() for _ in range(2))
    assert first.pop(WIDGET_VIEW) != second.pop(WIDGET_VIEW)
    assert first == second
    page = first["text/html"]
    assert page.count("<details>") == 2 and "Just so." in page
    assert "<code>a &lt; b</code>" in page and "<i>" not in page and "$5" not in page


@pytest.mark.parametrize("lesson", [0, 99, "1", None])
def test_a_lesson_with_no_quiz_is_refused(lesson):
    with pytest.raises(ValueError, match="a lesson's number, from 1 to"):
        quiz(lesson)
