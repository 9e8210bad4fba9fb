"""The given design of a frame: which layers a suggestion is built around, and what each is."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Frame, Layer, Role
from layoutsmith.core.generate.element import Element, Look
from layoutsmith.core.layout import Align, Kind
from layoutsmith.core.read.kinds import CONTROLS, kind_of, surface
from layoutsmith.core.read.stages import check_pins

UNNAMED = re.compile(
    r"\b(frame|group|untitled|copy|empty|(i?phone|ipad|mac(book)?|android|desktop|tablet|mobile|web)"
    r"( (pro|max|plus|mini|air|se|small|large|compact|\d+))*)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Given:
    frame: Frame  # without what is left out
    left_out: tuple[str, ...]  # if any, the suggestion belongs in a copy of the frame
    elements: list[Element]  # bottom to top

    @property
    def words(self) -> str:
        """What the frame says that it is for: its name, unless the editor chose that, and its heading."""
        texts = [one for one in self.elements if one.look.font >= 16 and re.search(r"[^\W\d]{3}", one.text)]
        fonts = Counter(one.look.font for one in texts)
        texts = [one for one in texts if fonts[one.look.font] < 3]  # not a row of links
        heading = max(texts, key=lambda one: (one.kind == Kind.TEXT, one.look.font, -one.box.top), default=None)
        phrases = UNNAMED.sub("", self.frame.root.name[:200]), heading.text if heading else ""
        return ", ".join(filter(None, (" ".join(re.findall(r"[^\W\d_]{2,}", one[:200])[:10]) for one in phrases)))

    @property
    def swatches(self) -> tuple[str, ...]:
        """Every fill, down to the parts of a logo."""
        layers = (layer for child in self.frame.root.children for layer in child.walk())
        return tuple(layer.fill for layer in layers if layer.fill and not layer.picture and layer.opacity > 0.5)


def given_of(frame: Frame, pins: Collection[str]) -> Given:
    """With no pins, everything. With pins, they and the locked layers alone."""
    root = frame.root
    check_pins(frame, pins)
    if root.locked:
        raise Refusal("nothing_to_move", f"“{root.name}” is locked. Unlock it to add layers.")
    if root.sealed or root.role not in (Role.FRAME, Role.GROUP):
        raise Refusal(
            "bad_request", f"“{root.name}” cannot take new layers. Select a frame that is not in an instance."
        )
    left_out: list[str] = []

    def pruned(layer: Layer) -> Layer | None:
        if layer.id in pins or layer.locked:
            return layer
        if layer is not root and not any(inner.id in pins or inner.locked for inner in layer.walk()):
            left_out.append(layer.id)
            return None
        if layer.sealed or any(child.mask for child in layer.children):
            return layer
        children = tuple(filter(None, map(pruned, layer.children)))
        fitted = layer.role == Role.GROUP and layer is not root
        return replace(layer, children=children, box=Box.around(c.box for c in children) if fitted else layer.box)

    kept = pruned(root) if any(pin in frame.parents for pin in pins) else root
    assert kept is not None
    elements = [element for child in kept.children for element in elements_of(child, root.box)]
    if len(elements) > limits.LOOSE_LAYERS:
        raise Refusal("too_large", f"This frame has over {limits.LOOSE_LAYERS} loose layers. Pin those to keep.")
    if root.picture:
        elements.insert(0, Element(Kind.IMAGE, root.box))
    return Given(replace(frame, root=kept), tuple(left_out), elements)


def elements_of(layer: Layer, canvas: Box) -> Iterator[Element]:
    box = layer.box
    if not box.hits(canvas, -1) or layer.opacity == 0:
        return
    kind = Kind.IMAGE if layer.picture and max(box.size) > 72 else kind_of([layer], box, canvas, 1)
    roomy = box.height >= 120 and box.width >= 160
    if (
        layer.children
        and kind not in CONTROLS
        and (roomy or (layer.texts and not layer.painted and kind != Kind.TOOLBAR))
    ):
        if layer.painted:
            yield Element(Kind.IMAGE if layer.picture else _panel(box, canvas), box, _look(layer, None))
        for child in layer.children:
            yield from elements_of(child, canvas)
    elif layer.painted or layer.children or layer.text:
        plain = layer.role in (Role.RECTANGLE, Role.FRAME) and not layer.picture and not layer.children and roomy
        label = max(layer.texts, key=lambda one: one.text.size if one.text else 0, default=None)
        look = _look(None if layer.text else surface([layer], box), label)
        look = replace(look, fill=None) if kind == Kind.IMAGE else look
        thick = box._replace(right=max(box.right, box.left + 1), bottom=max(box.bottom, box.top + 1))
        yield Element(
            _panel(box, canvas) if plain else kind,
            thick,
            look,
            text=label.text.characters if label and label.text else "",
        )


def _panel(box: Box, canvas: Box) -> Kind:
    return (
        Kind.BACKGROUND
        if canvas.share_in(box) > 0.9
        else Kind.CONTAINER
        if box.width > 0.97 * canvas.width
        else Kind.CARD
    )


def _look(plate: Layer | None, label: Layer | None) -> Look:
    look = (
        Look(fill=plate.fill if plate.opacity > 0.5 else None, stroke=plate.stroke, radius=plate.radius)
        if plate
        else Look()
    )
    if label and (text := label.text):
        return replace(look, color=label.fill, font=text.size, weight=text.weight, align=text.align or Align.LEFT)
    return look
