"""A Jupyter Server extension that removes two delays between a slider and its picture.

TCP holds a small message back until the one before it is acknowledged (Nagle's algorithm).
During a drag, that adds up to 40 ms to every picture.

A kernel announces that it is busy with each move. JupyterLab then redraws its toolbar, which takes
about as long as the picture. So that news is passed on only if it still holds a moment later.
"""

import asyncio
from typing import Any

MOMENT_SECONDS = 0.1


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    if server.gateway_config.gateway_enabled:  # then messages come from elsewhere, in another form
        return
    settings = server.web_app.settings
    usual: Any = settings["kernel_websocket_connection_class"]

    class PromptConnection(usual):
        held: asyncio.TimerHandle | None = None

        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

        def disconnect(self) -> None:
            self.drop_held()
            super().disconnect()

        def drop_held(self) -> None:
            if self.held:
                self.held.cancel()

        def handle_outgoing_message(self, stream: Any, message: list[bytes]) -> None:
            send = super().handle_outgoing_message
            _, (_, header, cause, _, content, *_) = self.session.feed_identities(message)
            read = self.session.unpack
            if read(header)["msg_type"] == "status":
                self.drop_held()  # the newest status is the one that counts
                from_widget = read(cause).get("msg_type") == "comm_msg"
                if from_widget and read(content)["execution_state"] == "busy":
                    loop = asyncio.get_running_loop()
                    self.held = loop.call_later(MOMENT_SECONDS, send, stream, message)
                    return
            send(stream, message)

    settings["kernel_websocket_connection_class"] = PromptConnection
