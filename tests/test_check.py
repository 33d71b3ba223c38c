"""`check` passes right answers, and names the mistake in wrong ones."""

import linecache
import math
import re
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path

import numpy as np
import pytest

import course_utils as cu
from course_utils.exercises import check, distortions, meanings
from course_utils.exercises.checker import judge
from course_utils.exercises.hinting import solution_source
from course_utils.exercises.mistakes import CATALOGUES
from course_utils.exercises.syllabus import EXERCISES


def notebook(*cells):
    """The variables of a notebook after these cells have run."""
    variables = {"np": np, "cu": cu, "math": math, "check": check, "sigmoid": cu.sigmoid}
    variables |= {"X_train": np.ones((100, 3)), "y_train": np.ones(100), "rate": 0.01}
    for number, cell in enumerate(cells):
        filename = f"cell {number}"
        linecache.cache[filename] = (len(cell), None, cell.splitlines(True), filename)
        exec(compile(cell, filename, "exec"), variables)
    return variables


def cell(name, body, start=""):
    if "\n" not in body and not body.startswith("raise"):
        body = f"return {body}"
    lines = textwrap.indent(f"{start}\n{body}".strip(), "    ")
    return f"def {EXERCISES[name].heading}:\n{lines}\n"


def verdict_on(name, body, start=""):
    return check(notebook(cell(name, body, start))[name])


def answers(kind):
    text = Path(__file__).with_name(f"test_check_{kind}_answers.toml").read_text(encoding="utf-8")
    for name, table in tomllib.loads(text).items():
        start = table.pop("start", "")
        for label, bodies in table.items():
            for body in [bodies] if isinstance(bodies, str) else bodies:
                yield pytest.param(name, label, body, start, id=f"{name}-{label}")


@pytest.mark.parametrize("name, mistake, body, start", list(answers("wrong")))
def test_a_wrong_answer_gets_its_own_diagnosis(name, mistake, body, start):
    verdict = verdict_on(name, body, start)
    assert (verdict.passed, verdict.mistake) == (False, mistake), verdict.message
    assert not re.search(r"0x[0-9a-f]{6}", verdict.message)


@pytest.mark.parametrize("name, _, body, start", list(answers("right")))
def test_a_right_answer_passes(name, _, body, start, capsys):
    verdict = verdict_on(name, body, start)
    assert (verdict.passed, verdict.mistake) == (True, None), verdict.message
    assert capsys.readouterr() == ("", "")


def test_every_catalogued_mistake_has_a_wrong_answer():
    known = {name for _, name, _ in meanings.MEANINGS} | {
        name for name, *_ in distortions.DISTORTIONS
    }
    for catalogue in CATALOGUES.values():
        slips = [slip for step in catalogue.steps for slip in step.slips]
        known |= {mistake.finding.name for mistake in [*slips, *catalogue.symptoms]}
    tried = {name for answer in answers("wrong") for name in answer.values[1].split("+")}
    assert known - tried == set()


@pytest.mark.parametrize("name", EXERCISES)
def test_the_cases_tell_every_slip_from_every_other(name):
    catalogue = CATALOGUES[name]

    def done(ways):
        return judge(EXERCISES[name], lambda *arguments: catalogue.formula(*ways, *arguments))

    assert done([step.right for step in catalogue.steps]).passed
    for (finding,), ways in catalogue.variants(1):
        verdict = done(ways)
        assert verdict.mistake == finding.name or "ValueError" in verdict.evidence


@pytest.mark.parametrize("name", EXERCISES)
def test_the_shown_solution_passes_when_pasted(name):
    source = solution_source(EXERCISES[name])
    variables = {"np": np, "cu": cu}
    exec(source, variables)
    assert check(variables[name]).passed
    assert f"cu.{name}(" not in source


@pytest.mark.parametrize("name", EXERCISES)
def test_an_untouched_stub_is_not_attempted(name):
    verdict = verdict_on(name, "raise NotImplementedError")
    assert not verdict.passed
    assert "not attempted" in verdict.message


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize(
    "body",
    ["[]", "np.nan", "{}", "[[1], [1, 2]]", "1j", "10**400", "np.ones((2, 2, 2))", "np.exp", "()"]
    + ["(n for n in [1])", "np.array(None)", "np.array(['a'])", "0.5", "np.empty((0, 3))"],
)
def test_nonsense_gets_a_verdict(name, body):
    verdict = verdict_on(name, body)
    assert not verdict.passed
    assert "0x" not in verdict._repr_html_()


