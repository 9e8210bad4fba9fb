"""Which steps a tree may take next without breaking a count or outgrowing its region."""

from collections.abc import Sequence

from layoutsmith.core.composer.grammar import SLOTS
from layoutsmith.core.composer.pen import Pen
from layoutsmith.core.generate.tree import COLUMN, Part
from layoutsmith.core.layout import Kind

MOST_STEPS, MOST_DEPTH, MOST_HEIGHT = 72, 10, 1.35
"""Past these, a tree takes only what it owes. The height is a share of its region's."""
AXIS, TIMES = (2 + [slot.name for slot in SLOTS].index(name) for name in ("axis", "times"))


def _is_full(pen: Pen) -> bool:
    return pen.steps >= MOST_STEPS or (pen.steps > 3 and pen.height > MOST_HEIGHT * pen.region.height)


def _room(pen: Pen, full: bool = False) -> list[int]:
    """How many more elements the page may take: of each kind, then in a group."""
    owed = pen.owed.total()
    room = [0 if full or pen.frugal else pen.budget - owed] * len(Kind)
    room[Kind.BACKGROUND] = 0
    for kind, count in pen.owed.items():
        room[kind] = count if count < pen.budget else pen.budget
    return [*room, 0 if full or (pen.frugal and owed <= 0) else pen.budget]


def heads_allowed(pen: Pen) -> list[bool]:
    parent = pen.open[-1]
    allowed = [room >= parent.copies for room in _room(pen, bool(parent.part.children) and _is_full(pen))]
    allowed[-1] &= len(pen.open) < MOST_DEPTH
    if len(pen.open) > 1:
        closes = bool(parent.part.children) or pen.frugal
    else:
        closes = not (pen.last and pen.owed.total() > 0) and bool(pen.root.children or not pen.needed)
    return [*allowed, closes or not any(allowed)]


def values_allowed(slot: int, pens: Sequence[Pen], parts: Sequence[Part]) -> list[list[bool]] | None:
    """None where all are."""
    if slot == TIMES:
        return [[times <= most for times in SLOTS[slot - 2].values] for most in map(_most_times, pens, parts)]
    return list(map(_axes, pens, parts)) if slot == AXIS else None


def _most_times(pen: Pen, part: Part) -> int:
    parent, room = pen.open[-1], _room(pen)[-1 if part.kind is None else part.kind]
    return max(min(room // parent.copies, pen.most_rows if parent.part.axis == COLUMN else pen.budget + 1), 1)


def _axes(pen: Pen, part: Part) -> list[bool]:
    """Whether it may be a leaf, a row or a column."""
    if part.kind is None:
        return [False, True, True]
    nests = len(pen.open) < MOST_DEPTH and not _is_full(pen)
    return [part.kind == Kind.IMAGE or not nests, nests, nests]
