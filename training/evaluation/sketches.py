"""Stored layouts redrawn as Figma frames, so that the whole product can be asked about held-out designs."""

from collections.abc import Sequence
from random import Random
from typing import Any

from layoutsmith.core.colour import WHITE
from layoutsmith.core.frame import Layer
from layoutsmith.fixtures import make_samples as make
from layoutsmith.training.corpus import Record
from layoutsmith.training.drawing import Drawing, layers_for
from layoutsmith.training.screens.collection import Screen
from layoutsmith.training.views import Page

LEAST_UNITS = 4


def _node(layer: Layer, left: float = 0, top: float = 0) -> dict[str, Any]:
    place, fill = (layer.box.left - left, layer.box.top - top, *layer.box.size), [layer.fill] if layer.fill else []
    more: dict[str, Any]
    if text := layer.text:
        style = {"fontSize": text.size, "fontWeight": text.weight, "textAlignHorizontal": text.align.name}
        more = {"characters": text.characters, "style": style | {"lineHeightPx": text.line_height}}
        return make.node("TEXT", layer.name, *place, *fill, **more)
    more = {"cornerRadius": layer.radius, "strokes": make.paint(layer.stroke) if layer.stroke else []}
    if layer.name == "Image":
        return make.node("RECTANGLE", layer.name, *place, fills=[{"type": "IMAGE"}], **more)
    children = [_node(child, left, top) for child in layer.children]
    return make.node(layer.role.name, layer.name, *place, *fill, children=children, **more)


def sketch(page: Page, random: Random) -> dict[str, Any] | None:
    """A snapshot of a random view of the page, with a layer for each of its units."""
    if (cut := page.cut(random)) is None or len(cut[0]) < LEAST_UNITS or min(cut[2].size) < 300:
        return None
    _, groups, window = cut
    fill = (drawing := Drawing(page)).ground(window)
    nodes = [_node(drawing.layer(group, fill), round(window.left), round(window.top)) for group in groups]
    width, height = map(round, window.size)
    return {
        "snapshotVersion": 1,
        "frame": make.frame(page.record.key.rsplit("@", 1)[0], 0, 0, width, height, fill, parts=nodes),
    }


def whole_sketch(screen: Screen) -> dict[str, Any]:
    """A snapshot of a screen with its backgrounds and bars, and a layer for each element."""
    fill, name = screen.tree.look.fill or WHITE, screen.key.rsplit("@", 1)[0]
    nodes = list(map(_node, layers_for(screen.elements, fill)))
    return {"snapshotVersion": 1, "frame": make.frame(name, 0, 0, screen.width, screen.height, fill, parts=nodes)}


def sketches(records: Sequence[Record], count: int, random: Random) -> list[dict[str, Any]]:
    """Of styled pages, taking the families in turn."""
    families: dict[str, list[Record]] = {}
    for record in records:
        if record.fill and record.details:
            families.setdefault(record.group, []).append(record)
    found, turns = list[dict[str, Any]](), list(families.values())
    for _ in range(50 * count if turns else 0):
        if len(found) < count and (one := sketch(Page(random.choice(turns[len(found) % len(turns)])), random)):
            found.append(one)
    return found
