"""Stored pages redrawn as layers, so that they can be read as a designer's frame would be."""

from collections.abc import Sequence
from dataclasses import replace

from layoutsmith.core.colour import BLACK, WHITE, contrast, mix
from layoutsmith.core.frame import Box, Layer, Role
from layoutsmith.core.generate.element import HOLDERS, WORDED, Element, Look, line_height
from layoutsmith.core.generate.layers import layers_of
from layoutsmith.core.generate.tree import Part
from layoutsmith.core.layout import Kind
from layoutsmith.core.lettering import width_of, wrap
from layoutsmith.training.screens.cutting import elements_of
from layoutsmith.training.views import Page

GREY, BLUE = "#d5d9e2", "#3b63d9"


class Drawing:
    """Of a page with details."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.elements = [
            replace(one, box=Box(*map(round, one.box)), look=replace(one.look, font=one.look.font or 16))
            for one in elements_of(page.record)
        ]
        self.grounds = [one for one in self.elements if one.kind in HOLDERS and one.look.fill]

    def ground(self, window: Box) -> str:
        behind = [one for one in self.grounds if window.share_in(one.box) > 0.6]
        return (min(behind, key=lambda one: one.box.area).look.fill if behind else self.page.record.fill) or WHITE

    def layer(self, group: Sequence[int], ground: str) -> Layer:
        """One unit, in the page's pixels."""
        layers = layers_for([self.elements[inner] for index in group for inner in self.page.inside(index)], ground)
        box = Box.around(layer.box for layer in layers)
        return layers[0] if len(layers) == 1 else Layer("", "Block", Role.FRAME, box, tuple(layers))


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
