"""A tree as a sequence: one step for each part, and one to close each parent. A step fills the slots that apply."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from layoutsmith.core.generate.element import HOLDERS, TOGGLES, WORDED, line_height
from layoutsmith.core.generate.roles import lines_of
from layoutsmith.core.generate.tree import COLUMN, FILL, HUG, PUSH, ROW, Part, Place
from layoutsmith.core.generate.vocabulary import Ink, Tone, Use
from layoutsmith.core.layout import Align, Kind

GROUP, END = len(Kind), len(Kind) + 1
"""The first slot of a step holds a kind, or one of these."""
HEADS = END + 1

GAPS = (PUSH, 0, 4, 8, 12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 160)
PADS = (0, 4, 8, 12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 120, 144, 168, 200)
LENGTHS: tuple[int, ...] = (FILL, HUG, 8, 16, 20, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 288)
LENGTHS += (320, 360, 400, 448, 512, 576, 640, 720, 832, 960, 1120)
FONTS = (12, 14, 16, 18, 20, 24, 28, 32, 40, 48, 60)
ROUND = 999


@dataclass(frozen=True)
class Slot:
    name: str
    values: tuple[Any, ...]
    applies: Callable[[Part, Part | None], bool]  # to a part, given its parent before the part joins it
    get: Callable[[Part], Any]
    put: Callable[[Part, Any], None]
    style: bool = False  # predicted, but not read back, since some sources have no styles

    @cached_property
    def _known(self) -> dict[Any, int]:
        return {value: index for index, value in enumerate(self.values)}

    def index(self, part: Part) -> int:
        """The nearest value on a log scale."""
        value = self.get(part)
        if value is not None:
            value = max(round(value), 1) if value > 0 else round(value)
        if value is not None and value not in self._known:
            sized = [(abs(math.log((v + 4) / (value + 4))), i) for i, v in enumerate(self.values) if v > 0]
            self._known[value] = min(sized)[1]
        return self._known[value]


def _field(name: str, values: Any, applies: Callable[[Part, Any], Any], style: bool = False) -> Slot:
    return Slot(name, tuple(values), applies, lambda p: getattr(p, name), lambda p, v: setattr(p, name, v), style)


def _look(name: str, values: Any, applies: Callable[[Part, Any], Any], style: bool = False) -> Slot:
    def put(part: Part, value: Any) -> None:
        part.look = replace(part.look, **{name: value})

    return Slot(name, tuple(values), applies, lambda part: getattr(part.look, name), put, style)


def _square(part: Part) -> bool:
    return part.kind == Kind.ICON or part.kind in TOGGLES


def _put_height(part: Part, height: float) -> None:
    part.size = (height if _square(part) else part.size[0], height)


def _pad(axis: int) -> Slot:
    def put(part: Part, value: float) -> None:
        part.padding = (part.padding[0], value) if axis else (value, part.padding[1])

    return Slot(f"padding_{'xy'[axis]}", PADS, lambda p, _: p.axis is not None, lambda p: p.padding[axis], put)


def _radius(part: Part) -> float:
    return (
        ROUND if part.look.radius >= 14 and part.look.radius >= 0.45 * part.size[1] > 0 else min(part.look.radius, 24)
    )


def _placed(part: Part, parent: Part | None) -> bool:
    """A row's first child speaks for the rest."""
    return parent is not None and (part.size[0] != FILL if parent.axis == COLUMN else not parent.children)


SLOTS = (
    _field("axis", (None, ROW, COLUMN), lambda p, _: p.kind is None or p.kind in HOLDERS or p.kind == Kind.IMAGE),
    _field("use", Use, lambda p, _: p.kind in WORDED or p.kind == Kind.ICON),
    _field("times", range(1, 13), lambda _, parent: parent is not None),
    _field("pitch", GAPS, lambda p, _: p.times > 1),
    _look("font", FONTS, lambda p, _: p.kind in WORDED),
    Slot(
        "lines",
        tuple(range(1, 9)),
        lambda p, _: p.kind == Kind.TEXT,
        lines_of,
        lambda p, lines: p.resize(COLUMN, lines * line_height(p.look.font)),
    ),
    Slot(
        "width",
        LENGTHS,
        lambda p, parent: parent is not None and not _square(p),
        lambda p: p.size[0],
        lambda p, width: p.resize(ROW, width),
    ),
    Slot(
        "height",
        LENGTHS,
        lambda p, parent: parent is not None and p.kind not in (Kind.TEXT, Kind.DIVIDER),
        lambda p: p.size[1],
        _put_height,
    ),
    _field("place", Place, _placed),
    _look("align", (Align.LEFT, Align.CENTER, Align.RIGHT), lambda p, _: p.kind == Kind.TEXT and lines_of(p) > 1),
    _field("gap", GAPS, lambda _, parent: parent is not None and bool(parent.children)),
    _pad(ROW),
    _pad(COLUMN),
    _field("justify", Place, lambda p, _: p.axis is not None),
    _field("tone", Tone, lambda p, parent: parent is None or p.kind not in (None, Kind.TEXT, Kind.DIVIDER), True),
    _field("ink", Ink, lambda p, _: p.kind in WORDED or p.kind == Kind.ICON, True),
    _look("weight", (400, 500, 600, 700), lambda p, _: p.kind in WORDED, True),
    replace(
        _look("radius", (0, 4, 8, 12, 16, 24, ROUND), lambda p, _: p.kind not in (None, Kind.TEXT, Kind.DIVIDER), True),
        get=_radius,
    ),
)


def begin(head: int, parent: Part) -> Part:
    """A part of this kind, before its slots are filled."""
    part = Part(None if head == GROUP else Kind(head))
    if part.kind == Kind.DIVIDER:
        part.resize(COLUMN, 1)
    if parent.axis == ROW and parent.children:
        part.place = parent.children[0].place
    return part


def blank_root() -> Part:
    return Part(size=(FILL, FILL))
