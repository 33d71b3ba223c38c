"""Time what a learner waits for in each lesson: python -m benchmarks.lessons

Each lesson runs twice in a new kernel, and the second run counts, so files are in the disk cache.
"""

import math
import re
import tempfile
import time
import tomllib
from datetime import datetime
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbclient import NotebookClient

import course_utils as cu
from course_utils.exercises import check
from course_utils.locations import NOTEBOOKS, ROOT


def seconds(first: nbformat.NotebookNode, last: nbformat.NotebookNode) -> float:
    start = datetime.fromisoformat(first.metadata.execution["iopub.status.busy"])
    end = datetime.fromisoformat(last.metadata.execution["iopub.status.idle"])
    return (end - start).total_seconds()


def run(lesson: Path) -> list[nbformat.NotebookNode]:
    notebook = nbformat.read(lesson, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(notebook).execute(cwd=folder)
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def time_checks() -> list[float]:
    """Milliseconds for each of the answers that the checker was not built on."""
    import scipy.optimize  # noqa: F401 - the lesson that needs it has imported it

    answers = (ROOT / "tests" / "test_check_blind_answers.toml").read_text(encoding="utf-8")
    times = []
    for answer in tomllib.loads(answers)["answer"]:
        names: dict[str, Any] = {"np": np, "cu": cu, "math": math}
        exec(answer["code"], names)
        start = time.perf_counter()
        check(names[answer["exercise"]])
        times.append(1000 * (time.perf_counter() - start))
    return times


def main() -> None:
    times = time_checks()
    print(f"{len(times)} checks: median {np.median(times):.1f} ms, worst {max(times):.0f} ms\n")
    print("| Lesson | Run All s | Of which imports s | Slowest explorer's first picture s |")
    print("|---|--:|--:|--:|")
    for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
        run(lesson)
        cells = run(lesson)
        explorers = [
            seconds(c, c) for c in cells[1:] if re.search(r"Explorer\(|work.train", c.source)
        ]
        print(
            f"| {lesson.stem} | {seconds(cells[0], cells[-1]):.1f} "
            f"| {seconds(cells[0], cells[0]):.1f} | {max(explorers):.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
