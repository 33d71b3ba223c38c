"""A Jupyter Server extension that sends a kernel's messages to the browser at once.

By default TCP holds a small message back until the one before it is acknowledged (Nagle's
algorithm). During a drag, that adds up to 40 ms to every picture.
"""

from typing import Any


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    settings = server.web_app.settings
    usual: Any = settings["kernel_websocket_connection_class"]

    class PromptConnection(usual):
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    settings["kernel_websocket_connection_class"] = PromptConnection
