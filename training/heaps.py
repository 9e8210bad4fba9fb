"""Views as the sequencer meets them in use: drawn as layers, and read back as units."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

import numpy as np

from layoutsmith.core.colour import WHITE
from layoutsmith.core.frame import Box, Layer
from layoutsmith.core.layout import Bools, Ints, Layout
from layoutsmith.core.order import reading_order
from layoutsmith.core.read.grouping import trusting
from layoutsmith.core.read.units import Unit
from layoutsmith.core.sequencer.cues import CUES, FILL, GRAIN, HASHED, INK, MARKED, TRAITS, cues_of
from layoutsmith.core.sequencer.marks import MARKS, PAINT
from layoutsmith.training.drawing import Drawing
from layoutsmith.training.views import Cut, Page

NAMED = 0.25
"""The share of views that keep the corpus's kinds, as if every layer were well named."""


@dataclass(frozen=True, kw_only=True)
class Worded(Layout):
    cues: Ints  # (N, CUES)

    def take(self, index: Ints | Bools | list[int]) -> Self:
        return replace(super().take(index), cues=self.cues[index])


class Reader:
    """Remembers each unit that it has read."""

    def __init__(self) -> None:
        self.drawings: dict[Page, Drawing] = {}
        self.layers: dict[tuple[Page, tuple[int, ...]], Layer] = {}
        self.known: dict[tuple[Page, tuple[int, ...], str, int], Ints] = {}

    def worded(self, page: Page, cut: Cut, random: Random) -> Worded:
        layout, groups, window = cut
        if not page.record.details:
            return Worded(**vars(layout), cues=np.zeros((len(layout), CUES), int))
        drawing = self._drawing(page)
        ground = drawing.ground(window)
        rows = np.array([self._read(drawing, tuple(group), ground, window) for group in groups], int)
        (kinds, holds, aligns), cues = rows[:, :3].T, rows[:, 3:]
        if not page.record.fill:  # Its colours are made up.
            cues[:, [INK, FILL, *range(MARKED, MARKED + PAINT)]] = 0
        elif random.random() >= NAMED:
            layout = replace(layout, kinds=kinds, holds=holds, aligns=aligns)
        return Worded(**vars(layout), cues=cues)

    def regrouped(self, page: Page, cut: Cut) -> Cut:
        """With the units that reading a design gives: a label is one with its field, and so is a row of links."""
        _, groups, window = cut
        for group in map(tuple, groups):
            if (page, group) not in self.layers:
                self.layers[page, group] = self._drawing(page).layer(group, WHITE)
        found = trusting([self.layers[page, tuple(group)] for group in groups], 1, window.width)
        found = [found[index] for index in reading_order(np.array([one.box for one in found]))]
        joined = [[index for depth in one.depths for index in groups[depth]] for one in found]
        layout = page.layout_of(joined, list(window)) if len(joined) > 2 else None
        return cut if layout is None else (layout, joined, window)

    def _drawing(self, page: Page) -> Drawing:
        self.drawings[page] = self.drawings.get(page) or Drawing(page)
        return self.drawings[page]

    def _read(self, drawing: Drawing, group: tuple[int, ...], ground: str, window: Box) -> Ints:
        if (key := (drawing.page, group, ground, round(window.width))) not in self.known:
            layer = drawing.layer(group, ground)
            unit = Unit.of([layer], layer.box, window, 1, fixed=True)
            self.known[key] = np.array([unit.kind, unit.holds, unit.align, *cues_of(unit, ground, 1)], np.int32)
        return self.known[key]


def blurred(view: Worded, random: Random) -> Worded:
    """The sequencer must not know a template by its words or looks, and must do without words in other languages."""
    generator, cues = np.random.default_rng(random.getrandbits(32)), view.cues.copy()
    chances = generator.random(cues.shape)
    cues[:, TRAITS:HASHED] *= chances[:, TRAITS:HASHED] >= random.choice((0, 0.15, 0.3, 1))
    cues[:, HASHED:INK] *= chances[:, HASHED:INK] >= random.choice((0, 0.1, 0.2, 0.4, 1))
    cues[:, :2] *= random.random() >= 0.1
    marks = cues[:, MARKED:]
    noise = generator.normal(1, 0.2, MARKS) * (generator.random(MARKS) >= 0.1)
    marks[:] = marks * noise + generator.normal(0, 0.1 * GRAIN, MARKS) * marks.any()
    return replace(view, cues=cues * (random.random() >= 0.04))


def strange(view: Worded, other: Worded, random: Random) -> Worded:
    """A view with some units gone, its sizes changed, and some units saying what those of another view say."""
    kept = [n for n in range(len(view)) if random.random() > 0.15]
    view = view.take(kept) if len(kept) > 2 else view
    cues, boxes, twins = view.cues.copy(), view.boxes.copy(), view.twins()
    for twin in np.unique(twins):
        members = np.flatnonzero(twins == twin)
        boxes[members] *= [random.uniform(0.7, 1.15), random.uniform(0.75, 1.3)] * 2
        if (like := np.flatnonzero(other.kinds == view.kinds[members[0]]).tolist()) and random.random() < 0.5:
            span = random.choice((slice(INK), slice(INK, None), slice(None)))
            cues[members, span] = other.cues[random.choices(like, k=len(members)), span]
    return replace(view, cues=cues, boxes=boxes)
