"""What `prepare` decides about columns, targets and rows."""

import json

import numpy as np
import pandas as pd
import pytest

from course_utils.locations import DATA
from course_utils.own_data import prepare, train
from course_utils.tables import read_table

ROWS = 300


def sample(rows=ROWS, seed=0):
    rng = np.random.default_rng(seed)
    a, b = rng.normal(size=(2, rows)).round(4)
    return pd.DataFrame({"a": a, "b": b, "y": np.where(a + rng.normal(size=rows) > 0, "yes", "no")})


def through_file(table, folder, **options):
    table.to_csv(folder / "table.csv", index=False, **options)
    return read_table(folder / "table.csv")


def told(problem):
    return "\n".join(problem.notes)


rng = np.random.default_rng(1)
YES = (sample()["y"] == "yes").to_numpy()
DAYS = pd.date_range("2020-01-01", periods=ROWS)
LEFT_OUT = [
    ("n", np.arange(ROWS), "identifier"),
    ("n", rng.permutation(3 * ROWS)[:ROWS], "identifier"),
    ("CustomerID", rng.integers(1, 10**6, ROWS), "identifier"),
    ("patient_id", rng.integers(1, 60, ROWS), "identifier"),
    ("order no.", rng.integers(1, 10**6, ROWS), "identifier"),
    ("account", rng.integers(10**9, 10**10, ROWS), "identifier"),
    ("serial", np.random.default_rng(2).integers(41 * 10**6, 49 * 10**6, ROWS), "identifier"),
    ("ref", [f"{n:06d}" for n in range(ROWS)], "identifier"),
    ("name", [f"P-{n}" for n in range(ROWS)], "identifier"),
    ("comment", [f"this is what visitor {n} had to say" for n in range(ROWS)], "free text"),
    ("when", DAYS, "dates"),
    ("when", ["01/02/2020", "03/04/2020"] * (ROWS // 2), "dates"),
    ("when", DAYS.strftime("%Y-%m"), "dates"),
    ("when", DAYS[np.arange(ROWS) % 40].strftime("%Y%m%d"), "dates"),
    ("OrderDate", rng.integers(44000, 44030, ROWS), "dates"),
    ("nothing", [None] * ROWS, "empty"),
    ("same", ["x", "X "] * (ROWS // 2), "same value"),
    ("ticket", [f"A/{n}" if n % 4 == 0 else str(7 * n) for n in range(ROWS)], "mixes"),
    ("leak", YES * 1, "may give the target away"),
    ("leak", YES * 10 + rng.random(ROWS), "may give the target away"),
    ("leak", 2 * rng.integers(0, 5, ROWS) + YES, "may give the target away"),
    ("leak", np.where(YES, rng.choice(["p", "q"], ROWS), "r"), "may give the target away"),
    ("leak", np.where(YES, rng.normal(size=ROWS), np.nan), "may give the target away"),
    ("leak", np.where(YES, "x", None), "may give the target away"),
    ("leak", YES ^ (np.arange(ROWS) < 2), "may give the target away"),
]


@pytest.mark.parametrize("name, cells, cause", LEFT_OUT, ids=[case[2] for case in LEFT_OUT])
def test_a_column_is_left_out_with_its_cause_and_can_be_put_back(name, cells, cause, tmp_path):
    table = through_file(sample().assign(**{name: cells}), tmp_path)
    problem = prepare(table, "y")
    assert problem.features == ("a", "b")
    assert cause in problem.columns[name].objection
    assert f"Left out: {name!r}" in told(problem)
    insisted = prepare(table, "y", ["a", name])
    assert f"Used by your choice, but {name!r}" in told(insisted)
    assert list(insisted.split()[0].columns) == ["a", name]


@pytest.mark.parametrize(
    "name, cells",
    [
        ("income", np.sort(rng.choice(10**6, ROWS, replace=False))),
        ("price", rng.choice(np.arange(10**6, 9 * 10**6, 100), ROWS, replace=False)),
        ("number of followers", rng.choice(10**6, ROWS, replace=False)),
        ("paid", rng.choice(10**6, ROWS, replace=False)),
        ("sales to date", rng.normal(size=ROWS)),
        ("age", rng.integers(18, 80, ROWS)),
        ("population", np.random.default_rng(2).integers(10**7, 9 * 10**7, ROWS)),
        ("strong", YES * 3 + rng.normal(size=ROWS)),
        ("town", rng.choice([f"town {n}" for n in range(30)], ROWS)),
    ],
)
def test_honest_columns_are_kept_even_when_alone(name, cells):
    table = sample().assign(**{name: cells})
    assert name in prepare(table, "y").features
    assert prepare(table[[name, "y"]], "y").features == (name,)


def test_gaps_that_mark_one_class_of_three_give_it_away():
    table = read_table(DATA / "penguins.csv")
    table["tagged"] = np.where(table["species"] == "Chinstrap", rng.normal(size=344), np.nan)
    assert "is 'Chinstrap'" in prepare(table, "species").columns["tagged"].objection


def test_a_value_that_marks_one_class_of_three_gives_it_away():
    table = read_table(DATA / "penguins.csv")
    table["fee"] = np.where(table["species"] == "Chinstrap", 25, 0)
    assert "other than '0' tells" in prepare(table, "species").columns["fee"].objection


@pytest.mark.parametrize("blank, state", [(0, "other than '0'"), (np.nan, "filled in")])
def test_a_one_sided_leak_is_named(blank, state):
    refund = np.where(YES & (np.arange(ROWS) % 4 > 0), 5 + np.arange(ROWS) / 7, blank)
    notes = told(prepare(sample().assign(refund=refund), "y"))
    assert f"'refund' is {state} only when 'y' is 'yes'" in notes
    assert notes.count("only when") == 1


def test_a_column_that_may_name_subjects_says_how_to_keep_them_together():
    table = sample().assign(bird=[f"B{n // 10}" for n in range(ROWS)], y=np.arange(ROWS) // 10 % 2)
    assert "end its name with 'id'" in prepare(table, "y").columns["bird"].objection
    assert prepare(table.rename(columns={"bird": "bird id"}), "y").subjects == ("bird id",)


def test_a_first_small_table_trains():
    hours = pd.DataFrame({"x": np.arange(12) / 2, "y": np.arange(12) >= 6})
    doses = pd.DataFrame({"x": np.arange(1, 41), "y": np.arange(40) + 12 * YES[:40] > 25})
    for table, remark in (hours, "is very strong"), (doses, "is used as the only column"):
        problem = prepare(table, "y")
        assert f"'x' {remark}" in told(problem)
        assert train(problem).report().weights.loc["x"].item() > 0
    assert prepare(hours.assign(leak=hours["y"]), "y").features == ("x",)


@pytest.mark.parametrize("positive", [None, "Adelie", "Chinstrap", "gentoo"])
def test_every_penguin_column_is_kept(positive):
    assert len(prepare(read_table(DATA / "penguins.csv"), "species", None, positive).features) == 7


def test_every_wisconsin_column_is_kept():
    table = read_table(DATA / "wisconsin.csv")
    assert len(prepare(table, table.columns[-1]).features) == 30


@pytest.mark.parametrize("stray", ["12 kg", "inf", "1e300"])
def test_a_stray_cell_is_named_and_its_column_stays_numeric(stray, tmp_path):
    table = sample().astype(object)
    table.loc[40, "a"] = stray
    problem = prepare(through_file(table, tmp_path), "y")
    assert problem.columns["a"].categories is None
    assert f"{stray[:2]}" in problem.columns["a"].remark and "on line 42" in told(problem)
    assert list(train(problem).report().weights.index) == ["a", "b"]


def test_counts_such_as_three_or_more_are_categories():
    problem = prepare(sample().assign(children=["0", "1", "2", "3+"] * (ROWS // 4)), "y")
    assert problem.columns["children"].categories == ("0", "1", "2", "3+")
    assert "'3+' on line 5" in told(problem)


def test_case_and_padding_do_not_make_new_classes_or_categories():
    table = sample().assign(colour=["red", "red", " RED", "Blue", "Blue", "blue "] * (ROWS // 6))
    table.loc[:2, "y"] = ["YES", " No", "yes  "]
    table.loc[3:6, "y"] = [None, None, None, " "]
    problem = prepare(table, "y")
    assert problem.classes == ("no", "yes")
    assert problem.target.y[:7].tolist() == [1, 0, 1, -1, -1, -1, -1]
    assert problem.columns["colour"].categories == ("Blue", "red")
    assert "Dropped 4 rows" in told(problem) and "3 cells respelt" in told(problem)
    assert sorted([*problem.rows.train, *problem.rows.test]) == [0, 1, 2, *range(7, ROWS)]


@pytest.mark.parametrize(
    "cells, cause",
    [
        (rng.normal(size=ROWS), "continuous"),
        (rng.integers(18, 80, ROWS), "continuous"),
        ([*map(str, rng.normal(size=ROWS - 1)), "oops"], "continuous"),
        (["yes", "Yes "] * (ROWS // 2), "single class"),
        ([None] * ROWS, "empty"),
        (DAYS, "dates"),
        ([f"c{n % 101}" for n in range(ROWS)], "101 classes"),
        (["a", "b", "tpyo"] + ["a"] * 100 + ["b"] * 197, "too small.*'tpyo' on line 4"),
        (["a"] * 296 + ["b"] * 4, "too small.*'b' has 4 rows"),
    ],
)
def test_a_bad_target_is_named_with_its_cause(cells, cause):
    with pytest.raises(ValueError, match=f"'outcome'.*{cause}"):
        prepare(sample().assign(outcome=cells), "outcome")


def test_a_rare_class_can_be_dropped_or_counted_among_the_rest():
    table = sample()
    table.loc[0, "y"] = "maybe"
    assert "Dropped 1 row" in told(prepare(table, "y", drop_rare=True))
    assert prepare(table, "y", positive="YES").classes == ("not yes", "yes")


def test_the_smallest_classes_reach_the_test_rows_and_every_fold():
    problem = prepare(sample().assign(y=["a"] * 290 + ["b", "c"] * 5), "y")
    y = problem.target.y
    assert np.bincount(y[problem.rows.test]).tolist() == [58, 1, 1]
    assert all(len(set(y[problem.rows.train][problem.rows.fold == k])) == 3 for k in range(4))
    assert np.isfinite(train(problem).fold_losses).all()


@pytest.mark.parametrize(
    "arguments, message",
    [
        (("z",), "no column 'z'"),
        (("y", ["a", "y"]), "cannot be a feature"),
        (("y", ["c"]), "no column 'c'"),
        (("y", "a"), "list of names"),
        (("y", []), "No column is used"),
        (("y", None, "maybe"), "no class 'maybe'"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(ValueError, match=message):
        train(prepare(sample(), *arguments))


def test_too_many_encoded_columns_are_refused_by_name():
    table = sample(2500).assign(name=[f"P{n}" for n in range(2500)])
    with pytest.raises(ValueError, match="2,501 columns.*'name' alone makes 2,500"):
        train(prepare(table, "y", ["a", "name"]))


@pytest.mark.parametrize("renumbered", [False, True])
def test_copies_of_a_row_stay_on_one_side_of_every_split(renumbered):
    table = pd.concat([sample().assign(n=np.arange(ROWS))] * 3, ignore_index=True)
    if renumbered:
        table["n"] = np.arange(3 * ROWS)
    problem = prepare(table, "y")
    part = np.full(3 * ROWS, -1)
    part[problem.rows.train] = problem.rows.fold
    assert (part.reshape(3, ROWS) == part[:ROWS]).all()
    assert problem.features == ("a", "b")
    assert train(problem).report().independent_rows == ROWS // 5


def test_a_long_table_has_three_folds():
    assert set(prepare(sample(63_000), "y").rows.fold) == {0, 1, 2}


def test_rows_that_agree_by_chance_are_not_copies():
    table = sample().assign(a=lambda t: t["a"] > 0, b=lambda t: t["b"] > 0)
    assert (prepare(table, "y").rows.original == np.arange(ROWS)).all()


def test_the_reference_files_train_by_default(reference):
    left_out = {
        "titanic.csv": {"PassengerId", "Ticket", "Cabin"},
        "kaggle-breast-cancer.csv": {"id"},
        "breast-cancer-wisconsin.data": {"column 1"},
        "algerian-forest-fires.csv": {"year"},
    }
    for case in json.loads((reference / "files" / "expected.json").read_text(encoding="utf-8")):
        table = read_table(reference / "files" / case["file"])
        target = case["target"] if case["header"] else table.columns[case["target"]]
        problem = prepare(table, target)
        sizes = dict(zip(problem.classes, np.bincount(problem.target.y), strict=True))
        assert sizes == case["class_counts"]
        assert set(problem.columns) - set(problem.features) == left_out.get(case["file"], set())
        report = train(problem).report()
        assert report.test.log_loss < 0.8 * report.baseline.log_loss, case["file"]
