"""One request, from Figma JSON and options to suggestions. The daemon, the command line and Python all come here."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from layoutsmith.bridge import generating, replies
from layoutsmith.bridge.figma import files
from layoutsmith.bridge.figma.nodes import Snapshot
from layoutsmith.bridge.figma.translate import to_frame
from layoutsmith.bridge.protocol import Options, Progress, Reply, Thumbnail
from layoutsmith.bridge.validation import validate
from layoutsmith.core import hub, limits, render, weights
from layoutsmith.core.changes import outcome
from layoutsmith.core.colay.text import TextEncoder
from layoutsmith.core.colour import WHITE
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Frame, Layer, Role
from layoutsmith.core.generate.pipeline import Design, Models, generate
from layoutsmith.core.pipeline import Suggestion, arrange
from layoutsmith.core.read.stages import NothingFree, Reading, read
from layoutsmith.core.resize import resized
from layoutsmith.core.vlc.sampler import STEPS

PHONE = (390.0, 844.0)


@dataclass(frozen=True)
class Answer:
    reading: Reading
    suggestions: list[Suggestion]

    def reply(self, thumbnails: bool = False) -> Reply:
        return replies.reply(self.reading, self.suggestions, thumbnails)

    def tiles(self) -> list[render.Tile]:
        """The input, then each suggestion."""
        frame = self.reading.frame
        drawn = [render.draw_frame(one.placed, frame.guides, str(n)) for n, one in enumerate(self.suggestions, 1)]
        return [_input_tile(frame), *drawn]


@dataclass(frozen=True)
class Generated:
    frame: Frame
    order: generating.Order
    designs: list[Design]

    def reply(self, thumbnails: bool = False) -> Reply:
        return self.order.reply(self.designs, thumbnails)

    def tiles(self) -> list[render.Tile]:
        """The input unless it is empty, then each suggestion."""
        drawn = [self.order.tile(design, str(n)) for n, design in enumerate(self.designs, 1)]
        return [_input_tile(self.frame), *drawn] if self.frame.root.children else drawn


def _input_tile(frame: Frame) -> render.Tile:
    return render.draw_frame(outcome(frame, {}), caption=frame.root.name[:24])


class Engine:
    def __init__(self, path: Path | None = None) -> None:
        """`path` is a weights file for Arrange, or a folder of weights files."""
        self.path, self.models = path, weights.load(weights.locate("arrange", path))
        self._loading = Lock()  # transformers fails if two threads import it at once.

    @cached_property
    def generators(self) -> Models:
        colay = weights.load_colay(weights.locate("colay", self.path))
        composer = weights.load_composer(weights.locate("composer", self.path))
        if composer.text_model != colay.preset.text_model:
            raise Refusal(
                "bad_weights", "CoLay and the composer were trained with different presets. Use one for both."
            )
        return Models(colay, composer, TextEncoder(composer.text_model))

    def warm_up(self) -> None:
        """Load what Generate needs, short of downloading anything."""
        with self._loading:
            self.generators.colay.scheduler()
            if self.generators.text.folder:
                self.generators.text.load()

    def suggest(self, document: str | Path | dict[str, Any] | None = None, **options: Any) -> Reply:
        """`document` is Figma JSON, the path of a file of it, or None. `options` are those of a `batch` line."""
        data = files.read_json(Path(document)) if isinstance(document, str | Path) else document
        return self.answer(data, validate(Options, options)).reply()

    def answer(
        self,
        document: Any,
        options: Options,
        on_progress: Callable[[Progress], None] | None = None,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> Answer | Generated:
        frame, pins = frame_of(document, options)
        steps = count(1)

        def previewing(draw: Callable[[Any], Thumbnail], total: int) -> Callable[[list[Any]], None] | None:
            if on_progress is None:
                return None
            return lambda drafts: on_progress(Progress(step=next(steps), steps=total, drafts=list(map(draw, drafts))))

        if reading := _reading(frame, pins, options):
            preview = previewing(replies.thumbnail, STEPS)
            return Answer(
                reading, arrange(self.models, reading, options.n, options.seed, options.raw, preview, checkpoint)
            )
        order = generating.order_of(frame, pins, options)
        with self._loading:
            models = self.generators
        total = models.colay.preset.steps

        def tell(note: str) -> None:
            on_progress(Progress(step=0, steps=total, drafts=[], note=note)) if on_progress else hub.to_terminal(note)

        if order.site.ask.prompt:
            models.text.load(tell)
        elif order.given.words and not order.like:
            with suppress(Refusal):
                models.text.load(tell)
                order = order.prompted_by_frame()
        preview = previewing(order.thumbnail, total)
        found = generate(models, order.site, options.n, options.seed, options.raw, order.like, preview, checkpoint)
        return Generated(frame, order, [order.whole(design) for design in found])


def _reading(frame: Frame, pins: list[str], options: Options) -> Reading | None:
    """None where the request is for Generate."""
    if options.mode == "arrange" and options.generative:
        raise Refusal(
            "bad_request", f"Arrange moves the layers you have, and takes no {options.generative}. Use Generate."
        )
    if options.mode == "generate" or options.generative:
        return None
    size = options.size if options.size != frame.root.box.size else None
    try:
        reading = read(frame, pins, size and size[0])
    except NothingFree:
        if options.mode == "arrange":
            raise
        return None
    return resized(reading, *size) if size else reading


def frame_of(document: Any, options: Options) -> tuple[Frame, list[str]]:
    """The frame with the guides that apply, and the pins."""
    if document is not None:
        snapshot = document if isinstance(document, Snapshot) else files.select(document, options.frame)
        frame, pins = to_frame(snapshot), [*options.pins, *(snapshot.pins or ())]
    elif options.mode == "generate" or options.generative or options.size:
        frame, pins = (
            Frame(Layer("0:1", "Frame", Role.FRAME, Box(0, 0, *(options.size or PHONE)), fill=WHITE)),
            options.pins,
        )
    else:
        raise Refusal("nothing_to_move", "There is nothing to go by. Give a frame, a size, a prompt or counts.")
    size = options.size or frame.root.box.size
    if size != frame.root.box.size or not options.use_guides:  # The document's guides were drawn for its own size.
        frame = replace(frame, guides=((), ()), columns=())

    def along(axis: int) -> tuple[float, ...]:
        asked = {guide.offset for guide in options.guides if guide.axis == "xy"[axis]}
        return tuple(sorted({*frame.guides[axis], *(offset for offset in asked if 0 < offset < size[axis])}))

    frame = replace(frame, guides=(along(0), along(1)))
    if (total := sum(map(len, frame.guides))) > limits.GUIDES:
        raise Refusal("too_large", f"{total} guides cross the frame; the limit is {limits.GUIDES}. Remove some.")
    return frame, pins
