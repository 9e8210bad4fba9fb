"""Which loose layers belong together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from layoutsmith.core.frame import Box, Layer, Role
from layoutsmith.core.layout import collisions, overlaps
from layoutsmith.core.order import split
from layoutsmith.core.read.kinds import is_plate, surface


@dataclass(frozen=True)
class Group:
    layers: tuple[Layer, ...]  # bottom to top
    depths: tuple[int, ...]  # their places in the stack
    box: Box  # what can be seen of them

    @cached_property
    def font(self) -> float:
        return max((text.text.size for layer in self.layers for text in layer.texts if text.text), default=0)

    @property
    def only_text(self) -> bool:
        return all(layer.role == Role.TEXT for layer in self.layers)

    def adjoins(self, other: "Group") -> bool:
        """Whether they are neighbours in the stack, as layers made one after the other are."""
        return any(abs(a - b) == 1 for a in self.depths for b in other.depths)


def singles(layers: Sequence[Layer]) -> list[Group]:
    """A group for each layer, except that a mask takes all that it masks."""
    groups: list[Group] = []
    for depth, layer in enumerate(layers):
        if layer.mask:
            return [*groups, Group(tuple(layers[depth:]), tuple(range(depth, len(layers))), layer.box)]
        groups.append(Group((layer,), (depth,), layer.box))
    return groups


def group(layers: Sequence[Layer], scale: float, messy: bool, widest: float) -> list[Group]:
    """In a messy frame, lying close or on top may be an accident, so it takes more evidence."""
    groups = singles(layers)
    groups = _on_plates(groups) if messy else _linked(groups, 0, _overlap)
    for _ in range(2):
        groups = _linked(groups, 24 * scale, lambda a, b: _attached(a, b, scale, messy))
    if messy:
        return groups
    groups = _rows(groups, scale, widest)
    while len(merged := _linked(groups, 0, _overlap)) < len(groups):
        groups = merged
    return merged


def disorder(groups: Sequence[Group], canvas: Box) -> tuple[float, float]:
    """The share of groups that line up with nothing, and the share whose text is under or over another's."""
    boxes = np.array([one.box for one in groups]).reshape(-1, 4)
    lines = np.column_stack([boxes[:, 0], (boxes[:, 0] + boxes[:, 2]) / 2, boxes[:, 2]])
    others = ~np.eye(len(boxes), dtype=bool)
    shared = ((np.abs(lines[:, None] - lines).min(-1) <= 1) & others).any(1)
    level = ((np.abs(boxes[:, None, 1::2] - boxes[:, 1::2]).min(-1) <= 0.5) & others).any(1)
    aligned = shared | level | (np.abs(lines[:, 1] - canvas.middle(0)) <= 1.5)
    # Something as wide as the canvas lines up wherever it is put.
    telling = boxes[:, 2] - boxes[:, 0] < 0.97 * canvas.width
    worded = np.array([one.font > 0 for one in groups], dtype=bool)
    depth = overlaps(boxes).min(-1) / np.minimum.outer(*[boxes[:, 3] - boxes[:, 1]] * 2).clip(1)
    buried = ((depth > 0.45) & others & worded[:, None] & worded).any(1)
    return float((~aligned & telling).sum() / max(telling.sum(), 1)), float(buried.sum() / max(worded.sum(), 1))


def _merge(groups: Sequence[Group]) -> Group:
    depths, layers = zip(*sorted(pair for one in groups for pair in zip(one.depths, one.layers)))
    return groups[0] if len(groups) == 1 else Group(layers, depths, Box.around(one.box for one in groups))


def _components(groups: list[Group], links: Sequence[Sequence[int]]) -> list[Group]:
    leader = list(range(len(groups)))

    def find(index: int) -> int:
        while leader[index] != index:
            leader[index] = leader[leader[index]]
            index = leader[index]
        return index

    for first, second in links:
        leader[find(second)] = find(first)
    members = defaultdict(list)
    for index, one in enumerate(groups):
        members[find(index)].append(one)
    return [_merge(parts) for parts in members.values()]


def _linked(groups: list[Group], reach: float, belongs: Callable[[Group, Group], bool]) -> list[Group]:
    near = overlaps(np.array([one.box for one in groups]).reshape(-1, 4)).min(-1) >= -reach
    pairs = np.argwhere(np.triu(near, 1)).tolist()
    return _components(groups, [(i, j) for i, j in pairs if belongs(groups[i], groups[j])])


