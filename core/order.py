"""Reading order, by recursive cuts: into rows where possible, else into columns."""

import math
from collections.abc import Sequence

import numpy as np

from layoutsmith.core.layout import Floats, Ints, mirrored

Boxes = Sequence[Sequence[float]]


def gaps_along(boxes: Boxes, members: list[int], axis: int) -> tuple[list[int], list[float]]:
    """The members sorted along an axis, and the clear space before each but the first."""
    end = axis + 2
    members = sorted(members, key=lambda i: boxes[i][axis] + boxes[i][end])
    gaps, least, reach = [], math.inf, -math.inf
    for i in members[:0:-1]:  # These loops are hot, and `min` and `max` would double their time.
        gaps.append(least := boxes[i][axis] if boxes[i][axis] < least else least)
    gaps.reverse()
    for k in range(len(gaps)):
        reach = boxes[members[k]][end] if boxes[members[k]][end] > reach else reach
        gaps[k] -= reach
    return members, gaps


def split(boxes: Boxes, members: list[int], axis: int, gap: float) -> list[list[int]]:
    """Cut the members wherever at least `gap` of clear space crosses them."""
    return _cut(*gaps_along(boxes, members, axis), gap)


def _cut(members: list[int], gaps: list[float], gap: float) -> list[list[int]]:
    parts = [[members[0]]]
    for i, space in zip(members[1:], gaps):
        if space >= gap:
            parts.append([])
        parts[-1].append(i)
    return parts


def reading_order(boxes: Floats) -> list[int]:
    """Indices from first read to last. Overlapping boxes are cut where they overlap least."""
    rows = boxes.tolist()
    order: list[int] = []
    pending = [list(range(len(rows)))]
    while pending:
        members = pending.pop()
        if len(members) <= 1:
            order += members
            continue
        along = gaps_along(rows, members, 1)
        if max(along[1]) < -2:
            along = max(along, gaps_along(rows, members, 0), key=lambda one: max(one[1]))
        pending += reversed(_cut(*along, min(-2, max(along[1]))))
    return order


def places_in_order(boxes: Floats, leftward: bool = False) -> Ints:
    """Each box's place in the reading order."""
    return np.argsort(reading_order(mirrored(boxes, 0) if leftward else boxes))


def renumbered(hints: Ints) -> Ints:
    """The same order with no numbers skipped. -1, for no hint, stays."""
    return np.where(hints < 0, -1, (hints[:, None] > hints[hints >= 0]).sum(1))
