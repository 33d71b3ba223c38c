"""A class on a real JupyterHub: python -m benchmarks.classroom [--learners 30] [--seconds 60]

All sign in at once, then run lesson 6, then move λ once a second. Each time runs from the move
to the arrival of its picture's bytes. It needs Linux and `pip install ".[test,classroom]"`.
"""

import argparse
import asyncio
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Iterable
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp
import numpy as np
import psutil

from .hub import Hub, running_hub
from .learner import Learner

TARGET_MS, TARGET_KERNEL_MB = 250, 200


async def together(title: str, steps: Iterable[Awaitable[None]]) -> None:
    started = time.perf_counter()
    await asyncio.gather(*steps)
    print(f"{title}: {time.perf_counter() - started:.0f} s", flush=True)


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def report_processes(
    roles: dict[str, list[psutil.Process]], cpu_before: dict[str, float], moves: int
) -> float:
    """Print what each kind of process took. Returns the largest kernel's megabytes."""
    print("\n| Process | Count | Largest RSS, MB | Mean PSS, MB | CPU ms a move |")
    print("|---|--:|--:|--:|--:|")
    largest = {}
    for role, processes in roles.items():
        memory = [process.memory_full_info() for process in processes]
        largest[role] = max(each.rss for each in memory) / 1e6
        shared_out = np.mean([each.pss for each in memory]) / 1e6
        cpu = 1000 * (cpu_seconds(processes) - cpu_before[role]) / moves
        print(f"| {role} | {len(processes)} | {largest[role]:.0f} | {shared_out:.0f} | {cpu:.1f} |")
    return largest["kernel"]


async def hold_class(hub: Hub, size: int, seconds: int) -> bool:
    """Returns whether every target was met."""
    async with AsyncExitStack() as browsers:
        learners = []
        for number in range(size):
            cookies = aiohttp.CookieJar(unsafe=True)  # or it takes none from an IP address
            web = aiohttp.ClientSession(cookie_jar=cookies, raise_for_status=True)
            learners.append(Learner(hub, f"learner{number}", web))
            await browsers.enter_async_context(web)

        await together("All signed in", (learner.sign_in() for learner in learners))
        await together("All ran the lesson", (learner.run_lesson() for learner in learners))
        await asyncio.sleep(1)  # a cell's last outputs may come after its reply
        roles = hub.processes() | {"benchmark": [psutil.Process()]}
        cpu_before = {role: cpu_seconds(processes) for role, processes in roles.items()}
        await together("All moved λ", (learner.move_lambda(seconds) for learner in learners))
        moves = size * seconds
        kernel_mb = report_processes(roles, cpu_before, moves)

    errors = Counter(error for learner in learners for error in learner.errors)
    waits = [1000 * wait for learner in learners for wait in learner.waits]
    print(f"\n{len(waits)} pictures for {moves} moves, {errors.total()} errors")
    for error, count in errors.most_common():
        print(f"  {count} × {error}")
    if not waits:
        return False
    median, p95, p99, worst = np.percentile(waits, [50, 95, 99, 100])
    print(
        f"ms to the picture: median {median:.0f}, 95% {p95:.0f}, 99% {p99:.0f}, worst {worst:.0f}"
    )
    print(f"kB received a move: {sum(learner.traffic for learner in learners) / moves / 1000:.0f}")
    targets = {
        "no errors": not errors,
        f"95% within {TARGET_MS} ms": p95 <= TARGET_MS,
        f"at most {TARGET_KERNEL_MB} MB a kernel": kernel_mb <= TARGET_KERNEL_MB,
    }
    for target, met in targets.items():
        print(f"{'met' if met else 'MISSED'}: {target}")
    return all(targets.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    if min(options.learners, options.seconds) < 1:
        parser.error("--learners and --seconds must be at least 1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up, as after Ctrl+C
    with tempfile.TemporaryDirectory() as scratch, running_hub(Path(scratch)) as hub:
        passed = asyncio.run(hold_class(hub, options.learners, options.seconds))
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
