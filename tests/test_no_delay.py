"""Which of a kernel's messages reach the browser, and when."""

import asyncio
from types import SimpleNamespace

import pytest
from jupyter_client.session import Session

from course_utils import no_delay


class Browser:
    """Stands in for Jupyter Server's connection, and notes what it is given."""

    def __init__(self):
        self.session, self.received = Session(), []

    def handle_outgoing_message(self, stream, message):
        _, parts = self.session.feed_identities(message)
        self.received.append(self.session.deserialize(parts)["content"].get("execution_state"))

    def disconnect(self):
        self.received.append("closed")


def connection_class(gateway):
    settings = {"kernel_websocket_connection_class": Browser}
    server = SimpleNamespace(
        web_app=SimpleNamespace(settings=settings),
        gateway_config=SimpleNamespace(gateway_enabled=gateway),
    )
    no_delay._load_jupyter_server_extension(server)
    return settings["kernel_websocket_connection_class"]


def test_a_server_whose_kernels_are_behind_a_gateway_is_left_alone():
    assert connection_class(gateway=True) is Browser


def received(events):
    """What has arrived straight after these events, and what arrives later."""
    browser = connection_class(gateway=False)()

    async def play():
        for cause, state in events:
            if state == "closed":
                browser.disconnect()
                continue
            kind, content = ("status", {"execution_state": state}) if state else ("comm_msg", {})
            parent = browser.session.msg_header(cause) if cause else None
            message = browser.session.msg(kind, content, parent=parent)
            browser.handle_outgoing_message("iopub", browser.session.serialize(message, b"topic"))
        at_once = list(browser.received)
        await asyncio.sleep(2 * no_delay.MOMENT_SECONDS)
        return at_once, browser.received[len(at_once) :]

    return asyncio.run(play())


MOVE, CELL, PICTURE = "comm_msg", "execute_request", None
CASES = {
    "quick move": ([(MOVE, "busy"), (MOVE, PICTURE), (MOVE, "idle")], [PICTURE, "idle"], []),
    "slow move": ([(MOVE, "busy"), (MOVE, PICTURE)], [PICTURE], ["busy"]),
    "cell": ([(CELL, "busy"), (CELL, "idle")], ["busy", "idle"], []),
    "start": ([(None, "starting")], ["starting"], []),
    "two subshells": ([(MOVE, "busy"), (MOVE, "busy"), (MOVE, "idle")], ["idle"], []),
    "closed tab": ([(MOVE, "busy"), (None, "closed")], ["closed"], []),
}


@pytest.mark.parametrize(("events", "at_once", "later"), CASES.values(), ids=CASES)
def test_only_the_busy_status_of_a_move_is_held_back(events, at_once, later):
    assert received(events) == (at_once, later)
