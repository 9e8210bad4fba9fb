"""A layout as nested rows and columns, in which a repeat is stated once."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field, fields
from enum import IntEnum
from operator import attrgetter

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import Element, Look
from layoutsmith.core.generate.vocabulary import Ink, Tone, Use
from layoutsmith.core.layout import Kind

ROW, COLUMN = 0, 1
HUG, FILL = 0, -1
"""In place of a length: as small as the content, or as large as there is room for."""
PUSH = -1
"""In place of a gap: whatever room is left."""


class Place(IntEnum):
    START = 0
    CENTER = 1
    END = 2


@dataclass(slots=True, eq=False)
class Part:
    kind: Kind | None = None  # None for a group, which paints nothing
    use: Use = Use.PLAIN
    axis: int | None = None  # None for a leaf
    children: list["Part"] = field(default_factory=list)
    times: int = 1
    pitch: float = 0  # the gap between repeats
    gap: float = 0  # before it
    place: Place = Place.START  # across its parent's axis
    justify: Place = Place.START  # of its children, along its own axis
    size: tuple[float, float] = (HUG, HUG)
    padding: tuple[float, float] = (0, 0)
    look: Look = Look()  # noqa: RUF009
    tone: Tone = Tone.CLEAR
    ink: Ink = Ink.STRONG
    text: str = ""
    box: Box = Box(0, 0, 0, 0)  # noqa: RUF009
    model: "Part | None" = None  # once expanded: what it is a copy of
    nth: int = 0  # and which copy

    def walk(self) -> list["Part"]:
        """This part and all below it, parents first."""
        found = [self]
        for child in self.children:
            found += child.walk() if child.children else (child,)
        return found

    def __copy__(self) -> "Part":
        return Part(*_fields_of(self))

    def clone(self) -> "Part":
        twin = copy(self)
        twin.children = [child.clone() for child in self.children]
        return twin

    def counts(self) -> Counter[Kind]:
        """The elements in one copy of this part."""
        total = Counter() if self.kind is None else Counter({self.kind: 1})
        for child in self.children:
            for kind, count in child.counts().items():
                total[kind] += count * child.times
        return total

    def expanded(self, nth: int = 0) -> "Part":
        """A tree with every repeat written out."""
        twin = copy(self)
        twin.model, twin.nth, twin.times, twin.children = self, nth, 1, []
        for child in self.children:
            for turn in range(child.times):
                twin.children.append(one := child.expanded(nth * child.times + turn))
                one.gap = child.pitch if turn else child.gap
        return twin

    def elements(self) -> list[Element]:
        """Of a tree that is expanded and laid out, bottom to top."""
        return [Element(p.kind, p.box, p.look, p.use, p.text) for p in self.walk() if p.kind is not None]

    def resize(self, axis: int, length: float) -> None:
        self.size = (self.size[0], length) if axis else (length, self.size[1])


_fields_of = attrgetter(*(one.name for one in fields(Part)))
