"""Pin what builds, runs and tests the course at the lowest versions: python lowest.py CHECKOUT"""

import sys
import tomllib
from pathlib import Path

settings = tomllib.loads(Path(sys.argv[1], "pyproject.toml").read_text(encoding="utf-8"))
for requirement in (
    *settings["build-system"]["requires"],
    *settings["project"]["dependencies"],
    *settings["project"]["optional-dependencies"]["test"],
):
    assert ">=" in requirement, f"{requirement} has no lower bound"
    print(requirement.replace(">=", "=="))
