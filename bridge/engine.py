"""One request, from Figma JSON and options to suggestions. The daemon, the command line and Python all come here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from layoutsmith.bridge import replies
from layoutsmith.bridge.figma import files
from layoutsmith.bridge.figma.nodes import Snapshot
from layoutsmith.bridge.figma.translate import to_frame
from layoutsmith.bridge.protocol import Options, Reply
from layoutsmith.bridge.validation import validate
from layoutsmith.core import limits, render, weights
from layoutsmith.core.changes import Placed, outcome
from layoutsmith.core.errors import Refusal
from layoutsmith.core.pipeline import Suggestion, arrange
from layoutsmith.core.read.stages import Reading, read
from layoutsmith.core.resize import resized


@dataclass(frozen=True)
class Answer:
    reading: Reading
    suggestions: list[Suggestion]

    def reply(self, thumbnails: bool = False) -> Reply:
        return replies.reply(self.reading, self.suggestions, thumbnails)

    def tiles(self) -> list[render.Tile]:
        """The input, then each suggestion."""
        frame = self.reading.frame
        tiles = [render.draw_frame(outcome(frame, {}), caption=frame.root.name[:24])]
        return tiles + [
            render.draw_frame(one.placed, frame.guides, str(n)) for n, one in enumerate(self.suggestions, 1)
        ]


class Engine:
    def __init__(self, path: Path | None = None) -> None:
        self.models = weights.load(path or weights.SHIPPED)

    def suggest(self, document: str | Path | dict[str, Any], **options: Any) -> Reply:
        """`document` is Figma JSON, or the path of a file of it. `options` are those of a `batch` line."""
        data = document if isinstance(document, dict) else files.read_json(Path(document))
        return self.answer(data, validate(Options, options)).reply()

    def answer(
        self,
        document: Any,
        options: Options,
        on_preview: Callable[[list[Placed]], None] | None = None,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> Answer:
        reading = reading_of(document, options)
        found = arrange(self.models, reading, options.n, options.seed, options.raw, on_preview, checkpoint)
        return Answer(reading, found)


def reading_of(document: Any, options: Options) -> Reading:
    if options.mode == "generate" or (options.prompt or "").strip() or options.counts:
        raise Refusal(
            "unsupported", "This version arranges existing layers. It cannot generate from a prompt or counts."
        )
    if document is None:
        raise Refusal("nothing_to_move", "There are no layers to arrange. Give a snapshot or Figma REST JSON.")
    snapshot = document if isinstance(document, Snapshot) else files.select(document, options.frame)
    frame = to_frame(snapshot)
    size = options.size if options.size != frame.root.box.size else None
    if size or not options.use_guides:  # The document's guides were drawn for its own size.
        frame = replace(frame, guides=((), ()), columns=())

    def along(axis: int) -> tuple[float, ...]:
        asked = {guide.offset for guide in options.guides if guide.axis == "xy"[axis]}
        inside = (offset for offset in asked if 0 < offset < (size or frame.root.box.size)[axis])
        return tuple(sorted({*frame.guides[axis], *inside}))

    frame = replace(frame, guides=(along(0), along(1)))
    if (count := sum(map(len, frame.guides))) > limits.GUIDES:
        raise Refusal("too_large", f"{count} guides cross the frame; the limit is {limits.GUIDES}. Remove some.")
    reading = read(frame, [*options.pins, *(snapshot.pins or ())], size and size[0])
    return resized(reading, *size) if size else reading
