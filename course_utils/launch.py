"""The logistic-course command."""

import argparse
import os
import sys
from pathlib import Path

from .copies import copy_lessons
from .locations import NOTEBOOKS

FIRST_LESSON = "00_start_here.ipynb"
LAB_OPTIONS = {
    "LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
    # These three keep JupyterLab from fetching anything.
    "LabApp.news_url": "",
    "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "LabApp.extension_manager": "readonly",
}


def awaits_value(word: str) -> bool:
    if not word.startswith("-") or "=" in word or word == "--copy-only":
        return False
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    return word.lstrip("-") not in {*flags, *LabApp.flags}


def parse(words: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Our own arguments, and those for JupyterLab."""
    parser = argparse.ArgumentParser(
        prog="logistic-course",
        description="Copy the lessons to your folder and open them in JupyterLab. "
        "A file that is already there is never overwritten.",
        epilog="Any other option goes on to JupyterLab, for example --port 8890 or --no-browser.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, default="my-course", help="default: my-course"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")

    # Join "--port 8890" into one word, or 8890 would be taken for the folder.
    joined: list[str] = []
    for word in words:
        if joined and not word.startswith("-") and awaits_value(joined[-1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    ours, others = parser.parse_known_args(joined)
    if extra := [word for word in others if not word.startswith("-")]:
        parser.error(f"give one folder, in quotes if its name has spaces; also found {extra[0]}")
    return ours, others


def lab_arguments(folder: Path, others: list[str]) -> list[str]:
    options = LAB_OPTIONS | {"ServerApp.root_dir": str(folder)}
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options["ServerApp.allow_root"] = "True"
    given = {word.lstrip("-").partition("=")[0] for word in others}
    return [f"--{name}={value}" for name, value in options.items() if name not in given] + others


def main(words: list[str] | None = None) -> None:
    ours, others = parse(sys.argv[1:] if words is None else words)
    folder = ours.folder.expanduser().resolve()
    try:
        copied, outdated = copy_lessons(NOTEBOOKS, folder)
    except OSError as error:
        sys.exit(f"Cannot copy the lessons to {folder}: {error.strerror}. Name another folder.")
    print(f"Your lessons are in {folder} ({len(copied)} newly copied).", flush=True)
    if outdated:
        print(
            "These have a newer version than your copy, which was left as it is:",
            *(f"  {name}" for name in outdated),
            f"For a fresh copy beside yours, rename yours (say to my_{outdated[0]}) "
            "and run this command again.",
            sep="\n",
            flush=True,
        )
    if not ours.copy_only:
        from jupyterlab.labapp import LabApp  # slow to import, so --copy-only does without

        LabApp.launch_instance(lab_arguments(folder, others))


if __name__ == "__main__":
    main()
