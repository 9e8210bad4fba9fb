"""One client's socket: the handshake, then its jobs."""

import asyncio
import secrets
import threading
from collections.abc import Collection
from typing import Any

from aiohttp import WSMsgType, web
from pydantic import BaseModel

from layoutsmith.bridge.jobs import Jobs
from layoutsmith.bridge.protocol import (
    PROTOCOL,
    Cancel,
    Cancelled,
    ClientMessage,
    Failure,
    Hello,
    Preview,
    Ready,
    Suggest,
    decode,
    encode,
)
from layoutsmith.bridge.validation import validate
from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal

HELLO_SECONDS, HELLO_BYTES = 10, 4096
PREVIEW_BACKLOG, MOST_UNREAD = 16, 256


class Connection:
    def __init__(self, socket: web.WebSocketResponse, jobs: Jobs) -> None:
        self.socket, self.jobs = socket, jobs
        self.outbox: asyncio.Queue[str | bytes] = asyncio.Queue()
        self.running: dict[str | int, threading.Event] = {}
        self.tasks: set[asyncio.Task[None]] = set()

    async def serve(self) -> None:
        writer = asyncio.create_task(self._write())
        try:
            async for frame in self.socket:
                if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY) or self.outbox.qsize() > MOST_UNREAD:
                    break
                await self._receive(frame.data)
        finally:
            writer.cancel()
            for stop in self.running.values():
                stop.set()

    async def greet(self, tokens: Collection[str], ready: Ready) -> bool:
        try:
            data = (await self.socket.receive(HELLO_SECONDS)).data
        except TimeoutError:
            return False
        if not isinstance(data, str | bytes) or self.socket.closed:
            return False
        answer: BaseModel = ready
        try:
            _check_hello(decode(data) if len(data) <= HELLO_BYTES else None, tokens)
        except Refusal as refusal:
            answer = Failure.of(refusal)
        await self._send(encode(answer, isinstance(data, bytes)))
        return answer is ready

    async def _receive(self, data: str | bytes) -> None:
        binary, raw = isinstance(data, bytes), None
        try:
            if len(data) > limits.MESSAGE_BYTES:
                raise Refusal(
                    "too_large", f"The message is over {limits.MESSAGE_BYTES >> 20} MiB. Send a smaller frame."
                )
            raw = await asyncio.to_thread(decode, data)
            match validate(ClientMessage, raw).root:
                case Suggest(id=job) if job in self.running:
                    raise Refusal("duplicate_id", f"Job {job} is still running. Give each job its own id.")
                case Suggest() as request:
                    stop = self.running[request.id] = threading.Event()
                    task = asyncio.create_task(self._run(request, stop, binary))
                    self.tasks.add(task)
                    task.add_done_callback(self.tasks.discard)
                case Cancel(id=job) if job in self.running:
                    # Answer now: a job that is still waiting its turn would not notice until then.
                    self.running.pop(job).set()
                    self.outbox.put_nowait(encode(Cancelled(id=job), binary))
                case Hello():
                    raise Refusal("bad_request", "This connection has already said hello.")
        except Refusal as refusal:
            job_id = _id_of(raw)
            self.outbox.put_nowait(encode(Failure.of(refusal, None if job_id in self.running else job_id), binary))

    async def _run(self, request: Suggest, stop: threading.Event, binary: bool) -> None:
        def on_preview(preview: Preview) -> None:
            if not stop.is_set() and self.outbox.qsize() < PREVIEW_BACKLOG:
                self.outbox.put_nowait(encode(preview, binary))

        last = await self.jobs.run(request, stop, on_preview)
        if not stop.is_set():
            del self.running[request.id]
            self.outbox.put_nowait(encode(last, binary))

    async def _write(self) -> None:
        while not self.socket.closed:
            await self._send(await self.outbox.get())

    async def _send(self, data: str | bytes) -> None:
        try:
            await (self.socket.send_str(data) if isinstance(data, str) else self.socket.send_bytes(data))
        except ConnectionError:
            await self.socket.close()


def _check_hello(raw: Any, tokens: Collection[str]) -> None:
    """The version is read before the other fields, which another version may name differently."""
    if not isinstance(raw, dict) or raw.get("type") != "hello":
        raise Refusal("unauthorized", "Send hello, with the token, before anything else.")
    offered = str(raw.get("token")).encode(errors="replace")
    if not any(secrets.compare_digest(offered, token.encode()) for token in tokens):
        raise Refusal("unauthorized", "The token is wrong. Run `layoutsmith plugin`, then reopen the plugin.")
    if isinstance(theirs := raw.get("protocol"), int) and theirs != PROTOCOL:
        fix = "Update Layoutsmith." if theirs > PROTOCOL else "Reopen the plugin, or update the client."
        raise Refusal("version_mismatch", f"The client speaks protocol {theirs} and the daemon {PROTOCOL}. {fix}")
    validate(Hello, raw)


def _id_of(raw: Any) -> str | int | None:
    try:
        return validate(Cancel, {"id": raw["id"]}).id
    except (Refusal, KeyError, TypeError):
        return None
