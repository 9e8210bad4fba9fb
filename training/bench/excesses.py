"""A request just past each limit, and two bombs."""

import gzip
import struct
import zlib
from base64 import b64encode
from pathlib import Path
from typing import Any

from layoutsmith.core import limits
from layoutsmith.fixtures import sample
from layoutsmith.fixtures.make_samples import frame, rect


def _page(parts: list[Any], side: int = 4000) -> dict[str, Any]:
    return {"snapshot": {"frame": frame("Page", 0, 0, side, side, "#ffffff", parts=parts)}}


def _tiles(count: int) -> list[Any]:
    return [rect("Tile", 20 + n % 30 * 130, 20 + n // 30 * 130, 80 + n % 7, 80, "#000000") for n in range(count)]


def png_bomb(side: int = 30_000) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header, rows = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0), zlib.compress(bytes((side // 8 + 1) * side), 1)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def zip_bomb(path: Path) -> Path:
    """8 GiB of spaces."""
    path.write_bytes(gzip.compress(b" " * 2**25) * 256)
    return path


def messages() -> dict[str, dict[str, Any]]:
    """The fields of a `suggest`."""
    nested: list[Any] = []
    for _ in range(limits.DEPTH + 1):
        nested = [frame("Nest", 0, 0, 99, 99, parts=nested)]
    phone = {"snapshot": sample("phone")}
    return {
        "Units": _page(_tiles(limits.UNITS + 1)),
        "New elements": {"counts": {"text": limits.NEW_ELEMENTS + 1}},
        "Layers": _page(_tiles(limits.NODES)),
        "Nesting": _page(nested),
        "Guides": phone | {"guides": [{"axis": "x", "offset": n / 2} for n in range(1, limits.GUIDES + 2)]},
        "Suggestions": phone | {"n": limits.SUGGESTIONS + 1},
        "Prompt": {"prompt": "a" * (limits.PROMPT_CHARACTERS + 1)},
        "Message": {"frame": " " * limits.MESSAGE_BYTES},
        "PNG bomb": phone | {"like_picture": b64encode(png_bomb()).decode()},
    }
