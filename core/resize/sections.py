"""A frame read for resizing: bars and sections from top to bottom, and the backdrops behind them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Frame, Layer, Role
from layoutsmith.core.layout import Domain
from layoutsmith.core.read import grouping, scenery
from layoutsmith.core.read.disorder import is_heap
from layoutsmith.core.read.groups import Group, near_pairs, singles
from layoutsmith.core.read.stages import check_pins, medium, too_many
from layoutsmith.core.read.stretch import ELASTIC
from layoutsmith.core.read.wishes import granted
from layoutsmith.core.resize.reflow import bounds, can_open, columns_of, rows_of
from layoutsmith.core.resize.tiles import with_tiles


@dataclass(frozen=True, eq=False)
class Section:
    top: float
    bottom: float
    groups: Sequence[Group]
    bar: bool = False  # runs from side to side, and keeps its own arrangement


@dataclass(frozen=True)
class Page:
    frame: Frame
    sections: tuple[Section, ...]
    backdrops: tuple[Layer, ...]  # bottom to top
    shells: tuple[Layer, ...]  # frames that only wrap the design; the painted ones are backdrops too
    pinned: tuple[Group, ...]
    scale: float
    domain: Domain
    messy: bool  # a heap, whose present rows and columns mean nothing


def page_of(frame: Frame, pins: Collection[str]) -> Page:
    """The frame itself does not change, so when it is locked as a whole, its locks hold nothing in place."""
    root = frame.root
    check_pins(frame, pins)
    if root.role != Role.FRAME:
        raise Refusal("unsupported", f"“{root.name}” is a group, which has no size of its own. Put it in a frame.")
    frozen = {layer.id for layer in root.walk() if (layer.locked and not root.locked) or layer.id in pins}
    (domain, scale), shells = medium(root), list[Layer]()
    poster = domain == Domain.GRAPHIC
    layers = _unwrapped(root.children, root.box, scale, frozen, shells)
    if len(layers) > limits.LOOSE_LAYERS:
        raise too_many(f"{len(layers)} loose layers", limits.LOOSE_LAYERS)
    loose = [one for one in scenery.apart(layers, root.box, scale, messy=True)[1] if one not in shells]
    heaped = grouping.wary(loose, scale)
    messy = not (shells or root.flow) and is_heap(heaped, root.box, scale) and _overlapping(heaped)
    found, _ = scenery.apart(layers, root.box, scale, messy)
    found = [one for one in found if scenery.spans(one.box, root.box, 0) or scenery.is_blob(one, root.box)]
    bands = [one for one in layers if _is_band(one, root.box, scale) and (root.flow or not one.picture) and not poster]
    backdrops = [one for one in layers if one in shells or one in bands or (one in found and not one.texts)]
    front = [one for one in layers if one not in backdrops]

    free = [one for one in front if not any(inner.id in pins for inner in one.walk())]
    head, foot = ([] if poster else _docked(free, root.box, scale, side) for side in (1, 3))
    foot = [row for row in foot if not any(one in other for one in row for other in head)]
    body = [one for one in front if not any(one in row for row in (*head, *foot))]
    groups = (grouping.wary if messy else grouping.attached)(body, scale)
    groups = [replace(one, box=_reach(one, root.box)) for one in groups]
    groups = granted(groups if messy else grouping.apart(groups), body, frame.wishes)
    if len(groups) > limits.UNITS:
        raise too_many(f"{len(groups)} separate things to arrange", limits.UNITS)
    pinned = [one for one in groups if any(inner.id in frozen for layer in one.layers for inner in layer.walk())]
    groups = [one for one in groups if one not in pinned]
    bars = [[grouping.apart(singles(row)) for row in rows] for rows in (head, foot)]
    if not (poster or messy) and (
        header := _header(groups, bounds(bars[0][-1]).bottom if head else 0, root.box, scale)
    ):
        groups, bars[0] = [one for one in groups if one not in header], [*bars[0], header]
    sections = _sections(groups, bars[0], bars[1], [] if messy else backdrops, root.box)
    sections = [
        one if one.bar or messy else replace(one, groups=with_tiles(one.groups, root.box, scale)) for one in sections
    ]
    return Page(frame, tuple(sections), tuple(backdrops), tuple(shells), tuple(pinned), scale, domain, messy)


def _overlapping(groups: list[Group]) -> bool:
    """Artwork lines up with nothing too, but only a heap has words lying on other things."""
    return any(
        (groups[i].font or groups[j].font) and groups[i].box.hits(groups[j].box, 4) for i, j in near_pairs(groups, 0)
    )


def _reach(group: Group, canvas: Box) -> Box:
    """Its box, with whatever spills out of a frame that does not clip."""
    pending, boxes = list(group.layers), [group.box]
    while pending and not any(layer.mask for layer in group.layers):
        layer = pending.pop()
        boxes += [layer.box] * (layer.painted and canvas.contains(layer.box))
        pending += [] if layer.clips or any(child.mask for child in layer.children) else layer.children
    return Box.around(boxes)


def _is_band(layer: Layer, canvas: Box, scale: float) -> bool:
    plain = layer.role in ELASTIC and not (layer.children or layer.text or layer.rotated or layer.mask)
    return plain and scenery.spans(layer.box, canvas, 0) and layer.box.height > 140 * scale


def _unwrapped(
    layers: Sequence[Layer], canvas: Box, scale: float, frozen: set[str], shells: list[Layer]
) -> list[Layer]:
    """The layers, with what wraps a whole section replaced by its own paint and its children."""
    result = []
    for layer in layers:
        box, across = layer.box, scenery.spans(layer.box, canvas, 0)
        large = box.width >= 0.8 * canvas.width and box.height > min(200 * scale, 0.5 * canvas.height)
        section = len(layer.texts) > (not across) or (across and layer.flow is not None)
        wraps = large and section and (across or not layer.painted) and can_open(layer)
        if wraps and not _is_card(layer, canvas) and layer.id not in frozen:
            shells += [layer] * (layer.role != Role.GROUP)
            result += [layer] * layer.painted + _unwrapped(layer.children, canvas, scale, frozen, shells)
        else:
            result.append(layer)
    return result


def _is_card(layer: Layer, canvas: Box) -> bool:
    first = layer.children[0]
    return first.painted and layer.box.share_in(first.box) > 0.85 and not scenery.spans(first.box, canvas, 0)


def _sections(
    groups: list[Group],
    above: list[list[Group]],
    below: list[list[Group]],
    backdrops: list[Layer],
    canvas: Box,
) -> list[Section]:
    """`above` and `below` are the bars, from the frame's edge inward."""
    head, foot, top, bottom = list[Section](), list[Section](), 0.0, canvas.bottom
    for bar in above:
        head.append(Section(top, top := max(bounds(bar).bottom, top + 1), tuple(bar), True))
    for bar in below:
        was, bottom = bottom, min(bounds(bar).top, bottom - 1)
        foot.insert(0, Section(bottom, was, tuple(bar), True))
    edges = {edge for one in backdrops if scenery.spans(one.box, canvas, 0) for edge in one.box[1::2]}
    cuts = [top]
    for edge in sorted(edges):
        if cuts[-1] + 8 < edge < bottom - 8 and not any(g.box.top + 2 < edge < g.box.bottom - 2 for g in groups):
            cuts.append(edge)
    body = []
    for start, end in pairwise([*cuts, max(bottom, top + 1)]):
        low, high = start if start > top else -1e12, end if end < bottom else 1e12
        inside = [one for one in groups if low <= one.box.middle(1) < high]
        body.append(Section(start, end, inside))
    return [*head, *body, *foot]


