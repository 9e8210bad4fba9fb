"""Saved Figma JSON: a plugin snapshot, or a REST file, `nodes` reply or bare node; plain or gzipped."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import IO, Any

from layoutsmith.bridge.figma.nodes import Snapshot, children_of
from layoutsmith.bridge.validation import validate
from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal

PAGES = ("DOCUMENT", "CANVAS", "PAGE", "SECTION")
FRAMES = ("FRAME", "COMPONENT", "COMPONENT_SET", "INSTANCE", "GROUP")


def read_json(path: Path) -> Any:
    try:
        with path.expanduser().open("rb") as file:
            return parse(file, path)
    except (OSError, ValueError) as error:
        raise Refusal("bad_file", f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error


def parse(file: IO[bytes], path: PurePath) -> Any:
    data = file.read(limits.FILE_BYTES + 1)
    try:
        unpacked = _unzipped(data) if path.suffix.lower() == ".gz" and len(data) <= limits.FILE_BYTES else data
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Refusal("bad_file", f"Cannot read {path}: {error}.") from error
    if unpacked is None or len(unpacked) > limits.FILE_BYTES:
        raise Refusal("too_large", f"{path} is over {limits.FILE_BYTES >> 20} MiB. Export just the frame you need.")
    try:
        return json.loads(unpacked)
    except (ValueError, RecursionError) as error:
        hint = " Save a snapshot from the plugin instead." if path.suffix.lower() == ".fig" else ""
        raise Refusal("bad_json", f"{path} is not valid JSON: {error}.{hint}") from error


def _unzipped(data: bytes) -> bytes | None:
    """None if it is too large. It is measured first, so that a bomb takes no memory."""
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
        while file.read(2**18):
            if file.tell() > limits.FILE_BYTES:
                return None
    return gzip.decompress(data)


def select(document: Any, wanted: str | None = None) -> Snapshot:
    """One frame of a document, by id or name. A document with a single frame needs neither."""
    return validate(Snapshot, locate(document, wanted))


def locate(document: Any, wanted: str | None) -> dict[str, Any]:
    """That frame as a snapshot that has not been validated."""
    frames = top_frames(document)
    if wanted is None:
        matches = frames
    else:
        wanted = wanted.strip()
        nodes = [node for root in _roots(document) for node in _walk(root) if node.get("type") not in PAGES[:3]]
        # Figma's links write the id 1:2 as 1-2.
        matches = [node for node in nodes if node.get("id") in (wanted, wanted.replace("-", ":"))][:1]
        for among in (frames, [node for node in nodes if node.get("type") in FRAMES]):
            matches = matches or [n for n in among if str(n.get("name")).strip().casefold() == wanted.casefold()]
    if not matches:
        problem = f"No frame has the id or name “{wanted}”." if wanted is not None else "The file has no frames."
        raise Refusal("unknown_frame", f"{problem} {_listing(frames)}".strip())
    if len(matches) > 1:
        raise Refusal("ambiguous_frame", f"{len(matches)} frames match; choose one by its id. {_listing(matches)}")
    extras = document if "frame" in document else {}
    return {**extras, "frame": matches[0], "pins": _pins_within(extras, matches[0])}


def top_frames(document: Any) -> list[dict[str, Any]]:
    """The frames that lie directly on a page or in a section."""
    frames, pending = [], _roots(document)[::-1]
    while pending:
        node = pending.pop()
        if isinstance(node, dict) and node.get("type") in PAGES:
            pending += children_of(node)[::-1]
        elif isinstance(node, dict) and node.get("type") in FRAMES:
            frames.append(node)
    return frames


def _roots(document: Any) -> list[Any]:
    match document:
        case {"frame": dict(node)} | {"document": dict(node)}:
            return [node]
        case {"nodes": dict(replies)}:
            return [reply.get("document") for reply in replies.values() if isinstance(reply, dict)]
        case {"type": str(), "id": str()}:
            return [document]
        case {"err": str(reason)}:
            raise Refusal("bad_file", f"The file holds an error from Figma's API, not a design: {reason}")
    raise Refusal("bad_file", "This JSON is not a plugin snapshot, nor a Figma REST file, nodes reply or node.")


def _walk(root: Any) -> Iterator[dict[str, Any]]:
    pending = [root]
    while pending:
        if isinstance(node := pending.pop(), dict):
            yield node
            pending += children_of(node)[::-1]


def _pins_within(snapshot: dict[str, Any], frame: dict[str, Any]) -> Any:
    """A snapshot's pins, less those outside the part of it that was chosen."""
    pins = snapshot.get("pins")
    if not isinstance(pins, list) or frame is snapshot["frame"]:
        return pins
    return [node["id"] for node in _walk(frame) if node.get("id") in pins]


def _listing(frames: list[dict[str, Any]]) -> str:
    names = ", ".join(f"{frame.get('id')} “{frame.get('name', '')}”" for frame in frames[:12])
    return f"Frames: {names}{', …' if len(frames) > 12 else '.'}" if frames else ""
