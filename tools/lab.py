"""Drive a real JupyterLab in Chromium, for the browser tests and the benchmarks."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from .ports import free_ports, wait_for_port

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


class Lab:
    """One notebook at a time, open in a browser page."""

    page: Page
    notebook: str

    def __init__(self, browser: Browser, address: str, token: str, folder: Path) -> None:
        self.browser, self.address, self.token, self.folder = browser, address, token, folder

    def another_window(self) -> Lab:
        return Lab(self.browser, self.address, self.token, self.folder)

    def write_notebook(self, name: str, code: str) -> None:
        """Put a notebook with this one cell in the course folder."""
        cells = [nbformat.v4.new_code_cell(code)]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name)

    def open(self, notebook: str, density: int = 1, height: int = 800) -> Page:
        """Open a notebook of the course folder with a new kernel, 1280 pixels wide."""
        if hasattr(self, "page"):
            stop = "path => jupyterapp.serviceManager.sessions.stopIfNeeded(path)"
            self.page.evaluate(stop, self.notebook)
            self.page.close()
        self.notebook = notebook
        self.page = self.browser.new_page(
            viewport={"width": 1280, "height": height}, device_scale_factor=density
        )
        workspace = secrets.token_hex(4)  # a new one, so that no earlier tab comes back
        self.page.goto(
            f"{self.address}/lab/workspaces/{workspace}/tree/{notebook}?token={self.token}"
        )
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.status === "idle" """
        )
        return self.page

    def command(self, name: str, **arguments: Any) -> None:
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(
            """() => !document.querySelector(".jp-Notebook").textContent.includes("Loading widget")
                && [...document.querySelectorAll(".course-explorer img")].every(i => i.complete)"""
        )

    @property
    def explorers(self) -> list[Locator]:
        return self.page.locator(".course-explorer").all()


@contextmanager
def running_lab(scratch: Path) -> Iterator[Lab]:
    """Start `logistic-course` on a fresh copy of the lessons, with settings of its own."""
    for name, values in SETTINGS.items():
        file = scratch / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    port, token, folder = free_ports(1)[0], secrets.token_hex(), scratch / "course"
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_DATA_DIR": str(scratch / "jupyter"),
        "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
    }
    command = [sys.executable, "-m", "course_utils.launch", str(folder), "--no-browser"]
    command += [f"--port={port}", "--LabApp.expose_app_in_browser=True"]
    with open(scratch / "server.log", "wb") as log:
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        wait_for_port(port, server)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            yield Lab(browser, f"http://127.0.0.1:{port}", token, folder)
    finally:
        server.terminate()
        server.wait()
