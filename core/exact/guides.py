"""Which guides and columns a layout honours."""

from collections.abc import Sequence

import numpy as np

from layoutsmith.core.layout import Bools, Brief, Floats, Ints, Lines, sizes

ON = 0.51
"""Geometry is in whole pixels and a guide need not be, so half a pixel is on it."""


def unserved(boxes: Floats, guides: Lines) -> Lines:
    """The guides that carry no edge of these boxes."""

    def along(axis: int) -> tuple[float, ...]:
        edges = boxes[:, axis::2]
        return tuple(guide for guide in guides[axis] if not (np.abs(edges - guide) <= ON).any())

    return along(0), along(1)


def count(guides: Lines) -> int:
    return len(guides[0]) + len(guides[1])


def carriers(brief: Brief, boxes: Floats) -> tuple[Floats, Ints]:
    """The boxes whose edges can serve a guide, and the unit of each: the units, then the parts of those not resized."""
    whole = np.abs(sizes(boxes) - sizes(brief.layout.boxes)).max(1) < 0.01
    parts = [(index, part) for index, part in brief.parts if whole[index]]
    owners = np.array([index for index, _ in parts], int)
    origins = np.tile(boxes[owners, :2], 2)
    inner = np.array([part for _, part in parts]).reshape(-1, 4) + origins
    return np.vstack([boxes, inner]), np.concatenate([np.arange(len(boxes)), owners])


def misses(brief: Brief, boxes: Floats) -> int:
    return count(unserved(carriers(brief, boxes)[0], brief.guides)) if count(brief.guides) else 0


def off_columns(boxes: Floats, columns: Sequence[tuple[float, float]]) -> Bools:
    """(N,): boxes that neither start nor end with a column. One that is wider than the whole grid is exempt."""
    if not columns:
        return np.zeros(len(boxes), bool)
    tracks = np.array(columns)
    seated = (np.abs(boxes[:, None, 0::2] - tracks) <= ON).any((1, 2))
    return ~seated & (boxes[:, 2] - boxes[:, 0] <= np.ptp(tracks) + ON)
