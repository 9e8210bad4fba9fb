"""What `suggest` and `batch` read and print."""

import json
import sys
from pathlib import Path
from typing import Any

from layoutsmith.bridge import local
from layoutsmith.bridge.figma import files
from layoutsmith.bridge.protocol import Options, Reply, plain
from layoutsmith.bridge.validation import validate
from layoutsmith.core import limits, render
from layoutsmith.core.errors import Refusal, as_refusal
from layoutsmith.core.generate.counts import counts_of
lazy from layoutsmith.bridge.engine import Engine  # A refusal need not wait for torch.


class Request(Options):
    file: str | None = None


def _request(options: Any) -> Request:
    return validate(Request, local.with_files(options) if isinstance(options, dict) else options)


def continued(options: dict[str, Any], path: Path, pick: int, take: list[str]) -> dict[str, Any]:
    """The options with an earlier suggestion to start from, or with just its counts or guides under the typed ones."""
    reply, typed = validate(Reply, files.read_json(path)), _request(options)
    if not 1 <= pick <= len(reply.suggestions):
        raise Refusal(
            "bad_request", f"{path} has suggestions 1 to {len(reply.suggestions)}, so --pick cannot be {pick}."
        )
    earlier, options = reply.suggestions[pick - 1], {"mode": "generate" if take else reply.mode, **options}
    if earlier.format:
        raise Refusal("bad_request", "That suggestion is a resize. Apply it, and vary the new frame.")
    if not typed.file:
        options.setdefault("size", (earlier.width, earlier.height))
    if "counts" in take:
        counts = counts_of((earlier.counts or {}).items()) | counts_of(typed.counts.items())
        options["counts"] = {kind.name: count for kind, count in counts.items()}
    if "guides" in take:
        options["guides"] = [*(earlier.guides or ()), *typed.guides]
    return options if take and not (typed.keep or typed.region) else {**options, "start_from": earlier.nodes}


def suggest(options: dict[str, Any], weights: Path | None, as_json: bool, out: Path | None) -> None:
    if out and out.suffix.lower() not in (".svg", ".png"):
        raise Refusal("bad_request", f"--out writes .svg or .png, not “{out.name}”.")
    request = _request(options)
    document = local.document(request.file)
    answer = Engine(weights).answer(document, request)
    if out:
        tiles = answer.tiles()
        render.save(render.sheet(tiles, min(len(tiles), 5)), out)
    reply = answer.reply()
    print(json.dumps(plain(reply)) if as_json else _table(reply))


def paint(options: dict[str, Any], weights: Path | None, out: Path) -> None:
    count = Engine(weights).paint(options.pop("file"), **options).save(out)
    print(f"Wrote {count} pictures to {out}.")


def batch(weights: Path | None) -> None:
    engine = Engine(weights)
    for line in sys.stdin.buffer:
        if not line.strip():
            continue
        try:
            request = _request(_parsed(line))
            reply = plain(engine.answer(local.document(request.file), request).reply())
        except Exception as error:
            refusal = as_refusal(error)
            reply = {"error": {"code": refusal.code, "message": refusal.message}}
        print(json.dumps(reply), flush=True)


def _parsed(line: bytes) -> Any:
    if len(line) > limits.MESSAGE_BYTES:
        raise Refusal("too_large", f"The line is over {limits.MESSAGE_BYTES >> 20} MiB. Name a file in it instead.")
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_json", f"The line is not valid JSON: {error}.") from error


def _table(reply: Reply) -> str:
    lines = []
    for number, suggestion in enumerate(reply.suggestions, 1):
        lines.append(f"Suggestion {number} for {reply.frame.name}, {suggestion.width:g} x {suggestion.height:g}")
        for index, node in enumerate(suggestion.nodes):
            box = f"{node.x:6.0f} {node.y:6.0f} {node.width:6.0f} x {node.height:<6.0f}"
            label, indent = node.id or f"new {index}", "" if node.parent is None else "  "
            lines.append(f"  {label:12} {node.kind:11}{box} {indent}{node.name[:40]}")
        lines += [f"  Unmet: {note}" for note in suggestion.unmet]
    lines += [f"Note: {note}" for note in reply.notes or ()]
    # Layer names are the document's, and must not drive the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