TEXTBOOK = "h = sigmoid(X @ theta)\nreturn -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))"


@pytest.mark.parametrize(
    "body, mistake, words",
    [
        ("1 / (1 + np.exp(z))", "helper", "runs backwards"),
        ("1 / (1 + math.exp(-z))", "helper", "one number"),
        ("raise NotImplementedError", "helper_not_attempted", "not written yet"),
    ],
)
def test_a_fault_in_the_learners_sigmoid_is_not_blamed_on_their_cost(body, mistake, words):
    variables = notebook(cell("sigmoid", body), cell("cost", TEXTBOOK))
    before = dict(variables)
    verdict = check(variables["cost"])
    assert verdict.mistake == mistake
    assert "`sigmoid`" in verdict.message and words in verdict.message
    assert all(variables[name] is value for name, value in before.items())


def test_a_global_m_is_named_and_put_back():
    variables = notebook("m = 100", cell("gradient", "X.T @ (sigmoid(X @ theta) - y) / m"))
    assert "`m` in place of a size taken from `X`" in check(variables["gradient"]).message
    assert variables["m"] == 100


def test_an_innocent_global_is_not_blamed():
    variables = notebook("TINY = 1e-12", cell("log_odds", "np.log10(p / (1 - p + TINY))"))
    assert check(variables["log_odds"]).mistake == "log_base"


@pytest.mark.parametrize("heading", ["cost(X, y, theta)", "cost(theta, X)", "cost(t, X, y, lam)"])
def test_a_changed_first_line_is_named(heading):
    variables = notebook(f"def {heading}:\n    return cu.cost(theta, X, y)")
    assert check(variables["cost"]).mistake == "signature"


def test_an_annotation_that_names_nothing_does_not_change_the_verdict():
    body = "1 / (1 + np.exp(z))"
    variables = notebook(f"def sigmoid(z: ndarray) -> ndarray:\n    return {body}")
    expected = verdict_on("sigmoid", body).mistake
    assert expected and check(variables["sigmoid"]).mistake == expected


@pytest.mark.parametrize(
    "source",
    [
        "sigmoid = lambda z: 1 / (1 + np.exp(-z))",
        "from scipy.special import expit as sigmoid",
        "@np.vectorize\ndef sigmoid(score):\n    return 1 / (1 + math.exp(-score))",
        "@(lambda f: lambda *a: f(*a))\ndef sigmoid(z, top=1):\n    return top / (1 + np.exp(-z))",
    ],
)
def test_a_function_need_not_be_a_plain_def(source):
    assert notebook(source, "verdict = check(sigmoid)")["verdict"].passed


def test_an_unknown_mistake_shows_input_expected_and_actual():
    verdict = verdict_on("cheapest_threshold", "false_alarm_price**2 / miss_price")
    assert verdict.mistake is None
    assert re.search(r"miss_price +9\nexpected +0.1818182\nyours +0.4444444", verdict.message)


def test_an_error_is_shown_with_the_learners_line_and_its_shapes():
    message = verdict_on("hypothesis", "z = theta @ X\nreturn sigmoid(z)").message
    assert "ValueError at line 2, `z = theta @ X`" in message
    assert "theta is (3,), X is (7, 3)" in message


def test_an_interrupt_passes_through():
    with pytest.raises(KeyboardInterrupt):
        verdict_on("sigmoid", "raise KeyboardInterrupt")


@pytest.mark.parametrize("body", ["print('<b>x</b>')", "'<b>x</b>'", "raise OSError('<b>x</b>')"])
def test_a_learners_text_stays_text(body):
    page = verdict_on("sigmoid", body)._repr_html_()
    assert "&lt;b&gt;x" in page and "<b>x" not in page


def test_misuse_gets_a_clear_error():
    with pytest.raises(TypeError, match=r"no brackets.*check\(sigmoid\)"):
        check(cu.sigmoid(0))
    with pytest.raises(ValueError, match="No exercise is called 'my_sigmoid'.*sigmoid, hypothesis"):
        check(notebook("def my_sigmoid(z): pass")["my_sigmoid"])


def test_importing_the_exercises_is_light():
    code = "import sys, course_utils.exercises; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "course_utils.exercises" in loaded
    assert not {"sklearn", "pandas", "scipy.optimize"} & set(loaded)
