"""Time the path from a file on disk to lesson 9's report, and measure its peak memory.

    python -m benchmarks.own_data [small] [100000] [1000000] [OPTION …]

Each size runs in a new process, so the peak includes Python and its libraries. Imports are timed
apart. The large tables have 30 columns: a row number, 28 features and the target. Some features
are text, and four of the others have gaps.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from course_utils.locations import DATA

SIZES = ["small", "100000", "1000000"]


def write_table(path: Path, rows: int, kind: argparse.Namespace) -> None:
    """Cells are short, so that a million rows stay under the limit on a file's size."""
    import pandas as pd

    rng = np.random.default_rng(0)
    numbers = rng.normal(size=(rows, 28 - kind.text))
    codes = rng.integers(0, kind.levels, size=(rows, kind.text))
    scores = np.hstack([numbers, codes == 0]) @ rng.normal(0, kind.signal, size=(28, kind.classes))
    numbers[:, :4][rng.random(numbers[:, :4].shape) < 0.05] = np.nan
    table = pd.DataFrame(numbers.round(2)).add_prefix("x")
    if kind.money:
        table = pd.DataFrame(1e4 * numbers).add_prefix("x").map("${:,.2f}".format, "ignore")
    table.insert(0, "id", np.arange(rows))
    for j, column in enumerate(codes.T):
        table[f"text{j}"] = np.array([f"no{level}" for level in range(kind.levels)])[column]
    table["label"] = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
    (table.to_excel if kind.xlsx else table.to_csv)(path, index=False)


def disk_to_report(path: str) -> None:
    """What the lesson does, with its widgets and pictures."""
    started = time.perf_counter()
    from course_utils.explore.workbench import Workbench

    imported = time.perf_counter()
    work = Workbench(path)
    reviewed = time.perf_counter()
    work.train()
    ended = time.perf_counter()
    if work.training is None:
        jobs = work.reading, work.reviewing, work.fitting
        raise SystemExit("".join(job.message.value for job in jobs))
    print(
        f"{ended - imported:6.2f} s (read and review {reviewed - imported:.2f}, train and report "
        f"{ended - reviewed:.2f}), after {imported - started:.2f} s of imports; "
        f"accuracy {work.training.report().test.accuracy:.1%}; ",
        end="",
    )


def measure(path: Path) -> None:
    child = subprocess.Popen([sys.executable, "-m", "benchmarks.own_data", "--file", str(path)])
    watched, peak = psutil.Process(child.pid), 0
    while child.poll() is None:
        peak = max(peak, watched.memory_info().rss)
        time.sleep(0.005)
    print(f"peak {peak / 1e6:,.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=SIZES, help="'small', or a number of rows")
    parser.add_argument("--classes", type=int, default=2)
    parser.add_argument("--text", type=int, default=4, help="how many features are text")
    parser.add_argument("--levels", type=int, default=5, help="the categories in each of those")
    parser.add_argument("--signal", type=float, default=0.3, help="the spread of the true weights")
    parser.add_argument("--money", action="store_true", help="write numbers such as $1,234.50")
    parser.add_argument("--xlsx", action="store_true", help="save a workbook instead of a CSV")
    parser.add_argument("--file", help="time this file, in this process")
    arguments = parser.parse_args()
    if arguments.file:
        return disk_to_report(arguments.file)
    with tempfile.TemporaryDirectory() as folder:
        for size in arguments.sizes:
            path = DATA / "penguins.csv"
            if size != "small":
                path = Path(folder) / ("table.xlsx" if arguments.xlsx else "table.csv")
                write_table(path, int(size), arguments)
            print(f"{size:>8} ({path.stat().st_size / 1e6:5.1f} MB):", end="", flush=True)
            measure(path)


if __name__ == "__main__":
    main()
