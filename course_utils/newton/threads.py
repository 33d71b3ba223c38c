"""Who gets the processor's cores during a fit.

The linear algebra library (BLAS) spreads even small products over all cores, and stalls when
another program holds one of them. So a fit keeps BLAS to one thread, and shares out whole blocks
of rows itself, to as many threads as BLAS had been allowed. Fits of several classes can take a
thread each instead.
"""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import cache, reduce
from itertools import chain, takewhile
from operator import iadd
from types import ModuleType
from typing import Any

import numpy as np

MAX_THREADS = 4  # more would queue for memory and for the interpreter


@cache
def linalg() -> ModuleType:
    """Imported on first use, since it takes longer to import than all the rest of the package."""
    from scipy import linalg

    return linalg


@cache
def _blas_libraries() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    linalg()  # it brings a BLAS of its own
    return ThreadpoolController().select(user_api="blas").lib_controllers


class _Cores:
    """Inside `with cores:` BLAS has one thread. Its setting returns when the last fit ends."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._fits = 0
        self._allowed: list[int] = []
        self._this_thread = threading.local()

    def __enter__(self) -> None:
        with self._lock:
            if self._fits == 0:
                self._allowed = [blas.get_num_threads() for blas in _blas_libraries()]
                for blas in _blas_libraries():
                    blas.set_num_threads(1)
                self._pool = ThreadPoolExecutor(MAX_THREADS - 1)  # starts no thread until needed
            self._fits += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._fits -= 1
            if self._fits == 0:
                self._pool.shutdown(wait=False)
                for blas, threads in zip(_blas_libraries(), self._allowed, strict=True):
                    blas.set_num_threads(threads)

    def threads(self, wanted: int) -> int:
        if wanted > 1 and self._fits and not hasattr(self._this_thread, "has_one_core"):
            return min(wanted, *self._allowed, MAX_THREADS)
        return 1

    def side_by_side[T](self, jobs: Sequence[Iterable[T]]) -> Iterator[T]:
        """All that each job yields, in order. Whole jobs are shared out, instead of blocks."""
        unwanted = threading.Event()

        def finish(job: Iterable[T]) -> list[T]:
            self._this_thread.has_one_core = True
            return list(takewhile(lambda _: not unwanted.is_set(), job))

        with self, ThreadPoolExecutor(self.threads(len(jobs)), "job") as pool:
            try:
                yield from chain.from_iterable(pool.map(finish, jobs))
            finally:  # if the caller gives up, each job ends at its next result
                unwanted.set()
                pool.shutdown(cancel_futures=True)

    def total(self, work: Callable[[slice], Any], blocks: Sequence[slice], threads: int) -> Any:
        """The sum of `work(block)` over the blocks, added in place: each may be a Hessian."""
        threads = min(threads, len(blocks))

        def share(thread: int) -> Any:
            with np.errstate(all="ignore"):  # a new thread does not inherit the fit's setting
                return reduce(iadd, map(work, blocks[thread::threads]))

        if threads == 1:
            return share(0)
        others = self._pool.map(share, range(1, threads))
        return reduce(iadd, others, share(0))


cores = _Cores()


def cores_for(X: np.ndarray) -> AbstractContextManager[None]:
    """`cores`, unless X is too small for BLAS to use threads on it anyway."""
    return cores if X.size * X.shape[1] > 150_000 else nullcontext()
