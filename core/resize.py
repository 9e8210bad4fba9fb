"""Carrying a reading over to a frame of another size, ready to be arranged anew."""

import math
from dataclasses import replace

from layoutsmith.core.changes import Change, outcome
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Layer, Role
from layoutsmith.core.layout import Domain, Flex
from layoutsmith.core.promises import box_of
from layoutsmith.core.read.scenery import spans
from layoutsmith.core.read.stages import Reading
from layoutsmith.core.read.stretch import ELASTIC, can_stretch, stretched
from layoutsmith.core.read.units import Unit

MARGIN, GAP = 16, 24


def resized(reading: Reading, width: float, height: float) -> Reading:
    """Backdrops and bars stretch, fixed units keep to their nearest edges, and a page that cannot fit grows taller."""
    root, (stage, *_) = reading.frame.root, reading.stages
    if root.flow or root.role != Role.FRAME:
        raise Refusal("unsupported", "Only a frame without auto layout can be resized. Remove its auto layout first.")
    old, poster = root.box, reading.domain == Domain.GRAPHIC
    zoom = math.sqrt(width * height / old.area) if poster else 1
    scale = stage.scale * zoom
    bars = old.height - reading.clear.height
    units = [unit if unit.fixed else _fitted(unit, old, width, zoom, scale) for unit in stage.units]
    needed = bars + _stacked_height(units, width, scale)
    if poster and needed > height:
        zoom *= max(height - bars, 1) / (needed - bars)
        scale = stage.scale * zoom
        units = [unit if unit.fixed else _fitted(unit, old, width, zoom, scale) for unit in stage.units]
    new = Box(0, 0, width, height if poster else max(height, math.ceil(needed)))

    base = {root.id: Change(size=new.size)}
    for layer in reading.scenery:
        base |= _carried(layer, old, new, bar=not layer.box.hits(reading.clear, 2))
    for index, unit in enumerate(units):
        if unit.fixed:
            box = _anchored(unit.box, old, new)
            base |= unit.changes(box)
            units[index] = replace(unit, box=box)
    canvas = Box(0, reading.clear.top, width, new.bottom - (old.bottom - reading.clear.bottom))
    carried = outcome(reading.frame, base)
    backdrops = tuple(replace(layer, box=box_of(reading, carried, layer)) for layer in stage.backdrops)
    stage = replace(stage, canvas=canvas, units=tuple(units), scale=scale, backdrops=backdrops, resized=True)
    return replace(reading, stages=(stage,), base=base)


def _fitted(unit: Unit, old: Box, width: float, zoom: float, scale: float) -> Unit:
    own_width, own_height = unit.box.size
    room = width if spans(unit.box, old, 0) else max(width - 2 * round(MARGIN * scale), 1)
    first, narrower = unit.layers[0], own_width * zoom > room
    if zoom == 1 and narrower and unit.realignable and first.text and not first.rotated:
        # Words break unevenly, so allow a tenth more lines than the area suggests.
        line = first.text.line_height or 1.3 * first.text.size
        paragraphs = first.text.characters.count("\n") + 1
        lines = paragraphs * math.ceil(max(round(own_height / line) / paragraphs, 1) * own_width / room * 1.1)
        return replace(unit, size=(room, math.ceil(lines * line)))
    if zoom == 1 and (narrower or spans(unit.box, old, 0)) and can_stretch(unit.layers, unit.box, (room, own_height)):
        return replace(unit, size=(room, own_height), flex=Flex.FIXED)
    if zoom == 1 and not narrower:
        return unit
    zoom = max(round(min(own_width * zoom, room)), 1) / own_width if own_width else 1
    flex = Flex.SCALE if unit.flex == Flex.SCALE else Flex.FIXED
    return replace(unit, size=(own_width * zoom, own_height * zoom), font=unit.font * zoom, flex=flex, zoomed=True)


def _stacked_height(units: list[Unit], width: float, scale: float) -> float:
    """The height of the units in rows, in their present order: enough for the models to find some arrangement."""
    total, used, row = 2 * GAP * scale, 0.0, 0.0
    for unit in sorted(units, key=lambda unit: (unit.box.top, unit.box.left)):
        if used and used + unit.size[0] > 0.8 * width:
            total, used, row = total + row + GAP * scale, 0, 0
        used, row = used + unit.size[0] + GAP * scale, max(row, unit.size[1])
    return total + row


def _anchored(box: Box, old: Box, new: Box) -> Box:
    """At the same distance from the nearest edges, or still centred."""
    shift = []
    for axis in (0, 1):
        lean, growth = box.middle(axis) - old.middle(axis), new.size[axis] - old.size[axis]
        shift.append(round(growth / 2) if abs(lean) <= 1.5 else growth * (lean > 0))
    return box.moved(*shift)


def _carried(layer: Layer, old: Box, new: Box, bar: bool) -> dict[str, Change]:
    box = layer.box
    if bar:
        target = _anchored(box, old, new)
        if spans(box, old, 0):
            target = target._replace(left=0, right=new.right)
    else:
        target = Box(*(round(edge * new.size[side % 2] / old.size[side % 2]) for side, edge in enumerate(box)))
    reshapes = can_stretch([layer], box, target.size) if bar else layer.role in ELASTIC and not layer.children
    if target.size == box.size or (reshapes and not layer.rotated):
        return stretched([layer], box, target)
    # The rest keeps its shape: a backdrop covers its new place, and a bar fits in it, against its own edge.
    zoom = max((min if bar else max)(target.width / max(box.width, 1), target.height / max(box.height, 1)), 0.01)
    share = float(box.middle(1) > old.middle(1)) if bar else 0.5
    left, top = target.middle(0) - box.width * zoom / 2, target.top + (target.height - box.height * zoom) * share
    return {layer.id: Change((left - box.left, top - box.top), zoom=zoom)}
