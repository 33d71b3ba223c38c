"""Start the course, or test it. All that this needs is Python 3.14 or newer.

python start.py [FOLDER] [options]     open your copy of the lessons in JupyterLab
python start.py test [pytest options]  run the tests and every notebook
"""

from __future__ import annotations  # so that an old Python gets as far as the message in `main`

import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 14)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def environment_runs(code: str) -> bool:
    command = [PYTHON, "-c", code]
    return os.path.exists(PYTHON) and subprocess.call(command, stderr=subprocess.DEVNULL) == 0


def install(extras: str) -> None:
    """Install the project, unless that was done with this very list of packages."""
    done = ENVIRONMENT / f"installed{extras}"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if os.path.exists(PYTHON) and done.exists() and done.read_bytes() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}. This takes a few minutes, once.", flush=True)
    if not environment_runs(f"import sys; sys.exit(sys.version_info < {OLDEST})"):
        subprocess.run([sys.executable, "-m", "venv", "--clear", ENVIRONMENT], check=True)
    elif not environment_runs("import pip"):  # half made, or made by uv: keep what it holds
        subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "-q", "-e", f".{extras}"], cwd=ROOT, check=True)
    done.write_bytes(wanted)


def hand_over(arguments: list[str]) -> None:
    command = [PYTHON, "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the command to handle
    sys.exit(subprocess.call(command))


def main(words: list[str]) -> None:
    if sys.version_info < OLDEST:
        sys.exit(f"The course needs Python 3.14 or newer, and this is {sys.version.split()[0]}.")
    testing = words[:1] == ["test"]
    try:
        install("[test]" if testing else "")
    except subprocess.CalledProcessError:
        sys.exit("The installation failed; the lines above say why. Mend that and run this again.")
    if testing:
        os.chdir(ROOT)
        hand_over(["pytest", "--nbval", "--nbval-current-env", *words[1:]])
    else:
        hand_over(["course_utils.launch", *words])


if __name__ == "__main__":
    main(sys.argv[1:])
