"""Backdrops and pinned layers in a frame of another size."""

from collections.abc import Sequence

import numpy as np

from layoutsmith.core.frame import Box, Layer, Role
from layoutsmith.core.read.groups import Group
from layoutsmith.core.read.scenery import spans
from layoutsmith.core.resize.targets import Piece, Target

Cuts = tuple[Sequence[float], Sequence[float]]
"""The edges of the sections, as they were and as they are."""


def carried(layer: Layer, old: Box, new: Box, cuts: Cuts, shell: bool) -> list[Target]:
    """A plain background stretches with its sections. Artwork keeps its shape. A shell's children are not its own."""
    masks = [child for child in layer.children if child.mask and child.role != Role.RECTANGLE]
    layered = (
        not (layer.rotated or masks)
        and any(spans(child.box, old, 0) for child in layer.children)
        and len(layer.children) <= 8
    )
    if shell or not (layered and spans(layer.box, old, 0)):
        return [_carried(layer, old, new, cuts, shell)]
    inner = [target for child in layer.children for target in carried(child, old, new, cuts, False)]
    return inner if layer.role == Role.GROUP else [_carried(layer, old, new, cuts, True), *inner]


def _carried(layer: Layer, old: Box, new: Box, cuts: Cuts, loose: bool) -> Target:
    box = layer.box
    top, bottom = np.interp(box[1::2], *cuts).round().tolist()
    across = spans(box, old, 0)
    plain = not (layer.children or layer.rotated or layer.role == Role.ELLIPSE)
    if loose or (across and plain):
        return Target(layer, Box(0, top, new.right, max(bottom, top + 1)), loose=loose)
    ratios = new.width / old.width, max(bottom - top, 1) / max(box.clipped(old).height, 1)
    zoom = max(ratios) if across and spans(box, old, 1) else ratios[1] if across else min(*ratios, 2)
    zoom, starts = max(zoom, 0.01), []
    for axis, middle in enumerate((box.middle(0) * ratios[0], (top + bottom) / 2)):
        length, before, after = box.size[axis] * zoom, box[axis], old[axis + 2] - box[axis + 2]
        if min(before, after) <= 1 < max(before, after):  # It keeps to the edge that it touches or runs off.
            starts.append(before * zoom if before < after else new[axis + 2] - after * zoom - length)
        else:
            room = new[axis + 2] - length
            starts.append(min(max(middle - length / 2, 0), room) if room >= 0 else room / 2)
    return Target(layer, Box.at(starts[0] // 1, starts[1] // 1, box.width * zoom, box.height * zoom), zoom)


def anchored(group: Group, old: Box, new: Box) -> Piece:
    """At the same size, and the same distance from the nearest edges, or still centred."""
    corner = []
    for axis in (0, 1):
        lean, growth = group.box.middle(axis) - old.middle(axis), new.size[axis] - old.size[axis]
        corner.append(group.box[axis] + (round(growth / 2) if abs(lean) <= 1.5 else growth * (lean > 0)))
    return Piece.scaled(group, 1).moved(*corner)
