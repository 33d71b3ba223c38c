"""Small pieces of HTML. They keep the theme's colours, and survive in an untrusted notebook."""

import html
import re
from dataclasses import dataclass
from typing import Any

GREEN, ORANGE, GREY = "#009e73", "#d55e00", "#999999"


@dataclass(frozen=True, repr=False)
class Page:
    """Something to display, with a plain version for a terminal."""

    html: str
    text: str

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {"text/html": self.html, "text/plain": self.text}

    def __repr__(self) -> str:
        return self.text


def prose(text: str) -> str:
    """Plain text in which `this` is code."""
    escaped = html.escape(text).replace("$", "<span>$</span>")  # or MathJax would claim it
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escaped)


def block(text: str, whole_words: bool = False) -> str:
    style = "margin: 6px 0; padding: 0 0 0 12px; white-space: pre-wrap"
    style += "; word-break: normal" if whole_words else ""
    return f'<pre style="{style}">{html.escape(text)}</pre>'


def paragraph(content: str) -> str:
    return f'<div style="margin: 6px 0">{content}</div>'


def folded(summary: str, content: str) -> str:
    return paragraph(f"<details><summary>{summary}</summary>{content}</details>")


def panel(content: str, colour: str = GREY) -> str:
    style = (
        f"border-left: 4px solid {colour}; padding: 1px 12px; max-width: 780px; line-height: 1.5"
    )
    return f'<div style="{style}">{content}</div>'
