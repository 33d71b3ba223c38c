"""One step of the workbench as a cell's output."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

STYLE = """<style>
.course-step.jupyter-widgets-disconnected::before {
  content: "This step is no longer live. Run the lesson's cells again from the top.";
  font: bold 13px sans-serif; color: var(--jp-content-font-color1);
}
.course-step > * { flex-shrink: 0; }
.course-step .widget-html-content { line-height: 1.5; min-width: 0; }
.course-step table { border-collapse: collapse; font-size: 12px;
  font-variant-numeric: tabular-nums; }
.course-step th, .course-step td { padding: 2px 6px; text-align: right; white-space: nowrap; }
.course-step thead th { border-bottom: 1px solid var(--jp-border-color1); }
.course-step tbody tr:nth-child(even) { background: var(--jp-layout-color2); }
.course-step pre { font: 13px/1.4 var(--jp-code-font-family); }
body[data-jp-theme-light="false"] .course-step .widget-dropdown > select {
  appearance: auto; background-image: none; color-scheme: dark; padding-right: 0; }
</style>"""

Bundle = tuple[dict[str, Any], dict[str, Any]]


class Panel:
    """Controls above a page of HTML. Where widgets cannot run, the page is shown alone."""

    def __init__(self, description: str, *controls: widgets.DOMWidget) -> None:
        self.description, self.page = description, widgets.HTML()
        self.still: Callable[[], Bundle] | None = None  # something better to show than the page
        style = widgets.HTML(STYLE, layout={"display": "none"})
        self.widget = widgets.VBox([*controls, self.page, style], layout={"max_width": "830px"})
        self.widget.add_class("course-step")

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        page = {"text/html": self.page.value, "text/plain": self.description}
        data, metadata = self.still() if self.still else (page, {})
        view = self.widget._repr_mimebundle_()
        del view["text/plain"]
        return data | view, metadata
