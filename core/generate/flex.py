"""Whole-pixel boxes for a tree of rows and columns."""

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import TOGGLES
from layoutsmith.core.generate.tree import FILL, PUSH, ROW, Part
from layoutsmith.core.layout import Kind

LEAST_PUSH, LEAST_GAP, LEAST_FILL = 16, 8, 40


def natural(part: Part, axis: int) -> float:
    """The length that one copy of a part takes when nothing stretches or squeezes it."""
    stated = part.size[axis]
    if not part.children:
        return stated if stated > 0 else LEAST_FILL
    if axis == ROW and stated > 0:
        return stated
    if part.axis == axis:
        content = sum(span(child, axis) for child in part.children) - spacing(part.children[0].gap)
    else:
        content = max(natural(child, axis) for child in part.children)
    return max(content + 2 * part.padding[axis], stated)


def span(part: Part, axis: int) -> float:
    """The length of all its copies, with the gap before them."""
    return spacing(part.gap) + part.times * natural(part, axis) + (part.times - 1) * spacing(part.pitch)


def spacing(gap: float) -> float:
    return LEAST_PUSH if gap == PUSH else gap


def is_rigid(part: Part) -> bool:
    small_picture = part.kind == Kind.IMAGE and 0 < part.size[0] <= 128
    return part.kind == Kind.ICON or part.kind in TOGGLES or small_picture


def lay_out(part: Part, box: Box) -> None:
    """Give an expanded tree its boxes. What is too wide is squeezed; what is too tall runs over."""
    part.box = box
    if part.axis is None or not part.children:
        return
    axis, cross = part.axis, 1 - part.axis
    pads = [min(part.padding[0], box.width // 2.5), part.padding[1]]
    room = [box.size[side] - 2 * pads[side] for side in (0, 1)]
    lengths, gaps = _shares(part.children, axis, room[axis])
    cursor = box[axis] + pads[axis] + max(room[axis] - sum(lengths) - sum(gaps), 0) * part.justify // 2
    for child, length, gap in zip(part.children, lengths, gaps):
        breadth = room[cross] if child.size[cross] == FILL else round(natural(child, cross))
        breadth = min(breadth, room[cross]) if cross == ROW else breadth
        offset = box[cross] + pads[cross] + (room[cross] - breadth) * child.place // 2
        cursor += gap
        lay_out(child, Box.at(offset, cursor, breadth, length) if axis else Box.at(cursor, offset, length, breadth))
        cursor += length


def _shares(children: list[Part], axis: int, room: float) -> tuple[list[float], list[float]]:
    """Each child's length along the axis, and the gap before it."""
    lengths: list[float] = [round(natural(child, axis)) for child in children]
    gaps: list[float] = [0, *(round(spacing(child.gap)) for child in children[1:])]
    fills = [i for i, child in enumerate(children) if child.size[axis] == FILL]
    if axis == ROW:
        if len(fills) == len(children) > 1 and len(set(gaps[1:])) == 1:
            gaps[1:] = [_dividing_gap(room, len(fills), gaps[1])] * (len(fills) - 1)
        for i in fills:
            lengths[i] = min(LEAST_FILL * 2, room // (2 * len(children)))
    spare = room - sum(lengths) - sum(gaps)
    pushes = [i for i, child in enumerate(children) if i and child.gap == PUSH]
    if spare >= 0:
        for i in fills:
            lengths[i] += spare // len(fills)
        for i in () if fills else pushes:
            gaps[i] += spare // len(pushes)
    elif axis == ROW:
        loose = sum(max(gap - LEAST_GAP, 0) for gap in gaps)
        kept = max(1 + spare / 2 / max(loose, 1), 0)
        gaps = [gap if gap <= LEAST_GAP else LEAST_GAP + int((gap - LEAST_GAP) * kept) for gap in gaps]
        soft = [i for i, child in enumerate(children) if not is_rigid(child)]
        factor = 1 + (room - sum(lengths) - sum(gaps)) / max(sum(lengths[i] for i in soft), 1)
        for i in soft:
            lengths[i] = max(int(lengths[i] * factor), 1)
    return lengths, gaps


def _dividing_gap(room: float, count: int, gap: float) -> float:
    """The nearest gap that lets equal columns end exactly at the edge."""
    short = (room + gap) % count
    return gap if gap < LEAST_GAP else gap - short if short <= count / 2 else gap + count - short
