"""Giving one group another width without taking it apart."""

import math
from dataclasses import replace

from layoutsmith.core.changes import Placed, outcome
from layoutsmith.core.flow import same_place
from layoutsmith.core.frame import Box, Frame, Layer, Role
from layoutsmith.core.lettering import width_of, wrap
from layoutsmith.core.read.groups import Group
from layoutsmith.core.read.stretch import can_stretch, stretched
from layoutsmith.core.resize.targets import Piece, Target

MOST_EMS, LEAST_EMS = 42, 9
"""A paragraph grows no wider than the first, and a heading shrinks until its lines can hold the second."""


def rewrapped(group: Group, room: float) -> Piece | None:
    """A lone text. Its font is unknown, so its lines are counted in Inter, corrected by how they fall now."""
    layer = group.layers[0]
    if len(group.layers) > 1 or not (text := layer.text) or not text.editable or layer.rotated:
        return None
    (width, height), step = layer.box.size, text.line_height or 1.2 * text.size
    paragraphs = [paragraph[:5000] for paragraph in text.characters.splitlines()] or [""]
    lines_now = max(round(height / step), 1)
    if room > width and (text.hugs or lines_now <= len(paragraphs)):
        return Piece.scaled(group, 1)
    natural = max(width_of(paragraph, text.size, text.weight) for paragraph in paragraphs)
    wider = width / natural if text.hugs else 1.0

    def count(room: float) -> int:
        return sum(max(len(wrap(one, room / wider, text.size, text.weight)), 1) for one in paragraphs)

    longest = wider * max((width_of(word, text.size, text.weight) for word in text.characters.split()), default=1)
    needed = max(longest * 1.04, min(LEAST_EMS * text.size, wider * natural * 1.04) * (text.size > 28))
    zoom = min(room / needed, 1) if room < width else 1
    zoom = zoom if zoom == 1 else max(math.floor(zoom * text.size), 1) / text.size
    room = math.floor(min(room, max(MOST_EMS * text.size, width)))
    lines = math.ceil(count(0.97 * room / zoom) * min(max(lines_now / count(width + 2), 1), 1.25))
    box = Box(0, 0, max(room, 1), math.ceil(lines * step * zoom))
    return Piece(group, box, (Target(layer, box, zoom),), zoom)


def _left_behind(child: Placed, parent: Placed) -> bool:
    """Whether it lay in the middle or on the right, and its constraints have kept it to the left."""
    was, now = (
        (inner.left - outer.left) / max(outer.width - inner.width, 1)
        for inner, outer in ((child.layer.box, parent.layer.box), (child.box, parent.box))
    )
    return parent.layer.role != Role.GROUP and was > 0.45 and now < 0.8 * min(was, 1)


def widened(group: Group, room: float) -> Piece | None:
    """Stretched or narrowed by its own constraints and auto layout, if that spoils nothing."""
    old, box = group.box, Box(0, 0, room, group.box.height)
    if not can_stretch(group.layers, old, box.size):
        return None
    changes = stretched(group.layers, old, box)
    for placed in outcome(Frame(Layer("", "", Role.FRAME, old, group.layers)), changes).walk():
        if placed.layer.picture and not group.font and not same_place(placed.box.size, placed.layer.box.size):
            return None
        if placed.layer.id and not box.contains(placed.box) and old.hits(placed.layer.box) and room < old.width:
            return None
        if (
            placed.layer.id
            and not placed.layer.flow
            and any(_left_behind(one, placed) for one in placed.children or ())
        ):
            return None
    layers = {inner.id: inner for layer in group.layers for inner in layer.walk()}
    targets = []
    for key, change in changes.items():
        left, top, *_ = layers[key].box.moved(*change.shift)
        targets.append(Target(layers[key], Box.at(left, top, *(change.size or layers[key].box.size))))
    return replace(Piece.scaled(group, 1), box=box, targets=tuple(targets))
