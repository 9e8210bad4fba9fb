"""What can be wrong with a resized frame."""

from collections.abc import Collection, Mapping

import numpy as np

from layoutsmith.core.frame import Box, Frame, Layer, Role
from layoutsmith.core.layout import Floats, areas, collisions

MOST_MARKS = 1500
"""Of the largest marks, this many are checked against each other."""


def _marks(layer: Layer, window: Box) -> list[Layer]:
    """What can be seen whole: painted layers, less those that a frame or mask cuts off."""
    marks = [layer] if layer.painted and window.contains(layer.box, 0.1) else []
    window = layer.box.clipped(window) if layer.clips else window
    for child in layer.children:
        marks += [] if child.mask else _marks(child, window)
        window = child.box.clipped(window) if child.mask else window
    return marks


def faults(frame: Frame, after: Mapping[str, Box], backgrounds: Collection[str]) -> set[str]:
    """Which of "outside", "crossed", "distorted" and "unbalanced". Backgrounds may stretch and bleed."""
    root, found = frame.root, set()
    behind = {i.id for one in root.walk() if one.id in backgrounds for i in ([one] if one.texts else one.walk())}
    marks = [one for one in _marks(root, root.box) if one is not root and one.id not in behind]
    for layer in marks:
        box, old = after[layer.id], layer.box
        if not all(after[one.id].contains(box, 1.5) for one in frame.ancestors(layer.id) if one.clips or one is root):
            found.add("outside")
        skewed = abs(box.width * old.height - box.height * old.width) > 0.02 * max(box.area, old.area)
        if skewed and (layer.role in (Role.VECTOR, Role.ELLIPSE) or layer.rotated or _is_subject(layer, marks)):
            found.add("distorted")
    marks = sorted(marks, key=lambda one: -one.box.area)[:MOST_MARKS]
    old_boxes, boxes = (np.array(own).reshape(-1, 4) for own in ([m.box for m in marks], [after[m.id] for m in marks]))
    if (collisions(boxes, 1.5) & ~collisions(old_boxes, -0.5)).any():
        found.add("crossed")
    width = after[root.id].width
    return found | (set() if is_balanced(boxes[boxes[:, 2] - boxes[:, 0] < 0.97 * width], width) else {"unbalanced"})


def _is_subject(layer: Layer, marks: list[Layer]) -> bool:
    """A picture, unless it lies behind words: an image fill crops that to any shape."""
    return layer.picture and not any(one.text and one.box.share_in(layer.box) > 0.9 for one in marks)


def is_balanced(boxes: Floats, width: float) -> bool:
    """Side margins within a tenth of the width of each other, and a quarter of the area in each half."""
    if not len(boxes):
        return True
    left = areas(boxes.clip(max=(width / 2, np.inf) * 2)).sum() / max(float(areas(boxes).sum()), 1e-9)
    return bool(abs(boxes[:, 0].min() + boxes[:, 2].max() - width) <= 0.1 * width and 0.25 <= left <= 0.75)
