"""Scenery: layers that set the stage and stay where they are."""

import re
from collections.abc import Sequence

from layoutsmith.core.frame import Box, Layer, Role
from layoutsmith.core.read.kinds import is_plate

SYSTEM_NAME = re.compile(r"status[ _-]?bar|home[ _-]?(indicator|bar)|notch|dynamic island", re.IGNORECASE)
CLOCK = re.compile(r"\s*\d{1,2}:\d\d\s*([AP]M)?\s*", re.IGNORECASE)


def is_system_bar(layer: Layer, frame: Box) -> bool:
    """A phone's status bar or home indicator, whether or not it is named so."""
    box = layer.box
    at_top, at_bottom = box.bottom <= frame.top + 64, box.top >= frame.bottom - 40
    if SYSTEM_NAME.search(layer.name) and (at_top or at_bottom):
        return True
    if not 300 <= frame.width <= 500 or frame.height < 560:
        return False
    if at_top:
        return any(text.text and CLOCK.fullmatch(text.text.characters) for text in layer.texts)
    return at_bottom and box.height <= 6 and 100 <= box.width <= 160 and abs(box.middle(0) - frame.middle(0)) <= 3


def spans(box: Box, canvas: Box, axis: int) -> bool:
    slack = 0.01 * canvas.size[axis] + 1
    return box[axis] <= canvas[axis] + slack and box[axis + 2] >= canvas[axis + 2] - slack


def apart(layers: Sequence[Layer], canvas: Box, scale: float, messy: bool) -> tuple[list[Layer], list[Layer]]:
    """The backdrops, and the rest."""
    unmasked = next((index for index, layer in enumerate(layers) if layer.mask), len(layers))
    backdrops = [layers[i] for i in range(unmasked) if _is_backdrop(layers[i], layers[i + 1 :], canvas, scale, messy)]
    return backdrops, [layer for layer in layers if layer not in backdrops]


def _is_backdrop(layer: Layer, above: Sequence[Layer], canvas: Box, scale: float, messy: bool) -> bool:
    """A background, a band or panel from edge to edge with content on it, or a blob that bleeds off under content."""
    box = layer.box
    if not above:
        return False
    if canvas.share_in(box) >= 0.9 and (not layer.texts or any(other.box.share_in(box) > 0.9 for other in above)):
        return True
    if layer.texts:
        return False
    for axis in (0, 1):
        deep = box.size[1 - axis] > min(140 * scale, 0.2 * canvas.size[1 - axis])
        at_edge = box[1 - axis] <= canvas[1 - axis] + 1 or box[3 - axis] >= canvas[3 - axis] - 1
        covered = 0 if not canvas.contains(box, 2) else 0.1 if at_edge and is_plate(layer) else 0.6
        if spans(box, canvas, axis) and deep and any(other.box.share_in(box) > covered for other in above):
            return not messy or at_edge or is_plate(layer)
    if is_blob(layer, canvas):
        return canvas.share_in(box) > 0.25 if messy else any(other.box.hits(box, 2) for other in above)
    return False


def showing_through(backdrops: Sequence[Layer], content: Sequence[Box]) -> list[Layer]:
    """Texts that are part of a backdrop and in plain view. Nothing should come to cover them."""
    texts = [text for backdrop in backdrops for text in backdrop.texts][:200]
    return [text for text in texts if not any(text.box.hits(box) for box in content)]


def is_blob(layer: Layer, canvas: Box) -> bool:
    """Decoration that runs off the edge on purpose."""
    drawn = layer.role in (Role.VECTOR, Role.ELLIPSE, Role.GROUP, Role.LINE) or layer.rotated
    return drawn and not layer.texts and not layer.picture and not canvas.contains(layer.box, 2)


def zones(canvas: Box, backdrops: Sequence[Box], content: Sequence[Box]) -> list[Box]:
    """The canvas cut where a backdrop ends, so that content keeps the background it was coloured for."""
    for backdrop in backdrops:
        for axis in (1, 0):
            for cut in (backdrop[axis], backdrop[axis + 2]):
                clear = all(box[axis] >= cut - 1 or box[axis + 2] <= cut + 1 for box in content if box.hits(canvas))
                within = canvas[axis] + 8 < cut < canvas[axis + 2] - 8
                if clear and within and spans(backdrop, canvas, 1 - axis):
                    before, after = list(canvas), list(canvas)
                    before[axis + 2] = after[axis] = cut
                    return [zone for part in (before, after) for zone in zones(Box(*part), backdrops, content)]
    return [canvas]
