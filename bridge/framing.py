"""The frame that a request is about, with the pins and guides that apply."""

from dataclasses import replace
from random import Random
from typing import Any

from layoutsmith.bridge import arranging
from layoutsmith.bridge.figma import files
from layoutsmith.bridge.figma.nodes import Snapshot
from layoutsmith.bridge.figma.translate import to_frame
from layoutsmith.bridge.protocol import Options
from layoutsmith.core import limits
from layoutsmith.core.colour import WHITE
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Frame, Layer, Role

PHONE = (390.0, 844.0)


def snapshot_of(document: Any, options: Options) -> Snapshot | None:
    return document if document is None or isinstance(document, Snapshot) else files.select(document, options.frame)


def frame_of(document: Any, options: Options) -> tuple[Frame, list[str]]:
    if snapshot := snapshot_of(document, options):
        frame, pins = to_frame(snapshot), [*options.pins, *(snapshot.pins or []) * options.use_pins]
    elif options.mode == "generate" or options.generative or options.size:
        frame, pins = (
            Frame(Layer("0:1", "Frame", Role.FRAME, Box(0, 0, *(options.size or PHONE)), fill=WHITE)),
            options.pins,
        )
    else:
        raise Refusal("nothing_to_move", "There is nothing to go by. Give a frame, a size, a prompt or counts.")
    sizes = arranging.sizes_of(frame, options)
    size = tuple(map(max, zip(*sizes or [frame.root.box.size])))
    if sizes or not options.use_guides:  # The document's guides were drawn for its own size.
        frame = replace(frame, guides=((), ()), columns=())

    def along(axis: int) -> tuple[float, ...]:
        asked = {guide.offset for guide in options.guides if guide.axis == "xy"[axis]}
        return tuple(sorted({*frame.guides[axis], *(offset for offset in asked if 0 < offset < size[axis])}))

    frame = replace(frame, guides=(along(0), along(1)))
    if (total := sum(map(len, frame.guides))) > limits.GUIDES:
        raise Refusal("too_large", f"{total} guides cross the frame; the limit is {limits.GUIDES}. Remove some.")
    return _loosened(frame, Random(options.seed)) if "guides" in options.loose else frame, pins


def _loosened(frame: Frame, random: Random) -> Frame:
    """With about half of its guides, and perhaps without its columns."""
    lines = [(axis, at) for axis in (0, 1) for at in frame.guides[axis]]
    kept = sorted(random.sample(lines, (len(lines) + random.randrange(2)) // 2))
    across, down = (tuple(at for axis, at in kept if axis == wanted) for wanted in (0, 1))
    return replace(frame, guides=(across, down), columns=frame.columns * random.randrange(2))
