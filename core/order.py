"""Reading order, by recursive cuts: into rows where possible, else into columns."""

from collections.abc import Sequence

import numpy as np

from layoutsmith.core.layout import Floats, Ints, mirrored

Boxes = Sequence[Sequence[float]]


def gaps_along(boxes: Boxes, members: list[int], axis: int) -> tuple[list[int], list[float]]:
    """The members sorted along an axis, and the clear space before each but the first."""
    members = sorted(members, key=lambda i: boxes[i][axis] + boxes[i][axis + 2])
    starts = [boxes[i][axis] for i in members]
    for k in range(len(starts) - 2, -1, -1):
        starts[k] = min(starts[k], starts[k + 1])
    reach, gaps = boxes[members[0]][axis + 2], []
    for start, i in zip(starts[1:], members[1:]):
        gaps.append(start - reach)
        reach = max(reach, boxes[i][axis + 2])
    return members, gaps


def split(boxes: Boxes, members: list[int], axis: int, gap: float) -> list[list[int]]:
    """Cut the members wherever at least `gap` of clear space crosses them."""
    members, gaps = gaps_along(boxes, members, axis)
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
        across, down = (max(gaps_along(rows, members, axis)[1]) for axis in (0, 1))
        axis = 1 if down >= -2 or down >= across else 0
        pending += reversed(split(rows, members, axis, min(-2, down if axis else across)))
    return order


def places_in_order(boxes: Floats, leftward: bool = False) -> Ints:
    """Each box's place in the reading order."""
    return np.argsort(reading_order(mirrored(boxes, 0) if leftward else boxes))


def renumbered(hints: Ints) -> Ints:
    """The same order with no numbers skipped. -1, for no hint, stays."""
    return np.where(hints < 0, -1, (hints[:, None] > hints[hints >= 0]).sum(1))
