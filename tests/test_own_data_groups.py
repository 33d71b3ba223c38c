"""Which rows stay together, judged by how the model then does on fresh rows."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from statsmodels.regression.linear_model import OLS

from course_utils.own_data import code_for, prepare, train
from course_utils.own_data.split import Split
from course_utils.tables import read_table

from .test_own_data import sample, told


def survey(rng, rows):
    mood = rng.normal(size=rows)
    table = pd.DataFrame(2.5 * mood[:, None] + rng.normal(size=(rows, 10)) > 0).add_prefix("q")
    return table.astype(float).assign(y=rng.random(rows) < expit(2 * mood))


def symptoms(rng, rows):
    ill = rng.random(rows) < 0.3
    table = pd.DataFrame(ill[:, None] & (rng.random((rows, 15)) < 0.6)).add_prefix("s")
    return table.astype(float).assign(y=rng.random(rows) < np.where(ill, 0.7, 0.1))


def symptoms_by_ward(rng, rows):
    return symptoms(rng, rows).assign(ward=rng.choice(list("abcdefghijklmno"), rows))


def checklist(rng, rows):
    """The label is a fixed function of the answers, so equal rows never disagree."""
    return symptoms(rng, rows).assign(y=lambda table: table.filter(like="s").sum(axis=1) > 8)


def idle_customers(rng, rows, idle=0.0, buy=0.0):
    active, amounts = rng.random(rows) < 0.5, rng.gamma(2, size=(rows, 8))
    table = pd.DataFrame(np.where(active[:, None], amounts, idle)).add_prefix("x")
    return table.assign(y=rng.random(rows) < np.where(active, expit(amounts[:, 0] - 1), buy))


def unknown_customers(rng, rows):
    return idle_customers(rng, rows, idle=-1.0, buy=0.2)


COMMON = [survey, symptoms, symptoms_by_ward, checklist, idle_customers, unknown_customers]


def visits(rng, patients=60, each=8):
    """The label is a coin toss for each patient, so nothing beats 50% on a new one."""
    who = np.repeat(np.arange(patients), each)
    values = rng.normal(size=(patients, 30))[who] + 0.2 * rng.normal(size=(len(who), 30))
    y = rng.permutation(patients)[who] % 2
    return pd.DataFrame(values).add_prefix("v").assign(patient_id=who + 100, y=y)


def stay_together(problem, keys):
    part = np.full(len(problem.table), -1)
    part[problem.rows.train] = problem.rows.fold
    return pd.Series(part).groupby(np.asarray(keys)).nunique().max() == 1


@pytest.mark.parametrize("draw", COMMON)
def test_common_patterns_are_dealt_evenly_and_the_result_holds_on_fresh_rows(draw):
    rng = np.random.default_rng(0)
    table, fresh = draw(rng, 3000), draw(rng, 20_000)
    problem = prepare(table, "y")
    test = problem.rows.test
    assert 0.18 < len(test) / len(table) < 0.22
    assert table["y"][test].mean() == pytest.approx(table["y"].mean(), abs=0.03)
    report = train(problem).report()
    truth = report.model.score(fresh[list(problem.features)], fresh["y"].astype(int))
    assert report.test.accuracy == pytest.approx(truth, abs=0.045)  # 2.5 standard errors


@pytest.mark.parametrize("kind", ["measurements", "yes/no"])
def test_an_oversampled_class_does_not_leak(kind):
    values = np.random.default_rng(0).normal(size=(400, 20))
    table = pd.DataFrame(values > 0 if kind == "yes/no" else values).add_prefix("x")
    table["y"] = np.arange(400) < 10
    table = pd.concat([table, table[:10].sample(380, replace=True, random_state=0)])
    assert stay_together(prepare(table, "y"), table.index)


def test_one_row_pasted_many_times_does_not_leak():
    table = sample().iloc[[*range(300), *[7] * 80]]
    assert stay_together(prepare(table, "y"), table.index)


def test_copies_with_different_labels_do_not_leak():
    table = pd.concat([sample(100)] * 8)
    table["y"] = np.random.default_rng(0).integers(0, 2, 800)
    assert stay_together(prepare(table, "y"), table.index)


def test_copies_do_not_make_a_class_big_enough():
    table = sample().assign(y=np.arange(300) < 3).iloc[[*range(300), *[0, 1, 2] * 99]]
    with pytest.raises(ValueError, match="3 distinct rows"):
        prepare(table, "y")


def test_a_large_group_that_is_wrong_widens_the_interval():
    rows = Split(np.arange(0), np.arange(100), np.arange(0), None, np.minimum(np.arange(100), 70))
    right = np.arange(100) < 65
    options = {"groups": rows.group, "use_correction": False}
    mean = OLS(right * 1.0, np.ones(100)).fit(cov_type="cluster", cov_kwds=options)
    assert rows.independent_rows(right) == round(0.65 * 0.35 / mean.bse[0] ** 2) < 10
    assert rows.independent_rows(np.ones(100, bool)) == 71


def test_repeated_patients_score_at_chance():
    reports = [train(prepare(visits(np.random.default_rng(s)), "y")).report() for s in range(4)]
    accuracy = np.mean([report.test.accuracy for report in reports])
    assert accuracy == pytest.approx(0.5, abs=0.18)  # 2.5 standard errors on 48 patients
    assert [report.independent_rows for report in reports] == [12] * 4


@pytest.mark.parametrize("patients", [18, 60])
@pytest.mark.parametrize("name, form", [("patient_id", int), ("Subject #", int), ("patient", hex)])
def test_a_subject_stays_on_one_side_and_is_no_feature(name, form, patients):
    table = visits(np.random.default_rng(0), patients).rename(columns={"patient_id": name})
    table[name] = table[name].map(form)
    problem = prepare(table, "y")
    assert stay_together(problem, table[name]) and name not in problem.features
    assert f"Rows with the same {name!r} stay" in told(problem)


@pytest.mark.parametrize("ill", [range(60), range(58), range(6)])
def test_patients_who_fall_ill_at_their_last_visit_reach_every_part(ill):
    table = visits(np.random.default_rng(0))
    table["y"] = (table.index % 8 == 7) & (table["patient_id"] - 100).isin(ill)
    problem = prepare(table, "y")
    assert stay_together(problem, table["patient_id"])
    assert table["y"][problem.rows.test].any() and len(problem.rows.test) == 96


def test_gaps_stand_ins_and_crossed_identifiers_do_not_chain_rows_together():
    rng = np.random.default_rng(0)
    table = visits(rng, 100).assign(nurse_id=rng.integers(0, 150, 800))
    table["patient_id"] = np.r_[[np.nan] * 80, [0] * 240, table["patient_id"][320:]]
    table.loc[::50, "y"] = np.nan
    problem = prepare(table, "y")
    assert problem.subjects == ("patient_id",)
    assert stay_together(problem, table["patient_id"].where(table["y"].notna()).replace(0, np.nan))
    assert 0.15 < len(problem.rows.test) / 800 < 0.25


def test_a_copy_under_another_identifier_stays_with_its_original():
    table = visits(np.random.default_rng(0))
    table = pd.concat([table, table.assign(patient_id=table["patient_id"] + 1000)])
    assert stay_together(prepare(table, "y"), table.index // 8)


def test_a_category_with_a_name_like_an_identifier_is_no_subject():
    problem = prepare(sample().assign(region_id=np.arange(300) % 12), "y")
    assert not problem.subjects and "region_id" in problem.features


def test_a_class_of_three_patients_is_refused():
    table = visits(np.random.default_rng(0)).assign(y=lambda table: table["patient_id"] < 103)
    with pytest.raises(ValueError, match="same 'patient_id'.*only 3 such groups"):
        prepare(table, "y")


def test_the_generated_code_keeps_the_groups(tmp_path):
    visits(np.random.default_rng(0)).to_csv(path := tmp_path / "visits.csv", index=False)
    training = train(prepare(read_table(path), "y"))
    exec(code_for(training, path), made := {})
    assert made["test_rows"].index.tolist() == training.problem.rows.test.tolist()
    accuracy = made["model"].score(made["test_rows"], made["y_test"])
    assert accuracy == training.report().test.accuracy
