"""Time what a learner waits for in each lesson: python -m benchmarks.lessons

Each lesson runs twice in a new kernel, and the second run counts, so files are in the disk cache.
"""

import re
import tempfile
from datetime import datetime
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from course_utils.locations import NOTEBOOKS


def seconds(first: nbformat.NotebookNode, last: nbformat.NotebookNode) -> float:
    start = datetime.fromisoformat(first.metadata.execution["iopub.status.busy"])
    end = datetime.fromisoformat(last.metadata.execution["iopub.status.idle"])
    return (end - start).total_seconds()


def run(lesson: Path) -> list[nbformat.NotebookNode]:
    notebook = nbformat.read(lesson, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(notebook).execute(cwd=folder)
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def main() -> None:
    print("| Lesson | Run All s | Of which imports s | Slowest explorer's first picture s |")
    print("|---|--:|--:|--:|")
    for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
        run(lesson)
        cells = run(lesson)
        explorers = [seconds(c, c) for c in cells[1:] if re.search(r"Explorer\(", c.source)]
        print(
            f"| {lesson.stem} | {seconds(cells[0], cells[-1]):.1f} "
            f"| {seconds(cells[0], cells[0]):.1f} | {max(explorers):.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
