"""Measures of one layout's tidiness. Boxes count as fractions of the canvas unless pixels are named."""

import numpy as np

from layoutsmith.core.generate.element import HOLDERS
from layoutsmith.core.layout import Floats, Kind, Layout, areas, centres, collisions, overlaps

SAME_LINE = 1
"""Pixels within which edges are on one line, and by which boxes may overlap."""


def fractions(layout: Layout) -> Floats:
    return layout.boxes / np.tile(layout.canvas, 2)


def alignment(layout: Layout) -> float:
    """LayoutGAN++'s score, times 100: how far each element is from lining up with any other."""
    if len(layout) < 2:
        return 0
    lines = np.hstack([boxes := fractions(layout), centres(boxes)])
    gaps = np.abs(lines[:, None] - lines).min(-1) + np.eye(len(layout))
    return float(-100 * np.log1p(-gaps.min(1).clip(max=0.999)).mean())


def overlap(layout: Layout) -> float:
    """The mean share of an element that other elements cover, each counted apart. Holders count too."""
    shared = overlaps(layout.boxes).clip(0).prod(-1) * ~np.eye(len(layout), dtype=bool)
    return float((shared / areas(layout.boxes).clip(1e-9)[:, None]).sum() / max(len(layout), 1))


def is_clean(layout: Layout) -> bool:
    """Two elements may overlap only if one is a holder or a picture, and holds the other."""
    boxes = layout.boxes
    before, after = boxes[:, None, :2] - boxes[:, :2], boxes[:, 2:] - boxes[:, None, 2:]
    inside = np.maximum(before, after).max(-1) <= SAME_LINE
    holds = inside & np.isin(layout.kinds, [*HOLDERS, Kind.IMAGE])[:, None]
    return not (collisions(boxes) & ~holds & ~holds.T).any()


def alignment_lines(layout: Layout) -> int:
    """How many distinct lines the left, right, top and bottom edges lie on."""
    count = 0
    for axis in (0, 1):
        line = -np.inf
        for edge in np.sort(layout.boxes[:, axis::2], None).tolist():
            if edge - line > SAME_LINE:
                line, count = edge, count + 1
    return count


def inked_area(layout: Layout, cells: int = 256) -> float:
    """The share of the canvas under elements that are not holders."""
    inked = np.zeros((cells, cells), bool)
    boxes = fractions(layout)[~np.isin(layout.kinds, list(HOLDERS))]
    for left, top, right, bottom in (boxes.clip(0, 1) * cells).round().astype(int).tolist():
        inked[top:bottom, left:right] = True
    return float(inked.mean())
