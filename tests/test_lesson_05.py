"""What lesson 5 says of Newton's method, the race, and runs that stop."""

import asyncio

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize

import course_utils as cu
from course_utils import datasets
from course_utils.explore import ahead
from course_utils.explore.newton import NewtonExplorer
from course_utils.explore.race import RATIOS, SIZES, RaceExplorer
from course_utils.model import hessian
from course_utils.race import BUDGET, ROWS, Run, draw_problem, newton_work, race

ADMISSIONS = datasets.admissions()


def run(X, y, method="BFGS", **options):
    start = np.zeros(X.shape[1])
    return minimize(cu.cost, start, args=(X, y), jac=cu.gradient, method=method, options=options)


def work(n, ratio):
    runs = race(n, ratio).runs
    return {name: run.spent if run.finished else np.inf for name, run in runs.items()}


def test_the_hessian_is_the_derivative_of_the_gradient():
    X, y = draw_problem(2, 3)
    theta = np.array([0.3, -0.7, 0.4])
    assert hessian(theta, X) == pytest.approx(approx_fprime(theta, cu.gradient, 1e-7, X, y), 1e-4)


def test_how_many_gradients_scipy_needs_on_the_raw_marks():
    X, y = cu.add_intercept(ADMISSIONS.features), ADMISSIONS.y
    # Another order of the rows rounds the sums differently, as another computer may.
    orders = [np.random.default_rng(seed).permutation(len(y)) for seed in range(25)]
    counts = {
        method: [run(X[order], y[order], method).njev for order in orders]
        for method in ("CG", "BFGS", "L-BFGS-B")
    }
    assert all(20 < count < 40 for count in counts["BFGS"] + counts["L-BFGS-B"])
    assert 70 < np.median(counts["CG"]) < 130
    assert min(counts["CG"]) < max(counts["CG"]) < 1000
    assert (np.diff(cu.gradient_descent(X, y, 0.0008, 5000).costs) < 0).all()


def test_newton_overshoots_and_then_doubles_its_digits():
    explorer = NewtonExplorer().set(step=4)
    path = explorer.path()
    assert path[1] < path[-1] < path[0]
    assert np.log10(explorer.gaps.get_ydata()[2:]).round().tolist() == [-2, -4, -11]
    assert explorer.cost(2.0) == pytest.approx(cu.cost([2], np.ones((100, 1)), ADMISSIONS.y))


def test_newton_is_lost_from_a_far_start():
    explorer = NewtonExplorer().set(step=6)
    for tenths in range(20, 31):
        lost = "out of the picture" in explorer.set(start=tenths / 10).shown.text
        assert lost == (tenths >= 23)


def test_work_is_the_number_of_evaluations_that_scipy_counts():
    X, y = draw_problem(10, 10)
    result = run(X, y, "CG", gtol=0, maxiter=8)
    record = race(10, 10).runs["CG"]
    assert record.work[result.nfev - 1] == result.nfev
    assert record.gaps[result.nfev - 1] == pytest.approx(result.fun - cu.fit(X, y).cost)


@pytest.mark.parametrize(("n", "ratio"), [(2, 1), (2, 5), (10, 1), (10, 3), (40, 2)])
def test_no_learning_rate_does_much_better_than_the_chosen_one(n, ratio):
    X, y = draw_problem(n, ratio)
    minimum, rates = cu.fit(X, y).cost, race(n, ratio).alpha * np.geomspace(0.3, 3, 15)
    best = min(Run(X, y, minimum).by_descent(alpha).spent for alpha in rates)
    assert work(n, ratio)["gradient descent"] <= 1.15 * best < BUDGET


def test_with_equal_spreads_descent_is_near_the_lead_and_newton_last():
    spent = work(10, 1)
    assert spent["gradient descent"] <= min(spent.values()) + 2
    assert max(spent, key=spent.get) == "Newton"
    assert len(race(10, 1).runs["Newton"].work) == 1 + 4
    assert "6.5 units" in RaceExplorer().shown.text


def test_the_order_of_dropping_out():
    def first_failure(name):
        return min((ratio for ratio in RATIOS if work(10, ratio)[name] == np.inf), default=np.inf)

    assert first_failure("gradient descent") == 30 < first_failure("CG") < first_failure("L-BFGS")
    assert work(10, 1000)["L-BFGS"] > 400
    assert work(10, 1000)["BFGS"] < 2 * work(10, 1)["BFGS"]


def test_newton_ignores_the_units():
    for ratio in RATIOS:
        gaps = race(10, ratio).runs["Newton"].gaps
        assert gaps == pytest.approx(race(10, 1).runs["Newton"].gaps, abs=1e-10)


def test_newton_pays_for_features():
    assert all(len(race(n, 1).runs["Newton"].work) - 1 in (4, 5) for n in SIZES)
    assert [1 + newton_work(ROWS, n) for n in (2, 40)] == pytest.approx([2.5, 22], rel=0.01)
    assert min(work(40, 1).values()) == work(40, 1)["L-BFGS"] < work(40, 1)["Newton"] / 5


def test_a_stricter_test_exposes_false_success_and_leaves_a_real_one():
    marks, y = ADMISSIONS.features, ADMISSIONS.y
    standard = (marks - marks.mean(axis=0)) / marks.std(axis=0)

    def movement(features, y):
        X = cu.add_intercept(features)
        loose = run(X, y)
        assert loose.success
        return abs(run(X, y, gtol=1e-8).x - loose.x).max()

    assert movement(standard, y) < 0.01
    assert movement(standard * [1, 1e-6], y) > 1e6
    assert movement([[-2], [-1], [1], [2]], [0, 0, 1, 1]) > 3


def test_stops_are_computed_ahead_once_each_without_holding_up_the_caller(monkeypatch):
    monkeypatch.setattr(ahead, "IDLE_SECONDS", 0.01)
    seen = []

    async def lesson():
        done = asyncio.Event()
        ahead.compute_ahead(lambda stop: done.set() if stop is None else seen.append(stop), stops)
        assert not seen
        await asyncio.wait_for(done.wait(), 30)

    stops = [(1,), (2,), (3,), (None,)]
    ahead.compute_ahead(seen.append, stops)  # without an event loop, nothing happens
    asyncio.run(lesson())
    assert seen == [1, 2, 3]


def test_from_a_far_start_each_jump_lands_further_away_on_the_other_side():
    explorer = NewtonExplorer().set(start=2.3, step=6)
    offsets = explorer.path() - np.log(explorer.share / (1 - explorer.share))
    assert len(offsets) > 3 and (offsets[1:] / offsets[:-1] < -1).all()
    curvatures = explorer.slope_and_curvature(np.linspace(2, 3, 11))[1]
    assert (np.diff(curvatures) < 0).all()


def test_a_run_that_is_cut_short_has_smaller_weights():
    chips = datasets.microchips()
    X = cu.polynomial_features(chips.features, 6)
    early, best = run(X, chips.y, maxiter=10).x, cu.fit(X, chips.y).theta
    assert np.linalg.norm(early) < np.linalg.norm(best) / 10
