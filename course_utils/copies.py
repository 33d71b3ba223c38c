"""Give a learner their own copy of the lessons, without ever touching a file that they have."""

import hashlib
import json
import os
from pathlib import Path

RECORDS = ".lesson-editions"  # in the learner's folder: which edition each copy was made from


def edition(lesson: Path) -> bytes:
    """A fingerprint of a lesson's text and code. Redrawn pictures do not change it."""
    cells = json.loads(lesson.read_bytes())["cells"]
    sources = json.dumps(["".join(cell["source"]) for cell in cells])
    return hashlib.sha256(sources.encode()).hexdigest().encode()


def write_whole(path: Path, content: bytes) -> None:
    """Write under another name first, so that an interruption leaves all of the file or none."""
    partial = path.with_name(f".{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def copy_lessons(source: Path, folder: Path) -> tuple[list[str], list[str]]:
    """Copy what `folder` lacks. Returns the names copied, and those with a newer edition."""
    (folder / RECORDS).mkdir(parents=True, exist_ok=True)
    copied, outdated = [], []
    for lesson in sorted(source.glob("*.ipynb")):
        theirs, record = folder / lesson.name, folder / RECORDS / lesson.stem
        if not os.path.lexists(theirs):
            write_whole(record, edition(lesson))
            write_whole(theirs, lesson.read_bytes())
            copied.append(lesson.name)
        elif record.exists() and record.read_bytes() != edition(lesson):
            outdated.append(lesson.name)
    return copied, outdated
