"""Views of a stored layout as a designer's frame would show it: a few units that do not overlap, in reading order.

One page gives many views. Each picks a part (a screenful, a run of sections, the inside of a card) and a coarseness,
since designers group their layers more or less.
"""

from dataclasses import replace
from functools import cached_property
from random import Random

import numpy as np

from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Align, Domain, Kind, Layout, areas, overlaps, shared_alignment, union
from layoutsmith.core.order import split
from layoutsmith.training.corpus import Record

MOST_UNITS = 28
TOUCHING = -2
HOLDERS = (Kind.TOOLBAR, Kind.NAV_BAR, Kind.LIST_ITEM, Kind.CARD, Kind.CONTAINER, Kind.BACKGROUND, Kind.IMAGE)
WHOLE = (Kind.TOOLBAR, Kind.NAV_BAR, Kind.LIST_ITEM, Kind.CARD)
PAGE = -1
Cut = tuple[Layout, list[list[int]], Box]
"""A view, the elements of each of its units, and where it lies on the page."""


class Page:
    """A record with its elements nested by containment."""

    def __init__(self, record: Record) -> None:
        self.record, self.layout = record, record.layout
        self.boxes: list[list[float]] = self.layout.boxes.tolist()
        self.kinds: list[int] = self.layout.kinds.tolist()
        self.fonts, self.holds = self.layout.fonts.tolist(), self.layout.holds.tolist()
        area = areas(self.layout.boxes)
        rank = np.argsort(np.argsort(-area, kind="stable"))
        inside = overlaps(self.layout.boxes).clip(0).prod(-1) >= 0.9 * area[:, None]
        inside &= rank < rank[:, None]
        parents = np.where(inside.any(1), np.where(inside, rank, -1).argmax(1), PAGE).tolist()
        self.children: dict[int, list[int]] = {PAGE: []}
        for index in np.argsort(-rank).tolist():
            parent = parents[index]
            self.children.setdefault(parent, []).append(index)
            if parent != PAGE:
                self.holds[parent] |= self.holds[index]
                self.fonts[parent] = max(self.fonts[parent], self.fonts[index])

    @cached_property
    def parts(self) -> list[int]:
        """Elements whose inside is a small layout of its own."""
        holders = [i for i, held in self.children.items() if i != PAGE and len(held) >= 3]
        return [i for i in holders if self.kinds[i] in HOLDERS and self.boxes[i][3] - self.boxes[i][1] >= 56]

    def inside(self, index: int) -> list[int]:
        """An element, and all that it holds."""
        return [index, *(inner for child in self.children.get(index, ()) for inner in self.inside(child))]

    def cut(self, random: Random) -> Cut | None:
        """A random view, or None if this draw gave nothing worth learning."""
        fold = self.record.fold
        root, window = PAGE, [0.0, 0.0, self.layout.width, self.layout.height]
        if self.parts and random.random() < (0.3 if self.layout.domain == Domain.WEB else 0.06):
            root = random.choice(self.parts)
            window = list(self.boxes[root])
        long = self.layout.domain == Domain.WEB and random.random() < 0.18
        members = self._opened(root, window, random, 0.3 if long else 0.95)
        if len(members) < 2:
            return None
        if self.layout.domain == Domain.WEB:
            members = self._cropped(members, window, fold * (4 if long else 1) * random.uniform(0.65, 1.25), random)
        coarseness = TOUCHING if random.random() < 0.45 else random.uniform(2, 60 if long else 26)
        groups = self._grouped(members, coarseness)
        if len(groups) > MOST_UNITS:
            groups = self._grouped(members, max(coarseness, 12) * 2)
        if not 2 <= len(groups) <= MOST_UNITS or (len(groups) <= 3 and random.random() < 0.6):
            return None
        layout = self.layout_of(groups, window)
        return None if layout is None else (layout, groups, Box(*window))

    def _opened(self, root: int, window: list[float], random: Random, eagerness: float) -> list[int]:
        """The root's children, with backdrops replaced by what lies on them."""
        width, height = window[2] - window[0], window[3] - window[1]
        screen = width * min(height, self.record.fold)
        members, pending = [], list(self.children.get(root, ()))
        while pending:
            index = pending.pop()
            left, top, right, bottom = self.boxes[index]
            kind, held = self.kinds[index], self.children.get(index, [])
            share = (right - left) * (bottom - top) / screen
            if kind == Kind.BACKGROUND or share > 1.6 or (share > 0.8 and (height <= self.record.fold or not held)):
                opens = True
            elif kind == Kind.TOOLBAR:
                opens = self.layout.domain == Domain.WEB and random.random() < 0.3
            elif self.layout.domain == Domain.GRAPHIC:
                opens = len(held) >= 2 and share > 0.3
            else:
                section = kind in (Kind.CONTAINER, Kind.IMAGE) and right - left > 0.97 * width
                opens = bool(held) and (section or share > 0.55) and random.random() < eagerness
            if opens:
                pending += held
            else:
                members.append(index)
        return members

    def _cropped(self, members: list[int], window: list[float], height: float, random: Random) -> list[int]:
        """A run of whole rows about `height` tall, cut at wide gaps. Moves `window` to frame it."""
        rows = split(self.boxes, members, 1, TOUCHING)
        tops = [min(self.boxes[i][1] for i in row) for row in rows] + [window[3]]
        bottoms = [window[1]] + [max(self.boxes[i][3] for i in row) for row in rows]
        gaps = [max(top - bottom, 0) for top, bottom in zip(tops, bottoms)]  # gaps[k] lies above row k
        weights = [min(gap, 120) ** 3 + 1 for gap in gaps]
        first, last = 0, len(rows)
        if window[3] - window[1] > 1.25 * height:
            starts = [k for k in range(len(rows)) if tops[k] < window[3] - 0.6 * height] or [0]
            first = 0 if random.random() < 0.25 else random.choices(starts, [weights[k] for k in starts])[0]
            ends = [k for k in range(first + 1, len(rows) + 1) if 0.45 < (bottoms[k] - tops[first]) / height < 1.1]
            last = random.choices(ends, [weights[k] for k in ends])[0] if ends else first + 1
        margin = random.uniform(24, 0.12 * self.record.fold)
        above = gaps[0] if first == 0 else margin
        if first > 0 or last < len(rows) or gaps[-1] > max(gaps[0], 60) * 1.5:
            flush = last == len(rows) and gaps[-1] < 2
            below = 0 if flush else above if above >= 24 else margin
            window[1], window[3] = tops[first] - above, bottoms[last] + below
        return [index for row in rows[first:last] for index in row]

    def _grouped(self, members: list[int], coarseness: float) -> list[list[int]]:
        """Groups in reading order: whatever overlaps, or is small and closer than `coarseness`, is one."""
        if len(members) == 1:
            return [members]
        small = len(members) <= 9 and not any(self.kinds[i] in WHOLE for i in members)
        for gap in (coarseness,) if small else (coarseness, TOUCHING):
            parts = split(self.boxes, members, 1, TOUCHING)
            axis = 1 if len(parts) > 1 else 0
            if len(parts := split(self.boxes, members, axis, gap)) > 1:
                return [group for part in parts for group in self._grouped(part, coarseness)]
        return [members]

    def layout_of(self, groups: list[list[int]], window: list[float]) -> Layout | None:
        rows, holds = [], []
        for group in groups:
            held = 0
            for index in group:
                held |= self.holds[index]
            holds.append(held)
            if len(group) == 1:
                box, kind, align = self.boxes[group[0]], self.kinds[group[0]], self.layout.aligns[group[0]]
            else:
                boxes = self.layout.boxes[group]
                box, align = union(boxes).tolist(), shared_alignment(boxes)
                kind = Kind.TEXT if held == 1 << Kind.TEXT else Kind.CONTAINER
            rows.append([*box, kind, max(self.fonts[index] for index in group), align or Align.ANY])
        layout = Layout.of(window[2] - window[0], window[3] - window[1], rows, self.layout.domain)
        boxes, limits = layout.boxes - np.tile(window[:2], 2), np.tile(layout.canvas, 2)
        if boxes.min() < -3 or (boxes - limits).max() > 3:
            return None
        boxes = boxes.clip(0, limits)
        if (boxes[:, 2:] - boxes[:, :2]).min() < 1 or areas(boxes).sum() < 0.05 * layout.width * layout.height:
            return None
        return replace(layout, boxes=boxes, holds=np.array(holds))
