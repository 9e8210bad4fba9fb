"""Units: the things that are arranged, and how their layers follow them."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from layoutsmith.core.changes import Change
from layoutsmith.core.flow import same_place
from layoutsmith.core.frame import Box, Layer, Role
from layoutsmith.core.layout import Align, Flex, Kind, shared_alignment
from layoutsmith.core.read.kinds import held_kinds, is_plate, kind_of
from layoutsmith.core.read.stretch import can_stretch, stretched


@dataclass(frozen=True, eq=False)
class Unit:
    layers: tuple[Layer, ...]
    box: Box  # where it is now
    kind: Kind
    fixed: bool
    flex: Flex
    font: float
    align: Align
    holds: int
    rigid: bool = False  # is arranged inside too, which counts on its size
    reshaped: bool = False  # a resize has given it this box, which its layers do not show

    @classmethod
    def of(cls, layers: Sequence[Layer], box: Box, canvas: Box, scale: float, fixed: bool) -> "Unit":
        kind = kind_of(layers, box, canvas, scale)
        font = max((text.text.size for layer in layers for text in layer.texts if text.text), default=0)
        flex = Flex.FIXED if fixed else _flex(layers, box, kind)
        holds = held_kinds(layers, scale) | 1 << kind
        align = _alignment(layers) if kind in (Kind.TEXT, Kind.CONTAINER) else Align.ANY
        return cls(tuple(layers), box, kind, fixed, flex, font, align, holds)

    @property
    def name(self) -> str:
        return max(self.layers, key=lambda layer: layer.box.area).name

    @property
    def seen(self) -> tuple[Layer, ...]:
        """The layers that give the unit its box: all but those under a mask."""
        first_mask = next((index for index, layer in enumerate(self.layers) if layer.mask), len(self.layers))
        return self.layers[: first_mask + 1]

    @property
    def realignable(self) -> bool:
        """Whether it is one text whose lines can be set from another side."""
        text = self.layers[0].text
        return len(self.layers) == 1 and text is not None and text.editable and not self.fixed

    def stretches_to(self, size: tuple[float, float]) -> bool:
        """Within reason: a bare shape takes any size, but a card is no card if it is twice as tall."""
        bare = len(self.layers) == 1 and is_plate(self.layers[0])
        modest = size[0] <= 2 * self.box.width and size[1] <= 1.6 * self.box.height + 1
        modest = modest and (self.kind != Kind.BUTTON or self.flex == Flex.STRETCH)
        return (
            not (self.fixed or self.rigid or self.reshaped)
            and (bare or modest)
            and can_stretch(self.layers, self.box, size)
        )

    def changes(self, box: Box, align: Align = Align.ANY) -> dict[str, Change]:
        """What puts this unit in `box`."""
        old, first = self.box, self.layers[0]
        shift = box.left - old.left, box.top - old.top
        alone = len(self.layers) == 1 and not first.children and not first.rotated
        if same_place(box.size, old.size):
            changes = {layer.id: Change(shift) for layer in self.layers}
        elif self.flex != Flex.SCALE:
            changes = stretched(self.layers, old, box)
            if alone and first.text:
                changes = {first.id: Change(shift, box.size)}
        elif alone and first.role == Role.RECTANGLE:
            changes = {first.id: Change(shift, box.size)}
        else:
            zoom = box.width / old.width
            offsets = ((layer.id, layer.box.left - old.left, layer.box.top - old.top) for layer in self.layers)
            changes = {
                k: Change((shift[0] + x * (zoom - 1), shift[1] + y * (zoom - 1)), zoom=zoom) for k, x, y in offsets
            }
        if self.realignable and Align.ANY not in (align, self.align) and align != self.align:
            changes[first.id] = changes[first.id].then(Change(align=align))
        return {key: change for key, change in changes.items() if change != Change()}


def reads_leftward(root: Layer) -> bool:
    """Whether most of the frame's letters are Hebrew, Arabic or another right-to-left script."""
    classes = [unicodedata.bidirectional(c) for t in root.texts if t.text for c in t.text.characters[:200]]
    return classes.count("R") + classes.count("AL") > classes.count("L")


def _alignment(layers: Sequence[Layer]) -> Align:
    while len(layers) == 1 and layers[0].children:
        layers = layers[0].children
    if len(layers) > 1 and (shared := shared_alignment(np.array([layer.box for layer in layers]))):
        return shared
    # A text as wide as its one line looks the same however it is aligned.
    sides = {t.text.align for t in layers if t.text and (not t.text.hugs or "\n" in t.text.characters.strip())}
    return sides.pop() if len(sides) == 1 and all(layer.text for layer in layers) else Align.ANY


def _flex(layers: Sequence[Layer], box: Box, kind: Kind) -> Flex:
    if any(layer.rotated or layer.mask or layer.bounded for layer in layers):
        return Flex.FIXED
    if kind == Kind.IMAGE:
        return Flex.FIXED if any(inner.bound for layer in layers for inner in layer.walk()) else Flex.SCALE
    # A label that is pinned to the left of its frame would be left behind, off centre.
    left_behind = any(
        layer.role == Role.FRAME and not layer.flow and any(child.constraints[0] == "start" for child in layer.children)
        for outer in layers
        for layer in outer.walk()
        if kind == Kind.BUTTON
    )
    control = kind in (Kind.BUTTON, Kind.INPUT, Kind.DIVIDER) and box.width > box.height and not left_behind
    if control and can_stretch(layers, box, (box.width * 2.5, box.height)):
        return Flex.STRETCH
    return Flex.FIXED
