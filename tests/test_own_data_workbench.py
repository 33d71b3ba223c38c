"""Lesson 9's widgets, and the claims that its text makes."""

import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from course_utils import own_data
from course_utils.explore.own_report import ReportExplorer
from course_utils.explore.workbench import Workbench
from course_utils.own_data import prepare, train

from .test_own_data import sample
from .test_own_data_training import PENGUINS


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def trained(table):
    table.to_csv("mine.csv", index=False)
    work = Workbench("mine.csv", table.columns[-1])
    work.train()
    assert work.training, work.reviewing.message.value + work.fitting.message.value
    return work


def choose(work, control, value):
    control.value = value
    work.wait()


def leave_out(work, name):
    work.chooser.used.value = (name,)
    work.chooser.leave_button.click()


def test_the_penguins_give_the_report_that_the_lesson_describes(folder):
    work = Workbench()
    work.train()
    report, loss = work.training.report, lambda lam: work.training.report(lam).cv_loss
    assert "69 of 69" in work.results._repr_mimebundle_()[0]["text/html"]
    assert "image/jpeg" in work.pictures._repr_mimebundle_()[0]
    assert report().interval[0] < 0.95
    assert report(1e4).weights.abs().max().max() < 0.02 and round(loss(1e4), 2) == 1.04
    assert max(map(loss, [0.001, 0.01, 0.1])) < 0.03 and loss(100) > 0.5
    weights = report().weights
    assert weights["Chinstrap"].idxmax() == weights["Adelie"].idxmin() == "bill_length_mm"
    assert not list(folder.iterdir())


def test_the_two_feature_example_and_the_leak():
    training = train(prepare(PENGUINS, "sex", ["bill_depth_mm", "body_mass_g"]))
    assert (training.report().weights["female"] < -1).all()
    assert np.ptp(training.fold_losses[:, 5]) > 0.2
    assert np.bincount(training.problem.rows.fold) == pytest.approx(50, abs=5)
    banded = PENGUINS.assign(band=np.where(PENGUINS["sex"] == "male", "red", "green"))
    problem = prepare(banded, "sex")
    assert train(problem.with_features([*problem.features, "band"])).report().test.accuracy == 1


def test_the_drawn_boundary_is_where_the_model_is_undecided():
    training = train(prepare(sample(), "y"))
    line = ReportExplorer(training).set(lam=30.0).plane.boundary.get_xydata()
    points = pd.DataFrame(line, columns=["a", "b"]).dropna()
    assert len(points) > 50
    assert training.report(30).model.predict_proba(points) == pytest.approx(0.5)


def test_overruling_lambda_reaches_every_step_and_keeps_the_honest_score(folder):
    work = trained(sample())
    honest = f"{work.training.report().test.accuracy:.1%}"
    assert "overruled" not in work.results.page.value
    choose(work, work.explorer.controls["lam"], 1000.0)
    assert "At λ = 1000 " in work.results.page.value
    assert f"quote the {honest}" in work.results.page.value
    assert "lam=1000," in work.code.page.value
    before = Path("mine.csv").read_bytes()
    choose(work, work.predictor.picker.file, Path("mine.csv"))
    work.predictor.save_button.click()
    work.wait()
    expected = work.training.report(1000).model.predict_proba(sample()[["a", "b"]])[:, 1]
    saved = pd.read_csv("mine-predictions.csv")
    assert saved["probability of yes"].to_numpy() == pytest.approx(expected)
    assert Path("mine.csv").read_bytes() == before
    work.explorer.reset()
    assert "Saved" not in work.predictions.page.value


@pytest.mark.parametrize(
    "change",
    [
        lambda work: leave_out(work, "b"),
        lambda work: choose(work, work.chooser.positive, "no"),
        lambda work: choose(work, work.chooser.target, "a"),
        lambda work: choose(work, work.picker.settings["header"], False),
        lambda work: work.picker.refresh_button.click(),
    ],
)
def test_no_result_outlives_a_change(change):
    work = trained(sample())
    choose(work, work.predictor.picker.file, Path("mine.csv"))
    change(work)
    work.wait()
    assert work.training is None and work.predictor.save_button.disabled
    for panel in work.pictures, work.results, work.predictions, work.code:
        assert "There is no model" in panel._repr_mimebundle_()[0]["text/html"]


