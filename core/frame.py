"""A design as any editor holds it: a tree of visible layers, with boxes in the frame's own pixels."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Literal, NamedTuple, Self

from layoutsmith.core.layout import Align, Lines

Side = Literal["start", "center", "end"]
Constraint = Literal["start", "center", "end", "stretch", "scale"]


class Box(NamedTuple):
    """Indexed by axis, `box[axis]` is where it starts and `box[axis + 2]` where it ends."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def at(cls, left: float, top: float, width: float, height: float) -> Self:
        return cls(left, top, left + width, top + height)

    @classmethod
    def around(cls, boxes: Iterable[Sequence[float]]) -> Self:
        lefts, tops, rights, bottoms = zip(*boxes)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    @property
    def area(self) -> float:
        """Lines count as one pixel thick."""
        return max(self.width, 1) * max(self.height, 1)

    def middle(self, axis: int) -> float:
        return (self[axis] + self[axis + 2]) / 2

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def clipped(self, to: "Box") -> "Box":
        return Box(*(min(max(edge, to[side % 2]), to[side % 2 + 2]) for side, edge in enumerate(self)))

    def gap(self, other: "Box", axis: int) -> float:
        """Clear space between two boxes along an axis; negative where they overlap on it."""
        return max(self[axis], other[axis]) - min(self[axis + 2], other[axis + 2])

    def share_in(self, other: "Box") -> float:
        """How much of this box lies in the other."""
        share = 1.0
        for axis, length in enumerate(self.size):
            gap = self.gap(other, axis)
            share *= max(-gap, 0) / length if length >= 1 else gap <= 0
        return share

    def contains(self, other: "Box", slack: float = 1) -> bool:
        return all(self[a] - slack <= other[a] and other[a + 2] <= self[a + 2] + slack for a in (0, 1))

    def hits(self, other: "Box", slack: float = 0.5) -> bool:
        return self.gap(other, 0) < -slack and self.gap(other, 1) < -slack

    def lines_up(self, other: "Box", axis: int, slack: float = 1) -> bool:
        start, end = self[axis] - other[axis], self[axis + 2] - other[axis + 2]
        return min(abs(start), abs(end), abs(start + end) / 2) <= slack


class Role(Enum):
    FRAME = auto()
    GROUP = auto()  # has no box of its own: it fits its children
    TEXT = auto()
    RECTANGLE = auto()
    ELLIPSE = auto()
    LINE = auto()
    VECTOR = auto()


@dataclass(frozen=True)
class Text:
    characters: str
    size: float
    weight: float = 400
    align: Align = Align.LEFT
    line_height: float = 0
    hugs: bool = False  # the box is as wide as its words
    editable: bool = True  # false when its font is missing


@dataclass(frozen=True)
class Flow:
    """Auto layout: the parent places its children."""

    axis: int
    gap: float = 0
    padding: Box = Box(0, 0, 0, 0)  # noqa: RUF009
    justify: Side | Literal["between"] = "start"  # along the axis
    align: Side = "start"  # across it
    wraps: bool = False
    line_gap: float = 0
    modelled: bool = True  # false for grids and baselines, which are left as they are


@dataclass(frozen=True, eq=False)
class Layer:
    id: str
    name: str
    role: Role
    box: Box  # axis-aligned bounds
    children: tuple["Layer", ...] = ()  # bottom to top
    locked: bool = False
    sealed: bool = False  # is, or lies in, a component's instance: its children cannot be moved or reordered
    rotated: bool = False  # or flipped
    mask: bool = False
    clips: bool = False
    picture: bool = False
    fill: str | None = None  # #rrggbb; a text's colour
    stroke: str | None = None
    opacity: float = 1
    radius: float = 0
    text: Text | None = None
    outline: str | None = None  # a new vector's SVG path, stroked, on a square of 24
    flow: Flow | None = None
    floats: bool = False  # is positioned by hand inside a parent's flow
    hugs: tuple[bool, bool] = (False, False)  # by axis
    fills: tuple[bool, bool] = (False, False)
    bounded: bool = False  # has a least or greatest width
    bound: frozenset[str] = frozenset()  # to variables: size, gap, line_gap, a padding's side, or other numbers
    source: str = ""  # of a new layer: the id of its text style, or of its component if it is sealed
    constraints: tuple[Constraint, Constraint] = ("start", "start")

    def walk(self) -> Iterator["Layer"]:
        pending = [self]
        while pending:
            layer = pending.pop()
            yield layer
            pending += reversed(layer.children)

    @cached_property
    def texts(self) -> tuple["Layer", ...]:
        """The text layers at or below this one."""
        return (self,) if self.text else tuple(text for child in self.children for text in child.texts)

    @property
    def painted(self) -> bool:
        return self.picture or bool(self.fill or self.stroke)


@dataclass(frozen=True)
class Frame:
    root: Layer
    guides: Lines = ((), ())
    columns: tuple[tuple[float, float], ...] = ()  # the left and right of each layout grid column
    hidden: frozenset[str] = frozenset()  # ids of the layers left out of the tree
    wishes: Mapping[str, int] = field(default_factory=dict)  # by layer id: the unit that the designer put it in

    @cached_property
    def parents(self) -> dict[str, Layer]:
        return {child.id: layer for layer in self.root.walk() for child in layer.children}

    def ancestors(self, layer_id: str) -> Iterator[Layer]:
        while layer_id in self.parents:
            yield self.parents[layer_id]
            layer_id = self.parents[layer_id].id
