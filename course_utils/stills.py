"""Make a saved lesson reopen with still pictures where its widgets were.

A widget lives in the kernel. Saved with a reference to one, a notebook reopens with "model not
found", even if a picture is stored beside it. Installing the course enables this module as a
Jupyter Server extension, which drops such references as a lesson is saved.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the widget from each output that has more than plain text to show without it."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if set(output.get("data", {})) - {WIDGET_VIEW, "text/plain"}:
                output["data"].pop(WIDGET_VIEW, None)


def before_saving(model: dict[str, Any], **_: Any) -> None:
    if model["type"] == "notebook":
        sources = ("".join(cell["source"]) for cell in model["content"]["cells"])
        if any("course_utils" in source for source in sources):  # leave other notebooks alone
            keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_saving)
