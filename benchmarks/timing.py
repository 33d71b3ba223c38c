"""Time a function that runs in this process."""

import time
from collections.abc import Callable


def best_time(run: Callable[[], object], seconds: float = 0.25) -> float:
    """The quickest of at least three runs, and of as many as fit into `seconds`."""
    time.sleep(0.15)  # the last contestant's BLAS threads spin for a while before they rest
    best, runs, end = float("inf"), 0, time.perf_counter() + seconds
    while runs < 3 or time.perf_counter() < end:
        started = time.perf_counter()
        run()
        best, runs = min(best, time.perf_counter() - started), runs + 1
    return best


def best_times(*runs: Callable[[], object]) -> list[float]:
    """The quickest of each, timed by turns so that a slow spell of the machine hits all alike."""
    turns = [[best_time(run, 0.05) for run in runs] for _ in range(3)]
    return [min(times) for times in zip(*turns, strict=True)]
