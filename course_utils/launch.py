import shutil, sys
from pathlib import Path
from .locations import NOTEBOOKS


def main() -> None:
    from jupyterlab.labapp import LabApp

    shutil.copytree(NOTEBOOKS, sys.argv[1])
    LabApp.launch_instance(
        [f"--ServerApp.root_dir={Path(sys.argv[1])}", "--allow-root", *sys.argv[2:]]
    )


if __name__ == "__main__":
    main()
