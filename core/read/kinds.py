"""What a layer, or a handful of loose layers, is."""

import re
from collections.abc import Sequence
from itertools import pairwise

from layoutsmith.core.frame import Box, Layer, Role
from layoutsmith.core.layout import Kind

NAMES = {
    Kind.CHECKBOX: r"check ?box",
    Kind.RADIO: r"radio",
    Kind.SWITCH: r"switch|toggle",
    Kind.SLIDER: r"slider",
    Kind.INPUT: r"input|field|text ?area|search|dropdown",
    Kind.BUTTON: r"button|btn|cta",
}
BOTTOM_BAR = re.compile(r"footer|tab ?bar|bottom", re.IGNORECASE)
TOP_BAR = re.compile(r"^header|nav|tool ?bar|app ?bar|top ?bar", re.IGNORECASE)
CONTROLS = frozenset(NAMES)


def is_plate(layer: Layer) -> bool:
    """A plain shape that other layers may be laid on."""
    shaped = layer.role in (Role.RECTANGLE, Role.ELLIPSE, Role.VECTOR, Role.FRAME)
    return shaped and not layer.children and not layer.picture and min(layer.box.size) >= 8


def surface(layers: Sequence[Layer], box: Box) -> Layer | None:
    """The painted layer that backs the whole of `box`, if one does."""
    for layer in layers:
        if layer.role != Role.TEXT and box.share_in(layer.box) > 0.85:
            found = layer if layer.painted else surface(layer.children, box)
            if found:
                return found
    return None


def kind_of(layers: Sequence[Layer], box: Box, canvas: Box, scale: float) -> Kind:
    """`scale` is the frame's pixels to a design pixel."""
    width, height = box.width / scale, box.height / scale
    texts = [text for layer in layers for text in layer.texts]
    if all(layer.role == Role.TEXT for layer in layers):
        return Kind.TEXT
    if min(width, height) <= 4:
        return Kind.DIVIDER
    name = max(layers, key=lambda layer: layer.box.area).name.lower()
    backing = surface(layers, box)
    if box.width >= 0.97 * canvas.width and box.height < 0.45 * canvas.height:
        if BOTTOM_BAR.search(name):
            return Kind.NAV_BAR
        if TOP_BAR.search(name) and height <= 160:
            return Kind.TOOLBAR
    elif height <= 110:
        for kind, pattern in NAMES.items():
            if re.search(rf"(?<![a-z])({pattern})(?![a-z])", name) and (texts or kind != Kind.BUTTON):
                return kind
    if not texts:
        if max(width, height) <= 72:
            return Kind.ICON
        plain = len(layers) == 1 and is_plate(layers[0]) and layers[0].role in (Role.RECTANGLE, Role.FRAME)
        return Kind.CARD if plain else Kind.IMAGE
    if control := _control(layers, texts, box, scale):
        return control
    row = height <= 110 and width >= 3 * height and box.width >= 0.6 * canvas.width and len(texts) > 1
    if row and (backing or any(a.box.gap(b.box, 0) > 0 for a, b in pairwise(texts))):
        return Kind.LIST_ITEM
    if backing:
        return Kind.CARD
    only_text = all(inner.text or not inner.painted for layer in layers for inner in layer.walk())
    return Kind.TEXT if only_text else Kind.CONTAINER


def _control(layers: Sequence[Layer], texts: list[Layer], box: Box, scale: float) -> Kind | None:
    """A button is one centred label on a low plate; a field has its text to one side, and maybe a label above."""
    if len(texts) > 2 or box.height > 110 * scale:
        return None
    label = max(texts, key=lambda text: text.box.top)
    for layer in (inner for outer in layers for inner in outer.walk()):
        plate = layer.box
        low = 20 <= plate.height / scale <= 76 and plate.width >= max(plate.height, 0.9 * box.width)
        if low and layer.painted and not layer.text and not layer.picture:
            inside = [text for text in texts if text.box.share_in(plate) > 0.8]
            if len(inside) < len(texts):
                return Kind.INPUT if plate.bottom >= box.bottom - 1 else None
            if len(inside) == 1:
                centred = abs(label.box.middle(0) - plate.middle(0)) <= max(0.06 * plate.width, 14 * scale)
                return Kind.BUTTON if centred else Kind.INPUT
    return None


def held_kinds(layers: Sequence[Layer], scale: float) -> int:
    """Bits for the kinds found inside a unit, as Layout.holds has them."""
    held, pending = 0, list(layers)
    while pending:
        layer = pending.pop()
        if layer.text:
            held |= 1 << Kind.TEXT
        elif layer.picture or not (layer.texts or is_plate(layer) or min(layer.box.size) <= 4):
            held |= 1 << (Kind.ICON if max(layer.box.size) <= 72 * scale else Kind.IMAGE)
        elif layer.texts and (control := _control([layer], list(layer.texts), layer.box, scale)):
            held |= 1 << control
        if layer.texts:
            pending += layer.children
    return held
