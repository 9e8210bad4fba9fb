"""A tree in the making, and what the composer is told of it before each step. Training and decoding share it."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass

from layoutsmith.core import limits
from layoutsmith.core.composer.grammar import END, GROUP, SLOTS, begin, blank_root
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import Ask
from layoutsmith.core.generate.flex import natural, spacing
from layoutsmith.core.generate.tree import COLUMN, FILL, ROW, Part
from layoutsmith.core.generate.vocabulary import Topic
from layoutsmith.core.layout import Kind

KINDS = len(Kind)
MEASURES = 24 + 2 * KINDS
SKIPPED = -1


@dataclass(slots=True)
class Open:
    """A parent that is not closed yet."""

    part: Part
    step: int  # at which it was opened
    left: float  # of its inner box
    top: float
    room: float  # its inner width
    copies: int  # of it on the page
    used: float = 0  # along its axis
    height: float = 0  # of its content
    last_step: int = 0  # of its latest child


@dataclass(eq=False)
class Pen:
    ask: Ask
    region: Box
    budget: int = limits.NEW_ELEMENTS  # how many more elements it may make
    needed: bool = False  # the region may not stay empty
    last: bool = True  # all that is owed must go here
    frugal: bool = False  # it makes nothing but what is owed
    topics: frozenset[Topic] = frozenset(Topic)  # to choose from
    firm: bool = True  # a prompt decides the topic, and does not merely hint at it
    most_rows: int = limits.NEW_ELEMENTS  # in a list

    def __post_init__(self) -> None:
        self.root, self.topic = blank_root(), Topic.OTHER
        self.doubt = 0.0  # how many nats its topic is below the likeliest
        self.open: list[Open] = []
        self.owed = Counter(self.ask.counts)
        self.steps = 0
        self._owing = self._count_measures()
        self.height = 0.0  # of the tree, were it closed now

    @property
    def done(self) -> bool:
        return self.steps > 0 and not self.open

    def _height(self) -> float:
        height = 0.0
        for depth, one in reversed(list(enumerate(self.open))):
            if depth + 1 == len(self.open):
                content = one.height
            else:
                child = self.open[depth + 1].part
                stacked = spacing(child.gap) + child.times * height + (child.times - 1) * spacing(child.pitch)
                content = one.height + stacked if one.part.axis == COLUMN else max(one.height, height)
            height = max(content + 2 * one.part.padding[1], one.part.size[1])
        return height

    def write(self, part: Part | None) -> None:
        """Add a part whose slots are filled, or with None close the innermost parent."""
        if part is None:
            closed = self.open.pop().part
            if self.open:
                self._advance(closed)
        elif not self.steps:
            across, down = part.padding
            self.open.append(Open(part, 0, self.region.left + across, self.region.top + down, 0, 1))
            self.open[0].room = max(self.region.width - 2 * across, 1)
        else:
            self._add(part, self.open[-1])
        self.steps, self.height = self.steps + 1, self._height()

    def _add(self, part: Part, parent: Open) -> None:
        parent.part.children.append(part)
        parent.last_step, copies = self.steps, parent.copies * part.times
        if part.kind is not None:
            self.budget -= copies
            if part.kind in self.owed:
                self.owed[part.kind] -= copies
                self._owing = self._count_measures()
        if part.axis is None:
            self._advance(part)
            return
        left, top, room = parent.left, parent.top, parent.room
        if parent.part.axis == ROW:
            left += parent.used + spacing(part.gap)
            room = (room - parent.used - spacing(part.gap) - (part.times - 1) * spacing(part.pitch)) / part.times
        else:
            top += parent.used + spacing(part.gap)
        width = min(part.size[0], room) if part.size[0] > 0 else room
        left += (room - width) * part.place / 2 * (parent.part.axis == COLUMN)
        across, down = part.padding
        self.open.append(Open(part, self.steps, left + across, top + down, max(width - 2 * across, 1), copies))

    def _advance(self, part: Part) -> None:
        parent, height = self.open[-1], natural(part, COLUMN)
        between = spacing(part.gap) + (part.times - 1) * spacing(part.pitch)
        if parent.part.axis == COLUMN:
            parent.used = parent.height = parent.used + between + part.times * height
        else:
            shared = (parent.room - parent.used - between) * (0.5 if part.times == 1 else 1)
            parent.used += between + (shared if part.size[0] == FILL else part.times * natural(part, ROW))
            parent.height = max(parent.height, height)

    def measures(self) -> list[float]:
        if not self.open:
            return [0.0] * (MEASURES - len(self._owing)) + self._owing
        one, region = self.open[-1], self.region
        part, in_row = one.part, one.part.axis == ROW
        x, y = one.left + one.used * in_row, one.top + one.used * (not in_row)
        spare, beside = region.height - self.height, one.room - one.used * in_row
        across, down = self.ask.guides
        own = [
            1,
            in_row,
            len(self.open) / 3,
            math.log(one.copies),
            math.log1p(len(part.children)),
            not part.children,
            part.kind is None,
            part.size[0] == FILL,
            math.log(one.room / 300),
            _soft(beside),
            max(beside / one.room, -1),
            _soft(spare),
            max(spare / region.height, -1) * 2,
            _soft(part.size[1] - one.height - 2 * part.padding[1]) * (part.size[1] > 0),
            x / self.ask.width * 2,
            min(y / self.ask.height, 1.5) * 2,
            self.budget / 32,
        ]
        return [*own, *_ahead(down, y, 3), *_ahead(across, x, 3), _behind(across, one.left + one.room), *self._owing]

    def _count_measures(self) -> list[float]:
        measures = [0.0] * (2 * KINDS)
        for kind, owed in self.owed.items():
            measures[kind + KINDS * (owed <= 0)] = math.log1p(owed) if owed > 0 else 1
        return measures

    def links(self) -> tuple[int, int]:
        """The steps that made the innermost parent, and its latest child."""
        return (self.open[-1].step, self.open[-1].last_step) if self.open else (0, 0)


def _soft(pixels: float) -> float:
    return math.copysign(math.log1p(abs(pixels) / 16) / 2, pixels)


def _ahead(guides: tuple[float, ...], cursor: float, count: int) -> list[float]:
    first = bisect_right(guides, cursor + 1)
    return [_soft(guides[i] - cursor) if i < len(guides) else -1 for i in range(first, first + count)]


def _behind(guides: tuple[float, ...], edge: float) -> float:
    last = bisect_left(guides, edge + 1) - 1
    return _soft(edge - guides[last]) if last >= 0 else -1


@dataclass(frozen=True)
class Transcript:
    tokens: list[list[int]]  # for each step: its topic, its head, then its slots
    measures: list[list[float]]
    links: list[tuple[int, int]]
    tree: Part  # as the tokens describe it


def transcribe(tree: Part, topic: Topic, ask: Ask, region: Box) -> Transcript:
    pen = Pen(ask, region)
    written = Transcript([], [], [], pen.root)

    def step(tokens: list[int], part: Part | None) -> None:
        written.tokens.append(tokens + [SKIPPED] * (2 + len(SLOTS) - len(tokens)))
        written.measures.append(pen.measures())
        written.links.append(pen.links())
        pen.write(part)

    def visit(true: Part, parent: Part | None) -> None:
        head = GROUP if true.kind is None else int(true.kind)
        part = pen.root if parent is None else begin(head, parent)
        tokens = [int(topic), SKIPPED] if parent is None else [SKIPPED, head]
        for slot in SLOTS:
            tokens.append(slot.index(true) if slot.applies(part, parent) else SKIPPED)
            if tokens[-1] != SKIPPED:
                slot.put(part, slot.values[tokens[-1]])
        step(tokens, part)
        if part.axis is not None:
            for child in true.children:
                visit(child, part)
            step([SKIPPED, END], None)

    visit(tree, None)
    return written
