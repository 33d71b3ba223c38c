"""A simulated learner, who sends a JupyterHub the messages that JupyterLab would."""

import asyncio
import base64
import io
import json
import random
import time
from typing import Any

import aiohttp
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from PIL import Image
from yarl import URL

from tools.solved import solved

from .hub import Hub

LESSON = "my-course/06_regularization.ipynb"
PROTOCOL = "v1.kernel.websocket.jupyter.org"
PATIENCE = 300  # seconds, for anything but a picture
PICTURE_PATIENCE = 10

Message = dict[str, Any]


def width(data_url: bytes) -> int:
    return Image.open(io.BytesIO(base64.b64decode(data_url.partition(b",")[2]))).width


class Learner:
    def __init__(self, hub: Hub, name: str, web: aiohttp.ClientSession) -> None:
        self.hub, self.name, self.web = hub, name, web
        self.server = f"{hub.address}/user/{name}/"
        self.session = Session()
        self.errors: list[str] = []
        self.waits: list[float] = []  # seconds from each move of λ to its picture
        self.traffic = 0  # bytes received since λ began to move
        self._replies: dict[str, asyncio.Future[Message]] = {}
        self._moves: dict[str, float] = {}  # when each unanswered move was due
        self._widgets: dict[str, Message] = {}
        self._image = ""

    def _xsrf(self, address: str) -> str:
        return self.web.cookie_jar.filter_cookies(URL(address))["_xsrf"].value

    async def _api(self, method: str, path: str, body: Any = None) -> Any:
        headers = {"X-XSRFToken": self._xsrf(self.server)}
        reply = await self.web.request(
            method, f"{self.server}api/{path}", json=body, headers=headers
        )
        return await reply.json()

    async def sign_in(self) -> None:
        login = f"{self.hub.address}/hub/login"
        await (await self.web.get(login)).read()
        form = {"username": self.name, "password": self.hub.password, "_xsrf": self._xsrf(login)}
        page = await self.web.post(login, data=form)
        async with asyncio.timeout(PATIENCE):
            while await page.read() and not str(page.url).startswith(self.server):
                await asyncio.sleep(2)  # on the page that says that the server is starting
                page = await self.web.get(page.url)

    async def run_lesson(self) -> None:
        lesson = (await self._api("GET", f"contents/{LESSON}"))["content"]
        opening = {"path": LESSON, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = (await self._api("POST", "sessions", opening))["kernel"]["id"]
        self._socket = await self.web.ws_connect(
            f"{self.server}api/kernels/{kernel}/channels?session_id={self.session.session}",
            protocols=[PROTOCOL],
            origin=self.hub.address,
        )
        self._listener = asyncio.create_task(self._listen())
        for cell in lesson["cells"]:
            if cell["cell_type"] == "code":
                code = solved(cell["source"])  # working answers take more memory than stubs
                await self._ask("execute_request", code=code, silent=False)

    def _first_widget(self, key: str, value: str) -> tuple[str, Message]:
        for comm, state in self._widgets.items():
            if state.get(key) == value:
                return comm, state
        raise LookupError(f"The lesson made no widget whose {key} is {value}.")

    async def move_lambda(self, seconds: int) -> None:
        """One stop a second, to and fro, on time whether or not the last picture has come."""
        slider, state = self._first_widget("description", "λ")
        self._image, image = self._first_widget("_model_name", "ImageModel")
        self._sharp_width, self.traffic = width(image["buffers"][0]), 0
        chance = random.Random(self.name)
        start, step = time.perf_counter() + chance.random(), chance.choice([-1, 1])
        index = state["index"]
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            if not 0 <= index + step < len(state["_options_labels"]):
                step = -step
            index += step
            data = {"method": "update", "state": {"index": index}, "buffer_paths": []}
            move = self.session.msg("comm_msg", {"comm_id": slider, "data": data})
            self._moves[move["msg_id"]] = start + second
            await self._send(move)
        for _ in range(PICTURE_PATIENCE):
            await asyncio.sleep(1)
            if not self._moves:
                break
        self.errors += ["a move of λ got no picture"] * len(self._moves)

    async def _send(self, message: Message) -> None:
        await self._socket.send_bytes(serialize_msg_to_ws_v1(message, "shell", self.session.pack))

    async def _ask(self, kind: str, **content: Any) -> Message:
        request = self.session.msg(kind, content)
        reply = self._replies[request["msg_id"]] = asyncio.Future()
        await self._send(request)
        return await asyncio.wait_for(reply, PATIENCE)

    async def _listen(self) -> None:
        async for packet in self._socket:
            self.traffic += len(packet.data)
            _, parts = deserialize_msg_from_ws_v1(packet.data)
            header, parent, _, content = map(json.loads, parts[:4])
            self._receive(header["msg_type"], parent.get("msg_id"), content, parts[4:])

    def _receive(self, kind: str, cause: str, content: Message, buffers: list[bytes]) -> None:
        if kind.endswith("_reply") and cause in self._replies:
            self._replies.pop(cause).set_result(content)
        elif kind == "error":
            self.errors.append(f"{content['ename']}: {content['evalue']}")
        elif kind == "stream" and content["name"] == "stderr":
            self.errors.append(content["text"].strip())
        elif kind == "comm_open":
            self._widgets[content["comm_id"]] = content["data"].get("state", {})
            self._widgets[content["comm_id"]]["buffers"] = buffers
        elif kind == "comm_msg" and buffers and content["comm_id"] in self._widgets:
            if content["comm_id"] != self._image:
                self._widgets[content["comm_id"]]["buffers"] = buffers
            # A sharp picture may follow any earlier move, so only a quick one answers this one.
            elif width(buffers[0]) < self._sharp_width and cause in self._moves:
                self.waits.append(time.perf_counter() - self._moves.pop(cause))
