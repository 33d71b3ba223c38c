import numpy as np
import pandas as pd
import pytest
from scipy.special import log_expit, softmax
from sklearn.exceptions import NotFittedError
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import course_utils as cu
from course_utils import datasets
from course_utils.classifier import LogisticClassifier, class_probabilities


def peer(lam):
    return LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-12)


@parametrize_with_checks([LogisticClassifier(), LogisticClassifier(degree=2, standardize=False)])
def test_scikit_learn_conventions(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or the array API check skips itself
    check(estimator)


def test_two_classes_match_a_scikit_learn_pipeline():
    data = datasets.wisconsin()
    ours = LogisticClassifier(lam=3).fit(data.features, data.y)
    theirs = make_pipeline(StandardScaler(), peer(3)).fit(data.features, data.y)
    assert ours.coef_ == pytest.approx(theirs[-1].coef_, abs=1e-7)
    assert ours.intercept_ == pytest.approx(theirs[-1].intercept_, abs=1e-7)
    assert ours.scale_ == pytest.approx(theirs[0].scale_)
    assert ours.predict_proba(data.features) == pytest.approx(theirs.predict_proba(data.features))


def test_without_standardizing_the_weights_are_in_the_features_units():
    data = datasets.admissions()
    ours = LogisticClassifier(standardize=False).fit(data.features, data.y)
    assert ours.coef_ == pytest.approx(peer(1).fit(data.features, data.y).coef_)


def test_three_classes_at_degree_two_match_a_scikit_learn_pipeline():
    data = datasets.penguins()
    ours = LogisticClassifier(degree=2).fit(data.features, data.y)
    terms = StandardScaler(), PolynomialFeatures(2, include_bias=False), StandardScaler()
    theirs = make_pipeline(*terms, OneVsRestClassifier(peer(1))).fit(data.features, data.y)
    expected = theirs.predict_proba(data.features)
    assert ours.predict_proba(data.features) == pytest.approx(expected, abs=1e-7)
    assert (ours.predict(data.features) == theirs.predict(data.features)).all()


@pytest.mark.parametrize("degree", [1, 4])
@pytest.mark.parametrize(("unit", "zero"), [(1e4, 1.7e9), (1e-200, 0), (1e200, 0)])
def test_predictions_depend_on_neither_units_nor_zero(degree, unit, zero):
    data = datasets.microchips()
    moved = data.features * [unit, 1] + [zero, 0]
    expected = LogisticClassifier(degree=degree).fit(data.features, data.y)
    model = LogisticClassifier(degree=degree).fit(moved, data.y)
    assert model.predict_proba(moved) == pytest.approx(expected.predict_proba(data.features))


def test_a_row_does_not_depend_on_its_neighbours():
    data = datasets.penguins()
    model = LogisticClassifier(degree=2).fit(data.features, data.y)
    assert model.predict_proba(data.features[:1]) == pytest.approx(
        model.predict_proba(data.features)[:1]
    )


@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("constant", [0, 0.1, 1e12 / 3])
def test_a_column_that_was_constant_in_training_has_no_say(degree, constant):
    data = datasets.admissions()
    padded = np.c_[data.features, np.full(100, constant)]
    model = LogisticClassifier(degree=degree).fit(padded, data.y)
    expected = LogisticClassifier(degree=degree).fit(data.features, data.y)
    padded[:, 2] += 5
    assert model.predict_proba(padded) == pytest.approx(expected.predict_proba(data.features))


def test_probabilities_sum_to_one_where_every_sigmoid_underflows():
    model = LogisticClassifier().fit([[0], [1], [2]], ["a", "b", "c"])
    model.coef_[:], model.intercept_[:] = 0, [-10_000, -10_000 + np.log(3), -20_000]
    assert model.predict_proba([[1]])[0] == pytest.approx([0.25, 0.75, 0])


@pytest.mark.parametrize("shift", [-1e6, -700, -45, -39, -5, 0, 30, 800])
def test_one_vs_all_probabilities_keep_their_ratios_at_any_distance(shift):
    z = np.random.default_rng(0).normal(shift, 8, size=(200, 5))
    np.testing.assert_allclose(class_probabilities(z), softmax(log_expit(z), axis=1), rtol=1e-12)


def test_grid_search_over_a_pipeline_finds_the_curved_boundary():
    data = datasets.microchips()
    table = pd.DataFrame(data.features, columns=data.feature_names)
    table.iloc[0, 0] = np.nan
    grid = {"logisticclassifier__degree": [1, 2], "logisticclassifier__lam": [0.1, 10]}
    search = GridSearchCV(make_pipeline(SimpleImputer(), LogisticClassifier()), grid)
    search.fit(table, np.array(data.class_names)[data.y])
    assert search.best_params_["logisticclassifier__degree"] == 2
    assert search.best_score_ > 0.75


@pytest.mark.parametrize(
    ("options", "message"),
    [({"lam": -1}, "lam"), ({"degree": 0}, "degree"), ({"degree": 1.5}, "degree")],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        LogisticClassifier(**options).fit([[0], [1]], [0, 1])


def test_a_failed_refit_does_not_mix_old_weights_with_new_scaling():
    model = LogisticClassifier(lam=0).fit([[0], [1], [2], [3]], [0, 1, 0, 1])
    with pytest.raises(cu.NoMinimumError):
        model.fit([[10], [20]], [0, 1])
    with pytest.raises(NotFittedError):
        model.predict([[0]])
