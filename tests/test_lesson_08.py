"""What lesson 8 says about its explorers and its numbers."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.stats.proportion import proportion_confint

import course_utils as cu
from course_utils.classifier import LogisticClassifier
from course_utils.datasets import wisconsin
from course_utils.explore.alarms import THRESHOLDS, AlarmExplorer
from course_utils.explore.calibration import FACTORS, CalibrationExplorer, group_by_h
from course_utils.explore.prices import MISS_PRICES, PriceExplorer
from course_utils.judging import TWO_FEATURES, rate_interval, split_masses, validation_scores

Z, Y = validation_scores()
H = cu.sigmoid(Z)


def drawn_counts(explorer):
    return [int(text.get_text()) for text in explorer.matrix.counts]


def bars_across_the_diagonal(explorer):
    low, high, _ = explorer.bars.get_ydata().reshape(-1, 3).T
    said = explorer.dots.get_xdata()
    return (low <= said) & (said <= high)


def test_the_three_parts_share_no_row_and_have_the_same_prevalence():
    parts = split_masses(wisconsin().feature_names)
    assert [len(part.y) for part in parts] == [200, 200, 169]
    assert len(np.unique(np.vstack([part.features for part in parts]), axis=0)) == 569
    assert [round(part.y.mean(), 2) for part in parts] == [pytest.approx(0.37, abs=0.011)] * 3
    assert np.array_equal(split_masses()[1].features, parts[1].features[:, :2])


@pytest.mark.parametrize("lam", [0.1, 1, 10])
def test_scikit_learn_agrees_at_alpha_equal_to_lambda(lam):
    train, val, _ = split_masses()
    regression = LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-10)
    theirs = make_pipeline(StandardScaler(), regression).fit(*train).predict_proba(val.features)
    ours = LogisticClassifier(lam).fit(*train).predict_proba(val.features)
    assert ours == pytest.approx(theirs, abs=1e-5)
    assert LogisticRegression().alpha == LogisticClassifier().lam == 1


def test_the_interval_is_wilsons():
    hits, total = np.array([(0, 1), (1, 1), (0, 9), (10, 10), (59, 74), (1200, 2000)]).T
    expected = proportion_confint(hits, total, method="wilson")
    assert np.array(rate_interval(hits, total)) == pytest.approx(np.array(expected), abs=1e-7)
    assert np.round(rate_interval(59, 74), 2).tolist() == [0.69, 0.87]
    assert np.round(rate_interval(10, 10), 2).tolist() == [0.72, 1]
    assert np.round(rate_interval(1200, 2000), 2).tolist() == [0.58, 0.62]


@pytest.mark.parametrize(("hits", "total"), [(0, 0), (5, 4), (-1, 4), (np.nan, 4)])
def test_what_is_no_rate_has_no_interval(hits, total):
    with pytest.raises(ValueError, match="not a rate"):
        rate_interval(hits, total)


@pytest.mark.parametrize("threshold", [0, 0.07, 0.29, 0.5, 0.58, 0.99])
def test_the_panels_agree_with_scikit_learn(threshold):
    alarms, prices = (kind().set(threshold=threshold) for kind in (AlarmExplorer, PriceExplorer))
    flagged = threshold <= H
    tn, fp, fn, tp = metrics.confusion_matrix(Y, flagged).ravel()
    assert drawn_counts(alarms) == drawn_counts(prices) == [tn, fp, fn, tp]
    rates = [metrics.precision_score(Y, flagged), metrics.recall_score(Y, flagged)]
    assert [dot.get_ydata()[0] for dot in alarms.dots] == pytest.approx(rates)
    assert prices.roc_dot.get_xydata()[0] == pytest.approx([fp / 126, tp / 74])
    assert prices.bill_dot.get_xydata()[0] == pytest.approx([threshold, fp + 4 * fn])


def test_a_lower_threshold_catches_more_and_is_less_accurate():
    explorer = AlarmExplorer()
    assert "87.0%, with 11 false alarms and 15 misses" in explorer.shown.text
    assert "80.5%, with 36 false alarms and 3 misses" in explorer.set(threshold=0.2).shown.text
    assert "88.5%" in explorer.set(threshold=0.46).shown.text


def test_either_rate_alone_can_be_made_perfect():
    explorer = AlarmExplorer()
    full_recall, full_precision = explorer.recall == 1, explorer.precision == 1
    assert THRESHOLDS[full_recall].max() == 0.04
    assert explorer.outcomes[full_recall, 1].min() == 89
    assert np.array_equal(np.flatnonzero(full_precision), np.arange(78, 100))
    assert explorer.outcomes[full_precision, 2].min() == 26
    assert (np.diff(explorer.recall) <= 0).all()
    assert (np.diff(explorer.precision[:-1]) < 0).any()


def test_with_nothing_flagged_precision_is_explained():
    text = AlarmExplorer().set(threshold=1).shown.text
    assert "Precision has no value" in text
    assert "63.0%" in text


def test_more_features_give_a_larger_area():
    models = TWO_FEATURES[1:], TWO_FEATURES, wisconsin().feature_names
    one, two, thirty = (metrics.roc_auc_score(Y, validation_scores(names)[0]) for names in models)
    assert 0.5 < one < two < 0.98 < thirty


def test_four_of_five_bars_cross_the_diagonal():
    explorer = CalibrationExplorer()
    shares, said = calibration_curve(Y, H, n_bins=5, strategy="uniform")
    assert explorer.dots.get_xydata() == pytest.approx(np.column_stack([said, shares]))
    assert bars_across_the_diagonal(explorer).tolist() == [True, True, True, False, True]
    _, ones, rows = group_by_h(H, Y, 5)
    assert (round(said[3], 2), ones[3], rows[3]) == (0.68, 6, 16)


def test_a_calibrated_model_has_a_stray_bar_about_one_time_in_five():
    rng, strays = np.random.default_rng(0), []
    for _ in range(1000):
        total_h, ones, rows = group_by_h(H, (rng.random(len(H)) < H).astype(int), 5)
        low, high = rate_interval(ones, rows)
        strays.append(((total_h / rows < low) | (total_h / rows > high)).any())
    assert 0.15 < np.mean(strays) < 0.25


def test_only_the_log_loss_notices_a_factor():
    explorer = CalibrationExplorer()
    for factor in FACTORS:
        assert f"87.0%. AUC: {metrics.roc_auc_score(Y, factor * Z):.3f}" in (
            explorer.set(factor=factor).shown.text
        )
    for factor, loss in (1, "0.286"), (0.3, "0.446"), (5, "0.597"):
        assert f"loss: {loss}" in explorer.set(factor=factor).shown.text
    assert explorer.dots.get_xydata()[[0, -1]].round(2).tolist() == [[0.01, 0.1], [0.99, 0.85]]
    said, shares = explorer.set(factor=0.3).dots.get_data()
    assert np.polyfit(said, shares, 1)[0] > 1.5


def test_more_bins_give_longer_bars():
    explorer = CalibrationExplorer()
    few, many = (np.diff(explorer.set(bins=bins).bars.get_ydata())[::3].mean() for bins in (5, 20))
    assert many > 1.5 * few
    assert "rest on 2 to" in explorer.shown.text


def test_the_bills_at_prices_four_and_nine():
    explorer = PriceExplorer()
    assert "= 71." in explorer.shown.text
    assert "0.20, the bill is 48. The lowest on this curve is 45, at 0.23" in explorer.shown.text
    text = explorer.set(miss_price=9).shown.text
    assert "= 146. Flagging every mass: 126" in text
    assert "0.10, the bill is 89. The lowest on this curve is 60, at 0.23" in text
    assert Y[(H >= 0.1) & (H < 0.23)].tolist() == [0] * 29


def test_the_price_moves_only_the_bill_and_the_derived_threshold():
    explorer, derived = PriceExplorer(), {}
    for price in MISS_PRICES:
        derived[price] = explorer.set(miss_price=price).derived.get_xdata()[0]
        assert np.isclose(THRESHOLDS, derived[price]).any()
        assert drawn_counts(explorer) == [115, 11, 15, 59]
        low, high = explorer.curve.axes.get_ylim()
        assert low < explorer.bills().min() < explorer.bills().max() < high
    assert [derived[1], derived[3], derived[9]] == [1 / 2, 1 / 4, 1 / 10]


def test_the_weight_of_radius_depends_on_the_penalty_and_on_its_company():
    pair, trio = split_masses()[0], split_masses([*TWO_FEATURES, "mean perimeter"])[0]
    radius = [LogisticClassifier(lam).fit(*pair).coef_[0, 0] for lam in (0, 1, 10)]
    assert np.round(radius, 2).tolist() == [3.43, 2.75, 1.47]
    assert np.exp(radius).round().tolist() == [31, 16, 4]
    assert LogisticClassifier(0).fit(*trio).coef_[0, 0] == pytest.approx(-27.43, abs=0.005)
    assert np.corrcoef(trio.features.T)[0, 2].round(3) == 0.998


def test_a_large_lambda_crowds_h_towards_the_share_of_malignant_masses():
    train, val, _ = split_masses(TWO_FEATURES)
    h = LogisticClassifier(lam=1e4).fit(train.features, train.y).predict_proba(val.features)[:, 1]
    assert h == pytest.approx(train.y.mean(), abs=0.03)
