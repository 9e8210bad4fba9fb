"""Until a socket has shown the token, little of what it sends is read, so a web page cannot fill the memory."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

RATION = 2**16


class _Rationed:
    """Stands in for a transport's protocol."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self.transport, self.left = transport, RATION
        self.protocol: Any = transport.get_protocol()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.protocol, name)

    def data_received(self, data: bytes) -> None:
        self.protocol.data_received(data)
        self.left -= len(data)
        if self.left < 0:
            self.transport.pause_reading()


@contextmanager
def rationed(transport: asyncio.Transport) -> Iterator[None]:
    stand_in: Any = _Rationed(transport)
    transport.set_protocol(stand_in)
    try:
        yield
    finally:
        if not transport.is_closing():
            transport.set_protocol(stand_in.protocol)
            transport.resume_reading()
