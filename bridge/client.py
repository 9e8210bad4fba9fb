"""A Python client for a running daemon."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from layoutsmith.bridge import home, local
from layoutsmith.bridge.figma import files
from layoutsmith.bridge.local import Document
from layoutsmith.bridge.protocol import (
    Cancel,
    Cancelled,
    Failure,
    Hello,
    Preview,
    Ready,
    Result,
    ServerMessage,
    Suggest,
    Wanted,
    decode,
    encode,
)
from layoutsmith.bridge.validation import validate
from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal

Message = Ready | Wanted | Preview | Result | Cancelled | Failure


class Client:
    """Connects with this user's stored port and token unless given others. Use it from one thread at a time."""

    def __init__(self, port: int | None = None, token: str | None = None) -> None:
        port, token = port or home.pairing()["port"], token or home.pairing()["token"]
        self._stack, self._ids = ExitStack(), count(1)
        self._inboxes: dict[str | int | None, deque[Message]] = {}
        try:
            address = f"ws://localhost:{port}/v1"
            self._socket = self._stack.enter_context(connect(address, max_size=None, compression=None, proxy=None))
        except (OSError, WebSocketException) as error:
            raise Refusal("no_daemon", f"No daemon answers on port {port}. Run `layoutsmith serve`.") from error
        self._send(Hello(token=token))
        if not isinstance(greeting := self._receive(), Ready):
            self.close()
            raise _refusal(greeting)
        self.ready = greeting

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._stack.close()

    def suggest(
        self, document: Document = None, on_preview: Callable[[Preview], None] | None = None, **options: Any
    ) -> Result:
        """Wait for suggestions. Raises Refusal, with a code and a message, if there are none."""
        for message in self.messages(self.submit(document, **options)):
            if isinstance(message, Preview) and on_preview:
                on_preview(message)
        if not isinstance(message, Result):
            raise _refusal(message)
        return message

    def submit(self, document: Document = None, **options: Any) -> int:
        """Start a job and return its id. A file is read here, and only the chosen frame is sent."""
        if isinstance(document, str | Path):
            document = files.locate(files.read_json(Path(document)), options.pop("frame", None))
        job = next(self._ids)
        self._send(validate(Suggest, {**local.with_files(options), "id": job, "snapshot": document}))
        self._inboxes[job] = deque()
        return job

    def cancel(self, job: int) -> None:
        """The job then ends with Cancelled, unless it had ended already."""
        self._send(Cancel(id=job))

    def messages(self, job: int) -> Iterator[Message]:
        """The job's previews, then its Result, Cancelled or Failure."""
        inbox = self._inboxes[job]
        while True:
            while not inbox:
                message = self._receive()
                self._inboxes.get(getattr(message, "id", None), inbox).append(message)
            if not isinstance(message := inbox.popleft(), Preview):
                del self._inboxes[job]
                yield message
                return
            yield message

    def _send(self, message: BaseModel) -> None:
        if len(data := encode(message, binary=True)) > limits.MESSAGE_BYTES:
            raise Refusal("too_large", f"The request is over {limits.MESSAGE_BYTES >> 20} MiB. Send a smaller frame.")
        try:
            self._socket.send(data)
        except WebSocketException as error:
            raise Refusal("no_daemon", "The daemon closed the connection.") from error

    def _receive(self) -> Message:
        try:
            return validate(ServerMessage, decode(self._socket.recv())).root
        except WebSocketException as error:
            raise Refusal("no_daemon", "The daemon closed the connection.") from error


def _refusal(message: Message) -> Refusal:
    if isinstance(message, Failure):
        return Refusal(message.error.code, message.error.message)
    return Refusal("cancelled", "The job was cancelled.")
