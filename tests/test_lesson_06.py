"""The claims of 06_regularization about its explorer."""

import numpy as np
import pytest

import course_utils as cu
from course_utils.explore.chips import CURVE_LAMS, Sample, Sweep
from course_utils.explore.regularization import LAMS, RegularizationExplorer


def losses(lam, **sample):
    sweep = Sweep(Sample(**sample), 6)
    return sweep.losses(sweep.theta_at(lam))


def test_weights_shrink_training_loss_rises_and_held_out_loss_dips():
    sweep = Sweep(Sample(), 6)
    thetas = np.array([sweep.theta_at(lam) for lam in LAMS])
    training, held_out = sweep.losses(thetas)
    assert (np.diff(np.linalg.norm(thetas[:, 1:], axis=1)) < 0).all()
    assert (np.diff(training) > 0).all()
    assert LAMS[held_out.argmin()] == 0.1
    assert held_out[0] > 2 * np.log(2)
    h = cu.hypothesis(thetas[-1], sweep.X)
    assert h.min() > 0.4 and h.max() < 0.5
    assert round(thetas[-1, 0], 2) == -0.26


def test_a_small_lambda_depends_more_on_the_sample():
    grid = cu.polynomial_features(Sample(rows=300, seed=0).chips[0], 6)
    sweeps = [Sweep(Sample(seed=Sample().seed + k), 6) for k in range(6)]
    loose, tight = (
        np.var([cu.predict(sweep.theta_at(lam), grid) for sweep in sweeps], axis=0).mean()
        for lam in (1e-4, 1)
    )
    assert loose > 2 * tight


def test_more_rows_close_the_gap_and_more_noise_wants_a_larger_lambda():
    assert np.ptp(losses(0.001, rows=300)) < np.ptp(losses(0.001, rows=30)) / 10
    quiet, noisy = (CURVE_LAMS[Sweep(Sample(noise=n), 6).curves[1].argmin()] for n in (0.25, 3))
    assert noisy >= 10 * quiet


def test_added_chips_open_a_hole_at_a_tiny_lambda_only():
    explorer = RegularizationExplorer()
    spots = [(x1, x2) for x1 in (-0.25, -0.17, -0.09) for x2 in (0.0, 0.08)]
    for spot in spots:
        explorer.click(*spot)
    assert len(explorer.sample.added) == 6
    sweep, X = Sweep(explorer.sample, 6), cu.polynomial_features(spots, 6)
    assert not cu.predict(sweep.theta_at(1e-4), X).all()
    assert cu.predict(sweep.theta_at(1), X).all()


def test_clicks_add_and_remove_and_reset_undoes_them():
    explorer = RegularizationExplorer()
    first = explorer.image.value
    explorer.set(adds="accepted").click(1.2, 1.2)
    assert explorer.sample.added == ((1.2, 1.2, 1),) and "121 training" in explorer.shown.text
    explorer.click(1.21, 1.19)
    assert explorer.image.value == first
    explorer.click(*explorer.sample.chips[0][5])
    assert explorer.sample.removed == {5} and "119 training" in explorer.shown.text
    explorer.new_sample()
    assert "120 training" in explorer.shown.text and explorer.image.value != first
    explorer.reset()
    assert explorer.image.value == first


def test_settings_with_no_answer_are_explained_and_show_no_boundary():
    explorer = RegularizationExplorer().set(lam=0, rows=30)
    assert "no best θ" in explorer.shown.text
    assert explorer.shading.boundary not in explorer.shown.artists
    explorer.set(lam=1, rows=20)
    for kept_class in 0, None:
        for spot, label in zip(*explorer.sample.chips, strict=True):
            if label != kept_class:
                explorer.click(*spot)
        assert "both classes" in explorer.shown.text
        assert explorer.shown.artists == explorer.chips
    assert len(explorer.sample.chips[1]) == 0


def penalized(factor=1, first=1):
    def weights(theta):
        return theta * (np.arange(len(theta)) >= first)

    def cost(theta, X, y, lam):
        return cu.cost(theta, X, y) + factor * lam / (2 * len(y)) * np.sum(weights(theta) ** 2)

    def gradient(theta, X, y, lam):
        return cu.gradient(theta, X, y) + factor * lam / len(y) * weights(theta)

    return {"cost": cost, "gradient": gradient}


def test_right_functions_find_the_right_fit_at_every_lambda():
    explorer = RegularizationExplorer(**penalized())
    for lam in LAMS:
        assert "lead to the correct θ" in explorer.set(lam=lam).shown.text


def test_the_correct_fit_is_dotted_in_whenever_the_learners_differs():
    explorer = RegularizationExplorer(**penalized(factor=120)).set(lam=0.0)  # so no penalty
    assert explorer.dotted not in explorer.shown.artists
    for lam in 1.0, 0.01:
        assert explorer.dotted in explorer.set(lam=lam).shown.artists
        correct = RegularizationExplorer().set(lam=lam).shading.boundary
        np.testing.assert_allclose(explorer.dotted.get_xydata(), correct.get_xydata())


def stub(theta, X, y, lam):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("functions", "lam", "said"),
    [
        (penalized(first=0), 5, "a wrong θ"),
        (penalized(first=0), 1000, "θ₀ is −0.01."),
        (penalized(factor=120), 1, "training chips: 0.66"),
        (penalized(factor=-1), 1, "below 0"),
        ({"gradient": penalized(factor=-1)["gradient"]}, 1, "did not fall"),
        ({"cost": stub}, 1, "not written yet"),
        ({"cost": lambda *_: 1 / 0}, 1, "ZeroDivisionError"),
        ({"cost": lambda *_: np.nan}, 1, "returned NaN"),
        ({"cost": lambda *_: "<b>low</b>"}, 1, "&lt;b&gt;low"),
        ({"gradient": lambda theta, *_: theta[:, None]}, 1, "shape (28, 1)"),
    ],
)
def test_wrong_functions_are_shown_or_explained(functions, lam, said):
    assert said in RegularizationExplorer(**functions).set(lam=lam).readout.value


def test_the_high_powers_of_the_two_tests_are_small():
    features = Sample().chips[0]
    spreads = cu.polynomial_features(features, 6).std(axis=0)
    assert abs(features).max() < 1.15
    assert spreads[-7:].mean() < spreads[1:3].mean() / 3  # degree 6 against degree 1
