"""Stored layouts redrawn as Figma frames, so that the whole product can be asked about held-out designs."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from layoutsmith.core.colour import BLACK, WHITE, contrast, mix
from layoutsmith.core.frame import Box, Layer
from layoutsmith.core.generate.element import HOLDERS, WORDED, Element, Look, line_height
from layoutsmith.core.generate.layers import layers_of
from layoutsmith.core.generate.tree import Part
from layoutsmith.core.layout import Kind
from layoutsmith.core.lettering import width_of, wrap
from layoutsmith.fixtures import make_samples as make
from layoutsmith.training.corpus import Record
from layoutsmith.training.screens.collection import Screen
from layoutsmith.training.screens.cutting import elements_of
from layoutsmith.training.views import Page

GREY, BLUE = "#d5d9e2", "#3b63d9"
LEAST_UNITS = 4


def layers_for(elements: Sequence[Element], fill: str) -> list[Layer]:
    """Bottom to top, drawn as Generate draws its own. What the source does not know gets a plain colour."""
    layers, below = [], list[Element]()
    for one in sorted(elements, key=lambda one: -one.box.area):
        look, text = one.look, one.text
        behind = next((b.look.fill for b in reversed(below) if b.look.fill and one.box.share_in(b.box) > 0.5), fill)
        if one.kind in (Kind.IMAGE, Kind.DIVIDER):
            look = replace(look, fill=GREY)
        elif one.kind != Kind.TEXT and one.kind != Kind.ICON and not (look.fill or look.stroke):
            look = replace(look, stroke=GREY) if one.kind in HOLDERS | WORDED else replace(look, fill=BLUE)
        ground = look.fill if look.fill and one.kind != Kind.TEXT else behind
        if contrast(look.color or ground, ground) < 2:
            look = replace(look, color=mix(max((BLACK, WHITE), key=lambda ink: contrast(ink, ground)), ground, 0.2))
        if one.kind == Kind.TEXT and (lines := round(one.box.height / line_height(look.font))) > 1 and len(text) > 50:
            # Only the start of a long text is stored.
            letters = round(len(text) * (lines - 0.5) * one.box.width / width_of(text, look.font, look.weight))
            text = (f"{text} " * (letters // len(text) + 1))[:letters]
        while one.kind == Kind.TEXT and look.font > 8 and _overflows(text, one.box, look):
            look = replace(look, font=look.font - 1)  # Our typeface is wider than some.
        below.append(replace(one, look=look))
        layers += layers_of(Part(one.kind, one.use, box=one.box, look=look, text=text))
    return layers


def _overflows(text: str, box: Box, look: Look) -> bool:
    return (len(wrap(text, 1.04 * box.width, look.font, look.weight)) - 0.4) * line_height(look.font) > box.height


def _node(layer: Layer) -> dict[str, Any]:
    place, fill = (layer.box.left, layer.box.top, *layer.box.size), [layer.fill] if layer.fill else []
    more: dict[str, Any]
    if text := layer.text:
        style = {"fontSize": text.size, "fontWeight": text.weight, "textAlignHorizontal": text.align.name}
        more = {"characters": text.characters, "style": style | {"lineHeightPx": text.line_height}}
        return make.node("TEXT", layer.name, *place, *fill, **more)
    more = {"cornerRadius": layer.radius, "strokes": make.paint(layer.stroke) if layer.stroke else []}
    if layer.name == "Image":
        return make.node("RECTANGLE", layer.name, *place, fills=[{"type": "IMAGE"}], **more)
    return make.node(layer.role.name, layer.name, *place, *fill, children=list(map(_node, layer.children)), **more)


def sketch(page: Page, random: Random) -> dict[str, Any] | None:
    """A snapshot of a random view of the page, with a layer for each of its units."""
    if (cut := page.cut(random)) is None or len(cut[0]) < LEAST_UNITS or min(cut[2].size) < 300:
        return None
    _, groups, window = cut
    elements, corner = elements_of(page.record), (-round(window.left), -round(window.top))
    behind = [one for one in elements if one.kind in HOLDERS and one.look.fill and window.share_in(one.box) > 0.6]
    fill = (min(behind, key=lambda one: one.box.area).look.fill if behind else page.record.fill) or WHITE

    elements = [replace(one, box=Box(*map(round, one.box)).moved(*corner)) for one in elements]
    nodes = []
    for group in groups:
        layers = layers_for([elements[inner] for index in group for inner in page.inside(index)], fill)
        box, inside = Box.around(layer.box for layer in layers), list(map(_node, layers))
        nodes.append(
            inside[0] if len(inside) == 1 else make.node("FRAME", "Block", *box[:2], *box.size, children=inside)
        )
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
