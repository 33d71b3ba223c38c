"""Work out a slider's stops before it reaches them, while the kernel has nothing else to do."""

import asyncio
import gc
import time
from collections.abc import Callable, Iterable
from typing import Any

from ..newton.threads import cores

IDLE_SECONDS = 0.5  # how long to stand back after the kernel had other work
GAP_SECONDS = 0.02  # left free between two stops, so that a waiting cell or drag gets its turn
BUSY_SECONDS = 0.003  # more processor time than this during a wait means other work


def compute_ahead(cached: Callable[..., object], settings: Iterable[tuple[Any, ...]]) -> None:
    """Call `cached(*setting)` for each setting, one at a time, and return at once.

    `cached` keeps its own results (functools.cache), so a stop that is needed early is simply
    computed on demand, with the same answer.
    """
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:  # outside Jupyter nobody is dragging
        return
    waiting = list(settings)

    def wait(seconds: float) -> None:
        if waiting:
            loop.call_later(seconds, take_turn, time.process_time())

    def take_turn(used: float) -> None:
        if time.process_time() - used > BUSY_SECONDS:
            wait(IDLE_SECONDS)
        else:
            with cores:  # idle BLAS threads would spin on, and look like other work
                cached(*waiting.pop(0))
            wait(GAP_SECONDS)

    wait(IDLE_SECONDS)


def collect_garbage_ahead() -> None:
    """Python's full collection takes about 0.1 s. If one is nearly due, do it before a drag can."""

    def collect_if_due() -> None:
        if gc.get_count()[2] > gc.get_threshold()[2] / 2:
            gc.collect()

    compute_ahead(collect_if_due, [()])