def _docked(layers: list[Layer], canvas: Box, scale: float, side: int) -> list[list[Layer]]:
    """The bars at the top (side 1) or bottom (3), from the edge inward. Content may scroll under them."""
    half = [
        one for one in layers if (one.box.middle(1) > canvas.middle(1)) == (side == 3) and canvas.contains(one.box, 2)
    ]
    rows = [system] if (system := [one for one in half if scenery.is_system_bar(one, canvas)]) else []
    if rows:
        strip = Box.around(one.box for one in system)._replace(left=0, right=canvas.right)
        rows = [[one for one in half if strip.contains(one.box, 8)]]
    edge = Box.around(one.box for one in rows[0])[4 - side] if rows else canvas[side]
    for one in reversed(half):
        low = one.box.height <= 160 * scale and one.children and not any(one in row for row in rows)
        flush = min(abs(one.box[side] - edge), abs(one.box[side] - canvas[side])) <= 2
        if low and flush and scenery.spans(one.box, canvas, 0):
            return [*rows, [one]]
    return rows


def _header(groups: list[Group], top: float, canvas: Box, scale: float) -> list[Group]:
    """A low first row with something at each end."""
    if len(rows := rows_of(groups) if groups else []) < 2:
        return []
    row, box = rows[0], bounds(rows[0])
    parts = len(columns_of(row)) if len(row) > 1 else len(row[0].layers[0].children) * (not row[0].layers[0].painted)
    low = 0 <= box.top - top <= 64 * scale and box.height <= 72 * scale
    return row if low and parts > 1 and 0.75 * canvas.width < box.width <= canvas.width else []