def _overlap(a: Group, b: Group) -> bool:
    return max(a.box.share_in(b.box), b.box.share_in(a.box)) > 0.04 or a.box.hits(b.box, 6)


def _on_plates(groups: list[Group]) -> list[Group]:
    """Attach each layer to the shape or picture that it was plainly placed on."""
    boxes = np.array([one.box for one in groups]).reshape(-1, 4)
    within = ((boxes[:, None, :2] >= boxes[:, :2] - 1) & (boxes[:, None, 2:] <= boxes[:, 2:] + 1)).all(-1)
    hits = collisions(boxes, 4)
    guests: dict[int, list[int]] = defaultdict(list)
    for index, guest in enumerate(groups):
        for host in reversed(np.flatnonzero(within[index, :index]).tolist()):
            plate, near = groups[host], index - max([host, *guests[host]]) <= 1
            centred = [abs(guest.box.middle(axis) - plate.box.middle(axis)) <= 2 for axis in (0, 1)]
            snug = guest.box.area > 0.5 * plate.box.area and guest.box.lines_up(plate.box, 0)
            if is_plate(plate.layers[0]):
                placed = near or any(centred) or (guest.only_text and not hits[index, guests[host]].any())
                placed |= not guest.font and guest.box.area < 0.25 * plate.box.area
            else:
                placed = (near and centred[0] and guest.box.top > plate.box.top + 2) or (snug and not guest.font)
                placed |= not plate.font and guest.only_text and near and centred[0]
            if placed and not (guest.font and any(hits[index, i] and groups[i].font for i in guests[host])):
                guests[host].append(index)
                break
    return _components(groups, [(host, guest) for host, held in guests.items() for guest in held])


def _attached(a: Group, b: Group, scale: float, messy: bool) -> bool:
    """Whether two neighbours are parts of one thing: an icon and its label, a label and its field, lines of a text."""
    if not a.font and not b.font:
        return False
    across, down = a.box.gap(b.box, 0), a.box.gap(b.box, 1)
    slack = 1 if messy else 3 * scale
    if down < 0 and across >= -2:
        small = all(one.box.height <= 64 * scale for one in (a, b))
        marker = any(not one.font and one.box.width <= 64 * scale for one in (a, b))
        words = a.only_text and b.only_text and across <= 0.6 * min(a.font, b.font)
        level = a.box.lines_up(b.box, 1, slack) or (not messy and down < -0.8 * min(a.box.height, b.box.height))
        return small and level and (words or (marker and across <= 20 * scale))
    upper, lower = sorted((a, b), key=lambda one: one.box.middle(1))
    if across >= 0 or down < -0.4 * min(a.box.height, b.box.height) or not a.box.lines_up(b.box, 0, slack):
        return False
    if upper.only_text and lower.only_text:
        return down <= 0.4 * min(a.font, b.font)
    if messy and not a.adjoins(b):
        return False
    if upper.only_text:
        underline = lower.box.height <= 4 * scale and lower.box.width <= 2 * upper.box.width
        field = lower.box.height <= 130 * scale and surface(lower.layers, lower.box) is not None
        label = upper.font <= 17 * scale and upper.box.height < 2 * upper.font and abs(a.box.left - b.box.left) <= slack
        return down <= 12 * scale and (underline or (field and label))
    caption = lower.only_text and lower.font <= 20 * scale and not upper.font
    return caption and down <= 14 * scale and lower.box.width <= max(1.1 * upper.box.width, 160 * scale)


def _rows(groups: list[Group], scale: float, widest: float) -> list[Group]:
    """A row of small, unlike things (a bar's items, a table's cells) is one thing; so is each row of a list."""
    if len(groups) < 2:
        return groups
    rows = [[groups[i] for i in row] for row in split([one.box for one in groups], list(range(len(groups))), 1, -1)]
    shapes = [(len(row), round(Box.around(one.box for one in row).height / 8)) for row in rows]
    repeats = Counter(shapes)
    result = []
    for row, shape in zip(rows, shapes):
        whole = _merge(row)
        tiles = len({(round(one.box.width), round(one.box.height)) for one in row}) == 1
        low = whole.box.height <= (110 if repeats[shape] > 1 else 72) * scale
        together = low and whole.font and whole.box.width <= widest and len(rows) > 1
        result += [whole] if together and not (tiles and whole.box.height > 56 * scale) else row
    return result
