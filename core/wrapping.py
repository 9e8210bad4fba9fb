"""Arranged layers inside new auto layout frames, for a designer who chooses that at Apply."""

from dataclasses import replace

from layoutsmith.core import stacking
from layoutsmith.core.changes import Placed
from layoutsmith.core.frame import Box, Layer, Role
from layoutsmith.core.promises import box_of
from layoutsmith.core.read.stages import Reading
from layoutsmith.core.read.units import Unit


def wrappers(reading: Reading, placed: Placed) -> list[tuple[Layer, str]]:
    """A frame for each stage of loose layers, with the id of the layer whose place it takes in the stack."""
    found, taken = [], set[Layer]()
    for stage in reading.stages:
        units = [unit for unit in stage.units if not unit.fixed]
        layers = {layer for unit in units for layer in unit.layers}
        parents = {reading.frame.parents[layer.id] for layer in layers}
        if stage.container or len(units) < 2 or len(parents) > 1 or layers & taken:
            continue
        boxes = {child: box_of(reading, placed, child) for child in parents.pop().children}
        frame = stacking.group([_whole(unit, boxes) for unit in units])
        if frame.flow and (place := _place(boxes, layers)):
            found.append((replace(frame, name="Content"), place.id))
            taken |= layers
    return found


def _whole(unit: Unit, boxes: dict[Layer, Box]) -> Layer:
    """Loose parts go into a plain frame, which keeps them together."""
    kind = unit.kind.name.replace("_", " ").capitalize()
    texts = [text.text.characters for layer in unit.layers for text in layer.texts if text.text]
    name = f"{kind} / {' '.join(texts[0].split())[:32]}" if texts else kind
    parts = tuple(Layer(one.id, name, one.role, boxes[one], text=one.text) for one in unit.layers)
    return (
        parts[0]
        if len(parts) == 1
        else Layer("", name, Role.FRAME, Box.around(map(boxes.__getitem__, unit.seen)), parts)
    )


def _place(boxes: dict[Layer, Box], moving: set[Layer]) -> Layer | None:
    """A place in the stack at which none of them comes to lie on another side of what it overlaps."""
    stack = list(boxes)
    low, high = 0, len(stack)
    for index, other in enumerate(stack):
        for depth, layer in enumerate(stack if other not in moving else ()):
            if layer in moving and (other.mask or boxes[layer].hits(boxes[other])):
                low, high = (max(low, index), high) if index < depth else (low, min(high, index))
    return next((layer for layer in reversed(stack[low:high]) if layer in moving), None)
