"""`check` on answers that were written without sight of its catalogue."""

import tomllib
from pathlib import Path

import pytest

from course_utils.exercises import check

from .test_check import notebook

FILE = Path(__file__).with_name("test_check_blind_answers.toml")
ANSWERS = tomllib.loads(FILE.read_text(encoding="utf-8"))["answer"]


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["exercise"])
def test_the_verdict_agrees_with_the_writers_account(answer):
    verdict = check(notebook(answer["code"])[answer["exercise"]])
    assert (verdict.passed, verdict.mistake) == ("right" in answer, answer.get("mistake"))
