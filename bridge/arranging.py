"""A request for Arrange: plain, resized, like another design, or around an earlier suggestion."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from layoutsmith.bridge import replies, seeing, typed
from layoutsmith.bridge.figma import files
from layoutsmith.bridge.figma.translate import to_frame
from layoutsmith.bridge.protocol import Options, Reply
from layoutsmith.core import render, transfer, variations
from layoutsmith.core.aims import Aim
from layoutsmith.core.changes import Placed, outcome
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Frame
from layoutsmith.core.pipeline import Suggestion, arrange
from layoutsmith.core.read.stages import NothingFree, Reading, Stage, read
from layoutsmith.core.resize.pipeline import drafted, reading_of, resize
from layoutsmith.core.resize.sections import Page, page_of
from layoutsmith.core.studio import Studio

BOLDNESS = 0.4


@dataclass(frozen=True)
class Answer:
    reading: Reading
    suggestions: list[Suggestion]
    notes: list[str] = field(default_factory=list)

    def reply(self, thumbnails: bool = False) -> Reply:
        reply = replies.reply(self.reading, self.suggestions, thumbnails)
        reply.notes = self.notes or None
        for told, one in zip(reply.suggestions, self.suggestions):
            told.format = one.size and typed.name_of(one.size)
        return reply

    def tiles(self) -> list[render.Tile]:
        """The input, then each suggestion."""
        frame = self.reading.frame
        drawn = [render.draw_frame(one.placed, frame.guides, str(n)) for n, one in enumerate(self.suggestions, 1)]
        return [input_tile(frame), *drawn]


def input_tile(frame: Frame) -> render.Tile:
    return render.draw_frame(outcome(frame, {}), caption=frame.root.name[:24])


def sizes_of(frame: Frame, options: Options) -> list[tuple[float, float]]:
    """The sizes to make new frames of."""
    sizes = [options.size] if options.size and options.size != frame.root.box.size else []
    return list(dict.fromkeys([*sizes, *options.sizes]))


def source_of(frame: Frame, pins: list[str], options: Options) -> Reading | Page | None:
    """None where the request is for Generate."""
    generative, own = options.generative, options.arranging
    if generative and (options.mode == "arrange" or own):
        also = f", so it cannot go with {own}" if own else ". Use Generate"
        raise Refusal("bad_request", f"Arrange moves the layers you have, and takes no {generative}{also}.")
    if options.mode == "generate" and own:
        raise Refusal("bad_request", f"Generate takes no {own}. Use Arrange.")
    if options.mode == "generate" or generative:
        return None
    if options.like_frame and not options.like:
        raise Refusal("bad_request", "like_frame names a frame of the design to follow. Give that design as like.")
    sizes, varies = sizes_of(frame, options), options.start_from is not None or options.boldness is not None
    asked = {
        "a resize": sizes,
        "a frame to follow": options.like,
        "a picture to follow": options.like_picture,
        "variations": varies,
    }
    if len(several := [name for name, value in asked.items() if value]) > 1:
        raise Refusal("bad_request", f"Ask for {several[0]} first, apply it, and then ask for {several[1]}.")
    if options.sizes and not frame.root.children:
        raise Refusal("nothing_to_move", f"“{frame.root.name}” has no visible layers to resize.")
    if sizes and frame.root.children:
        return page_of(frame, set(pins))
    try:
        reading = read(frame, pins)
    except NothingFree:
        if options.mode == "arrange" or own:
            raise
        return None
    return transfer.outermost(reading) if options.like or options.like_picture is not None else reading


def answer(
    studio: Studio, source: Reading | Page, options: Options, on_preview: Callable[[list[Placed], int], None] | None
) -> Answer:
    if isinstance(source, Page):
        made: list[Suggestion] = []
        for size in (sizes := sizes_of(source.frame, options)):
            made += (drafted if options.raw else resize)(studio, source, size, options.n)
            if on_preview:
                on_preview([one.placed for one in made], len(sizes))
        return Answer(reading_of(source), made)
    aims = _aims(studio, source, options)
    studio = studio if options.model == "dual" else replace(studio, dual=None)
    return Answer(source, arrange(studio, source, options.n, options.raw, on_preview, aims))


def _aims(studio: Studio, reading: Reading, options: Options) -> dict[Stage, Aim]:
    frame = reading.frame
    if options.like:
        return transfer.like_frame(reading, to_frame(files.select(options.like, options.like_frame)))
    if options.like_picture is not None:
        if (picture := seeing.opened([(options.like_picture, frame.root.box)])[0]) is None:
            raise Refusal("bad_picture", "The picture to follow is not a PNG, JPEG, WebP, GIF or SVG that can be read.")
        return transfer.like_picture(studio, reading, picture)
    if options.start_from is None and options.boldness is None:
        return {}
    earlier = {str(node.id): Box.at(node.x, node.y, node.width, node.height) for node in options.start_from or ()}
    if earlier.keys() - frame.parents.keys():
        raise Refusal("bad_request", f"The suggestion to start from is not one for “{frame.root.name}” as it is now.")
    return variations.around(reading, earlier, BOLDNESS if options.boldness is None else options.boldness)
