"""Time `fit` against the fastest of scikit-learn and glum.

    python -m benchmarks.fit [shape ...] [--seed N] [--lam L]

All minimize the same cost from a cold start, with their checks on input. Each peer runs at the
loosest tolerance, in powers of ten, that ends within 1e-8 of the minimum. With more than two
classes every one-vs-all classifier must end there. A peer's threads can get in each other's
way, so the fastest peer is also timed on one thread.
"""

import argparse
import time
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

import course_utils as cu
from course_utils.inputs import Array

from .problems import KINDS, PROBLEMS, problem
from .timing import best_time, best_times

Run = Callable[[], object]
GAP = 1e-8
PEERS = [
    "newton-cholesky",
    "lbfgs",
    "newton-cg",
    "glum",
    "newton-cd-gram",
    "newton-cd",
    "liblinear",
]


def run_peer(
    peer: str, features: Array, targets: Array, lam: float, tolerance: float, steps: int
) -> tuple[Array, bool]:
    """A theta for each row of `targets`, and whether the limit on steps cut a fit short."""
    if peer == "glum":
        model = GeneralizedLinearRegressor(
            family="binomial", alpha=lam / len(features), l1_ratio=0, gradient_tol=tolerance
        )
    else:
        # liblinear penalizes the intercept; this scaling makes that penalty negligible.
        model = LogisticRegression(alpha=lam, solver=peer, tol=tolerance, intercept_scaling=1e3)
    model.max_iter = steps
    thetas, cut_short = [], False
    for y in targets:
        model.fit(features, y)
        thetas.append(np.append(model.intercept_, model.coef_))
        cut_short |= np.max(model.n_iter_) >= steps
    return np.array(thetas), cut_short


def costs(thetas: Array, X: Array, targets: Array, lam: float) -> Array:
    return np.array([cu.cost(theta, X, y, lam) for theta, y in zip(thetas, targets, strict=True)])


def fastest_peer(X: Array, targets: Array, lam: float, lowest: Array) -> tuple[Run, str]:
    """How to run it, and its name. A peer that falls behind is dropped."""
    features = np.ascontiguousarray(X[:, 1:])
    best, name, best_run = np.inf, "none", None
    for peer in PEERS if lam else PEERS[:-1]:  # liblinear needs a penalty
        digits, steps = 2, 50
        while digits <= 14:
            run = partial(run_peer, peer, features, targets, lam, 10.0**-digits, steps)
            started = time.perf_counter()
            try:
                thetas, cut_short = run()
            except np.linalg.LinAlgError:  # glum, on dependent columns
                break
            if time.perf_counter() - started > 2 * best + 0.2:  # with room for bad luck
                break
            if (costs(thetas, X, targets, lam) - lowest).max() <= GAP:
                if (seconds := best_time(run, 0.1)) < best:
                    best, name, best_run = seconds, f"{peer}, 1e-{digits}", run
                break
            digits, steps = (digits, 3 * steps) if cut_short else (digits + 1, steps)
    if best_run is None:
        raise SystemExit("No peer reached the minimum.")
    return best_run, name


def extra_memory(run: Run) -> int:
    """The most bytes that `run` holds at one time."""
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


class Result(NamedTuple):
    X: Array
    ours: float  # seconds, as is the next
    peer: float
    peer_run: Run
    peer_name: str
    gap: float
    memory: int


def compare(name: str, seed: int, lam: float) -> Result:
    X, labels = problem(name, seed)
    classes = np.unique(labels)
    targets = np.array([labels == k for k in (classes if len(classes) > 2 else [1])], dtype=float)

    def ours() -> Array:
        if len(classes) > 2:
            return cu.fit_one_vs_all(X, labels, lam).thetas
        return cu.fit(X, labels, lam).theta[None]

    reached = costs(ours(), X, targets, lam)
    reference, _ = run_peer("newton-cholesky", X[:, 1:], targets, lam, 1e-12, 200)
    lowest = np.minimum(reached, costs(reference, X, targets, lam))
    gap = (reached - lowest).max()
    if gap > GAP:
        raise SystemExit(f"{name}: fit ended {gap:.1e} above the minimum.")
    peer, peer_name = fastest_peer(X, targets, lam, lowest)
    our_time, peer_time = best_times(ours, peer)
    return Result(X, our_time, peer_time, peer, peer_name, gap, extra_memory(ours))


def table_row(name: str, result: Result) -> str:
    X, our_time, peer_time, peer_run, peer, gap, memory = result
    with threadpool_limits(1):
        one_thread = best_time(peer_run)
    return (
        f"| {name} | {X.shape[0]:,} × {X.shape[1] - 1} | {our_time * 1e3:.2f} | "
        f"{peer_time * 1e3:.2f} | {peer} | {peer_time / our_time:.1f}× | "
        f"{one_thread / our_time:.1f}× | {gap:.0e} | "
        f"{memory / X.nbytes:.2f} | {X.nbytes / 1e6:.2f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Time fit against scikit-learn and glum.")
    kinds = " or ".join(f"-{kind}" for kind in KINDS)
    shapes = f"{', '.join(PROBLEMS)}; or 5000x30, with {kinds} after it"
    parser.add_argument("shapes", nargs="*", default=list(PROBLEMS), help=shapes)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--lam", type=float, default=1.0)
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # peers warn when a loose setting stops them early
    print(
        "| Problem | Rows × features | Ours, ms | Peer, ms | Fastest peer, tolerance | Speed-up "
        "| With the peer on one thread | Our gap | Extra memory ÷ X | X, MB |\n"
        "|---|---|--:|--:|---|--:|--:|--:|--:|--:|"
    )
    for name in options.shapes:
        print(table_row(name, compare(name, options.seed, options.lam)), flush=True)


if __name__ == "__main__":
    main()