def test_the_choice_of_target_and_columns_survives_other_changes():
    sample().assign(n=range(300), label=["p", "q"] * 150).to_csv("mine.csv", index=False)
    work = Workbench("mine.csv")
    choose(work, work.chooser.target, "y")
    leave_out(work, "b")
    work.chooser.left_out.value = ("n",)
    work.chooser.use_button.click()
    choose(work, work.chooser.positive, "no")
    assert work.problem.classes == ("yes", "no")
    work.picker.refresh_button.click()
    work.wait()
    assert work.problem.target.name == "y" and work.problem.features == ("a", "n", "label")


def test_an_ambiguous_file_is_settled_by_the_option_that_its_message_names():
    rows = [f"1,{n:03d};{'ab'[n % 2]}" for n in range(101, 140)]
    Path("mine.csv").write_text("\n".join(["x;y", *rows]), encoding="utf-8")
    work = Workbench("mine.csv")
    assert "decimal=" in work.reading.message.value and work.train_button.disabled
    choose(work, work.picker.settings["decimal"], ",")
    assert work.table["x"][0] == 1.101 and not work.reading.message.value


@pytest.mark.parametrize("how", ["stop", "change", "interrupt"])
def test_training_can_be_abandoned_and_started_again(how, monkeypatch):
    work, release = Workbench(), threading.Event()

    def slow_train(problem, progress):
        release.wait()
        return train(problem, progress)

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(own_data, "train", slow_train)
    work.train_button.click()
    thread = work.fitting.thread
    if how == "interrupt":
        thread.join = interrupt
        with pytest.raises(KeyboardInterrupt):
            work.wait()
        del thread.join
    elif how == "stop":
        work.fitting.stop_button.click()
    else:
        leave_out(work, "year")
    release.set()
    thread.join()
    assert work.training is None and work.fitting.running.layout.display == "none"
    work.train()
    assert work.training.problem is work.problem


def test_names_stay_text_in_pages_and_pictures():
    names = {"a": "$\\oops$ 猫", "b": "<b>x</b>", "y": "=1+1"}
    work = trained(sample().replace({"yes": "$5 to $10", "no": "_<i>no"}).rename(columns=names))
    for panel in work.file, work.choices, work.results:
        assert "&lt;i&gt;no" in panel.page.value
        assert "<i>" not in panel.page.value and "<b>x" not in panel.page.value
        assert "$" not in panel.page.value.replace("<span>$</span>", "")
    assert "<b>" not in work.code.page.value
    legend = {entry.get_text() for entry in work.explorer.picture.legends[0].get_texts()}
    assert legend == {r"\$5 to \$10", "_<i>no"}


@pytest.mark.parametrize("columns", [2, 13])
def test_many_classes_and_columns_fit_the_report(columns):
    rng, y = np.random.default_rng(0), np.arange(210) % 21
    table = pd.DataFrame(rng.normal(size=(210, columns))).add_prefix("a rather long name, no. ")
    work = trained(table.assign(kind=[f"a long name for class {k}" for k in y]))
    assert "commonest mistakes" in work.results.page.value
    assert work.explorer.palette.names[-1] == "17 other classes"
    assert len(work.explorer.rows) == min(columns, 12)


def test_a_boundary_is_drawn_over_text_columns_and_gaps():
    explorer = ReportExplorer(train(prepare(PENGUINS, "species", ["sex", "bill_length_mm"])))
    ticks = [tick.get_text() for tick in explorer.picture.axes[2].get_xticklabels()]
    assert ticks == ["(missing)", "female", "male"]
    assert len(explorer.plane.fill.get_paths()) == 3
