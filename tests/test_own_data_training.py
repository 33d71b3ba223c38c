"""Training is honest and agrees with scikit-learn; predictions, export and code keep to it."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from statsmodels.stats.proportion import proportion_confint

from course_utils.locations import DATA
from course_utils.own_data import (
    code_for,
    make_encoder,
    predict_table,
    prepare,
    save_predictions,
    train,
)
from course_utils.own_data.training import LAMS
from course_utils.tables import read_table

from .fitting import peer_theta
from .test_own_data import sample, through_file

PENGUINS = read_table(DATA / "penguins.csv")


@pytest.fixture(scope="module")
def sexes():
    return train(prepare(PENGUINS, "sex", positive="male"))


@pytest.mark.parametrize("lam", [0.1, 30])
def test_every_number_agrees_with_scikit_learn(sexes, lam):
    rows, test_rows, y, y_test = sexes.problem.split()
    peer = LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-12)
    peer, report = make_pipeline(make_encoder(rows), peer), sexes.report(lam)
    folds = PredefinedSplit(sexes.problem.rows.fold)
    losses = -cross_val_score(peer, rows, y, cv=folds, scoring="neg_log_loss")
    assert report.cv_loss == pytest.approx(losses.mean(), abs=1e-4)
    peer.fit(rows, y)
    names = [name.split("__")[1] for name in peer[0].get_feature_names_out()]
    weights = report.weights["male"].rename(lambda name: name.replace(" = ", "_"))
    assert weights[names].to_numpy() == pytest.approx(peer[-1].coef_[0], abs=5e-3)
    assert (report.test.counts == metrics.confusion_matrix(y_test, peer.predict(test_rows))).all()
    h = peer.predict_proba(test_rows)[:, 1]
    assert report.test.log_loss == pytest.approx(metrics.log_loss(y_test, h), abs=1e-3)
    assert report.test.auc == pytest.approx(metrics.roc_auc_score(y_test, h), abs=1e-3)
    precision, recall, *_ = metrics.precision_recall_fscore_support(y_test, h >= 0.5, average=None)
    assert [*report.test.precision, *report.test.recall] == pytest.approx([*precision, *recall])
    wilson = proportion_confint(report.test.counts.trace(), len(y_test), method="wilson")
    assert report.interval == pytest.approx(wilson)
    assert report.baseline.accuracy == np.mean(y_test == np.bincount(y).argmax())


def test_the_test_rows_shape_neither_the_model_nor_lambda(sexes):
    spoilt, test = PENGUINS.copy(), sexes.problem.rows.test
    spoilt.loc[test, "body_mass_g"] *= 100
    spoilt.loc[test, "island"] = "Atlantis"
    other = train(prepare(spoilt, "sex", positive="male"))
    assert other.fold_losses == pytest.approx(sexes.fold_losses)
    pd.testing.assert_frame_equal(other.report().weights, sexes.report().weights)
    assert sexes.best_lam == LAMS[sexes.fold_losses.mean(axis=0).argmin()]


@pytest.mark.parametrize("copies", [1, 3])
def test_shuffled_labels_score_at_chance(copies):
    """There are enough columns to learn the training rows by heart, and so any copies of them."""
    accuracies = []
    for seed in range(4):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame(rng.normal(size=(100, 40))).add_prefix("x")
        table["y"] = rng.permutation(table["x0"] > table["x0"].median())
        table = pd.concat([table] * copies, ignore_index=True)
        accuracies.append(train(prepare(table, "y")).report().test.accuracy)
    assert np.mean(accuracies) == pytest.approx(0.5, abs=0.14)  # 2.5 standard errors on 80 rows


def test_progress_rises_to_one_and_an_interrupt_gets_through():
    shares, problem = [], prepare(sample(), "y")
    train(problem, shares.append)
    assert shares == sorted(shares) and shares[-1] == 1 and len(shares) > 50

    def interrupt(share):
        if share > 0.2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(problem, interrupt)


def test_the_generated_code_gives_the_same_model(tmp_path, capsys):
    names = {"a": 'it\'s "a" \\ {0}', "b": "'); raise SystemExit #", "y": "=1+1"}
    table = sample().replace({"yes": "$5 to $10", "no": "<b>x</b>"}).rename(columns=names)
    table.loc[0, "=1+1"] = "rare"
    path = tmp_path / "my 'données'.txt"
    table.to_csv(path, index=False, sep=";", decimal=",")
    options = {"decimal": ",", "header": True}
    own = train(prepare(read_table(path, **options), "=1+1", None, "<b>x</b>", drop_rare=True))
    shipped = train(prepare(PENGUINS, "species"))
    for training, lam, code in [
        (own, 100, code_for(own, path, 100, **options)),
        (shipped, None, code_for(shipped, DATA / "penguins.csv")),
    ]:
        exec(code, made := {})
        report, rows = training.report(lam), made["test_rows"]
        assert capsys.readouterr().out.endswith(f" {report.test.accuracy:.1%}\n")
        expected = report.model.predict_proba(rows)
        assert made["model"].predict_proba(rows) == pytest.approx(expected, abs=1e-3)
    assert str(DATA) not in code


def probabilities(training, table):
    return predict_table(training, table).table.iloc[:, -1].to_numpy()


def test_a_second_file_may_differ_in_order_case_target_and_header(sexes, tmp_path):
    expected = probabilities(sexes, PENGUINS)
    _, test_rows, _, _ = sexes.problem.split()
    scored = sexes.report().model.predict_proba(test_rows)[:, 1]
    assert expected[sexes.problem.rows.test] == pytest.approx(scored)
    unlabelled = PENGUINS.drop(columns="sex")
    shouting = unlabelled.iloc[:, ::-1].assign(island=PENGUINS["island"].str.upper(), extra=1)
    for table in (
        through_file(shouting.rename(columns=str.upper), tmp_path),
        through_file(unlabelled, tmp_path, header=False),
        through_file(PENGUINS, tmp_path, header=False),
        predict_table(sexes, PENGUINS).table,
    ):
        assert probabilities(sexes, table) == pytest.approx(expected)
    assert probabilities(sexes, PENGUINS.iloc[[3]]) == pytest.approx(expected[3])


def test_odd_cells_in_a_second_file_are_named(sexes, tmp_path):
    table = PENGUINS.astype(object)
    table.loc[1, "island"], table.loc[2, "body_mass_g"], table["year"] = "Atlantis", "heavy", None
    predictions = predict_table(sexes, through_file(table, tmp_path))
    notes = " ".join(predictions.notes)
    assert "'Atlantis' on line 3" in notes and "'heavy' on line 4" in notes
    assert "'year' is empty" in notes
    assert predictions.table["probability of male"].between(0, 1).all()


def test_a_second_file_that_does_not_fit_is_refused(sexes, tmp_path):
    for table, message in [
        (PENGUINS.drop(columns="island"), "lacks 1 column.*'island'"),
        (PENGUINS.assign(year="last"), "'year' held numbers.*line 2"),
        (PENGUINS.assign(year=pd.Timestamp("2020-01-01")), "'year' held numbers"),
        (through_file(PENGUINS.iloc[:, :5], tmp_path, header=False), "no header and 5 columns"),
    ]:
        with pytest.raises(ValueError, match=message):
            predict_table(sexes, table)


def test_categories_match_when_the_second_file_reads_them_as_numbers():
    table = sample()
    table["grade"] = np.where(table["a"] > 0, "01", np.where(table["b"] > -1, "X", "2"))
    training = train(prepare(table, "y", ["grade"]))
    digits = table[table["grade"] != "X"]
    as_read = digits.assign(grade=digits["grade"].astype(float))
    assert probabilities(training, as_read) == pytest.approx(probabilities(training, digits))


def test_the_export_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    cells = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "-1.5", "é;=1", "$5 to $10", None]
    table = pd.DataFrame({"=name": cells, "number": [-2.5, -3, *[np.nan] * 8], "whole": -7})
    path = save_predictions(table, tmp_path / "out.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["'=name", "number", "whole"]
    assert [row[0] for row in rows] == [f"'{cell}" for cell in cells[:6]] + [*cells[6:9], ""]
    assert [row[1:] for row in rows[:3]] == [["-2.5", "-7"], ["-3", "-7"], ["", "-7"]]
    assert '"é;=1"' in path.read_text(encoding="utf-8")


def test_an_export_never_overwrites_and_leaves_no_half_file(tmp_path):
    path = tmp_path / "out.csv"
    path.write_bytes(b"mine")
    assert [save_predictions(sample(), path).name for _ in "12"] == ["out-2.csv", "out-3.csv"]

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        save_predictions(sample(), path, interrupt)
    assert path.read_bytes() == b"mine" and len(list(tmp_path.iterdir())) == 3


def test_the_example_in_the_manual_runs(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[1] / "docs" / "own-data.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec(manual.split("```python")[1].split("```")[0], {})
    assert len(pd.read_csv("unsexed.csv")["predicted sex"].dropna()) == 11


@pytest.mark.parametrize("classes", [2, 4])
def test_on_many_rows_every_lambda_has_the_weights_of_scikit_learn(classes):
    rng = np.random.default_rng(classes)
    table = pd.DataFrame(rng.normal(size=(1500, 4))).add_prefix("x")
    scores = table.to_numpy()[:, :classes] + rng.gumbel(size=(1500, classes))
    table["colour"] = rng.choice(["red", "green", "blue"], 1500, p=[0.9, 0.09, 0.01])
    table["y"] = np.array(list("dcba"))[scores.argmax(axis=1)]
    training = train(prepare(table, "y"))
    rows, _, y, _ = training.problem.split()
    encoded = make_encoder(rows).fit_transform(rows)
    for lam in LAMS:
        model = training.report(lam).model[-1]
        for weights, label in zip(model.coef_[::-1], range(classes - 1, -1, -1), strict=False):
            assert weights == pytest.approx(peer_theta(encoded, y == label, lam)[1:], abs=1e-3)
