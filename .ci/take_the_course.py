"""Use an installed course as a learner does: python take_the_course.py SHIPPED_LESSONS FOLDER"""

import subprocess
import sys
import time
from pathlib import Path

import nbformat
import requests
from jupyter_server.serverapp import list_running_servers
from nbclient import NotebookClient

from course_utils.stills import WIDGET_VIEW


def address_and_token(server: subprocess.Popen) -> tuple[str, str]:
    for _ in range(1200):
        assert server.poll() is None, "logistic-course stopped"
        for found in list_running_servers():
            if found["pid"] == server.pid:
                assert found["hostname"] == "localhost", found["hostname"]
                return f"http://127.0.0.1:{found['port']}", found["token"]
        time.sleep(0.1)
    raise TimeoutError("logistic-course did not start")


def check_server(address: str, token: str, lesson: str) -> None:
    contents = f"{address}/api/contents"
    assert requests.get(f"{contents}/{lesson}", timeout=60).status_code == 403

    learner = requests.Session()
    learner.headers["Authorization"] = f"token {token}"
    page = learner.get(address, timeout=60)
    assert page.ok and page.url.endswith(lesson), page.url
    for extension in "@jupyter-widgets/jupyterlab-manager", "anywidget":
        assert f'"name": "{extension}"' in page.text, f"JupyterLab lacks {extension}"

    # With course_utils.stills enabled, saving drops the widget and keeps its picture.
    output = nbformat.v4.new_output("display_data", {WIDGET_VIEW: {}, "image/png": ""})
    cell = nbformat.v4.new_code_cell("import course_utils", outputs=[output])
    model = {"type": "notebook", "content": nbformat.v4.new_notebook(cells=[cell])}
    learner.put(f"{contents}/saved.ipynb", json=model, timeout=60).raise_for_status()
    saved = learner.get(f"{contents}/saved.ipynb", timeout=60).json()["content"]
    assert list(saved["cells"][0]["outputs"][0]["data"]) == ["image/png"]


def main(shipped: Path, folder: Path) -> None:
    print(f"Python {sys.version.split()[0]}", flush=True)
    lessons = sorted(lesson.name for lesson in shipped.glob("*.ipynb"))
    command = [Path(sys.executable).with_name("logistic-course"), folder, "--no-browser"]
    with subprocess.Popen([*command, "--log-level=ERROR"]) as server:
        try:
            check_server(*address_and_token(server), lessons[0])
        finally:
            server.terminate()

    for lesson in lessons:
        assert (folder / lesson).read_bytes() == (shipped / lesson).read_bytes(), lesson
        notebook = nbformat.read(folder / lesson, as_version=4)
        NotebookClient(notebook, timeout=300).execute(cwd=folder)
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        warnings = [output.text for output in outputs if output.get("name") == "stderr"]
        assert not warnings, f"{lesson} shows the learner {warnings}"
        print(f"ran {lesson}", flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
