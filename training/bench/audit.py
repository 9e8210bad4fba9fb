"""Checks of a suggestion against its frame. They read only the public reply, not the pipeline's own bookkeeping."""

from collections import Counter
from collections.abc import Collection
from itertools import combinations

import numpy as np

from layoutsmith.bridge.protocol import Suggestion
from layoutsmith.core.frame import Box, Frame, Layer, Role


def boxes_after(frame: Frame, suggestion: Suggestion) -> dict[str, Box]:
    """Every layer's box. One that the reply does not list goes with its parent."""
    listed = {node.id: Box.at(node.x, node.y, node.width, node.height) for node in suggestion.nodes}
    zooms = {edit.id: edit.scale or 1 for edit in suggestion.edits}
    boxes = {frame.root.id: Box(0, 0, suggestion.width, suggestion.height)}
    for parent in frame.root.walk():
        new, zoom = boxes[parent.id], zooms.get(parent.id, 1)
        for child in parent.children:
            zooms[child.id] = zooms.get(child.id, 1) * zoom
            left, top, right, bottom = (zoom * edge for edge in child.box.moved(-parent.box.left, -parent.box.top))
            boxes[child.id] = listed.get(child.id) or Box(left, top, right, bottom).moved(new.left, new.top)
    return boxes


def faults(frame: Frame, suggestion: Suggestion, pins: Collection[str] = ()) -> set[str]:
    """Which of "moved", "lost", "collision" and "outside" the suggestion is guilty of."""
    root, after, found = frame.root, boxes_after(frame, suggestion), set()
    listed = Counter(node.id for node in suggestion.nodes if node.parent is None)
    stack, direct = [child.id for child in root.children], list(listed)
    if listed != Counter(stack) or (direct != stack and not root.flow):
        found.add("lost")
    backgrounds = {node.id for node in suggestion.nodes if node.kind == "background"}
    opened = {root.id} | {suggestion.nodes[node.parent].id for node in suggestion.nodes if node.parent is not None}
    for layer in root.walk():
        if (layer.locked or layer.id in pins) and not np.allclose(after[layer.id], layer.box, atol=1e-3):
            found.add("moved")
        if layer.id not in opened:
            continue
        showing = _showing(layer, opened)
        for child in showing:
            if layer.box.contains(child.box, 0.5) and not after[layer.id].contains(after[child.id]):
                found.add("outside")
        for a, b in combinations((child for child in showing if child.id not in backgrounds), 2):
            if after[a.id].hits(after[b.id], 1) and not a.box.hits(b.box, 0):
                found.add("collision")
    return found


def _showing(parent: Layer, opened: Collection[str | None]) -> list[Layer]:
    """The children that take up room: a mask stands for what it masks, and a rearranged group for its children."""
    showing = []
    for child in parent.children:
        showing += _showing(child, opened) if child.role == Role.GROUP and child.id in opened else [child]
        if child.mask:
            break
    return showing


def arranged(frame: Frame, suggestions: list[Suggestion]) -> list[Layer]:
    """The layers that any of the replies lists."""
    listed = {node.id for suggestion in suggestions for node in suggestion.nodes}
    return [layer for layer in frame.root.walk() if layer.id in listed]


def guides_carried(frame: Frame, suggestion: Suggestion) -> int:
    """How many guides lie within half a pixel of an edge of a listed layer."""
    edges = np.array([Box.at(node.x, node.y, node.width, node.height) for node in suggestion.nodes])
    return sum(bool((np.abs(edges[:, a::2] - guide) <= 0.51).any()) for a in (0, 1) for guide in frame.guides[a])


def looks_different(frame: Frame, first: dict[str, Box], second: dict[str, Box], layers: list[Layer]) -> bool:
    """A fifth of the layers, by number or by area, have an edge that moved by 3% of the frame's shorter side."""
    shifts = np.array([np.abs(np.subtract(first[layer.id], second[layer.id])).max() for layer in layers])
    moved, area = shifts >= 0.03 * min(frame.root.box.size), np.array([layer.box.area for layer in layers])
    return bool(moved.mean() >= 0.2 or area[moved].sum() >= 0.2 * area.sum())
