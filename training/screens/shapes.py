"""The structure of a screen: the shortest description of it as rows, columns and repeats."""

from dataclasses import dataclass, field
from functools import cached_property

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import HOLDERS, TOGGLES, Element
from layoutsmith.core.generate.vocabulary import Use
from layoutsmith.core.layout import Kind
from layoutsmith.core.order import gaps_along, split

TOUCHING = -3
MOST_PERIOD = 4
TELLING = (Use.SIGN_IN, Use.SIGN_UP, Use.SOCIAL, Use.FORGOT, Use.CANCEL, Use.REMEMBER, Use.START, Use.SEND, Use.SKIP)


@dataclass(eq=False)
class Shape:
    box: Box
    element: Element | None = None  # None for a group
    axis: int = 1
    members: list["Shape"] = field(default_factory=list)

    @cached_property
    def gist(self) -> frozenset[tuple[int, float]]:
        """The sorts of thing in it."""
        own: set[tuple[int, float]] = set()
        if one := self.element:
            told = one.kind == Kind.INPUT or one.use in TELLING
            own.add((one.kind, -one.use if told else round(one.look.font / 3)))
        return frozenset(own.union(*(member.gist for member in self.members)))

    @cached_property
    def runs(self) -> list[list["Shape"]]:
        """Its members, with like neighbours together. A pattern that recurs becomes a run of groups."""
        runs, members, start = [], self.members, 0
        while start < len(members):
            best = (0, 1, 1)
            for period in range(1, min(MOST_PERIOD, (len(members) - start) // 2) + 1):
                end = start + period
                while end < len(members) and self._continues(start, period, end):
                    end += 1
                times = (end - start) // period
                if times > 1 and (times - 1) * period > best[0]:
                    best = ((times - 1) * period, period, times)
            _, period, times = best
            chunks = [members[start + k * period : start + (k + 1) * period] for k in range(times)]
            runs.append([group(chunk, self.axis) for chunk in chunks])
            start += period * times
        return runs

    def _continues(self, start: int, period: int, index: int) -> bool:
        members, axis = self.members, self.axis
        if not alike(members[index - period], members[index], axis):
            return False
        gap, earlier = (members[i].box.gap(members[i - 1].box, axis) for i in (index, index - period))
        ragged = axis == 0 and members[index].element is None
        return index - period == start or ragged or abs(gap - earlier) <= 12 + 0.5 * min(gap, earlier)

    @cached_property
    def cost(self) -> float:
        return 1 + sum(run[0].cost + 0.3 * (len(run) > 1) for run in self.runs)

    @cached_property
    def count(self) -> int:
        return (self.element is not None) + sum(member.count for member in self.members)


def alike(first: Shape, second: Shape, axis: int) -> bool:
    kind, other = (shape.element.kind if shape.element else None for shape in (first, second))
    if kind != other:
        return False
    width, height = (max(a, b) / max(min(a, b), 1) for a, b in zip(first.box.size, second.box.size))
    if not first.members or not second.members:
        if kind == Kind.IMAGE:
            return width < 1.1 and height < 1.1
        lined = first.box.lines_up(second.box, 1 - axis, 6)
        return first.gist == second.gist and lined and height < 1.5 and (width < 1.3 or kind == Kind.TEXT)
    differing = first.gist ^ second.gist
    if any(sort == Kind.INPUT or sort in TOGGLES or number < 0 for sort, number in differing):
        return False
    if kind is None:
        nested = first.gist <= second.gist or second.gist <= first.gist
        allowed = len(first.gist | second.gist) // 3 + (nested and axis == 1 and first.axis == 0)
        return first.axis == second.axis and height < 1.7 and len(differing) <= allowed
    return width < 1.12 and height < 1.5 and len(differing) <= len(first.gist | second.gist) // 2


def group(members: list[Shape], axis: int) -> Shape:
    return members[0] if len(members) == 1 else Shape(Box.around(one.box for one in members), None, axis, members)


def structure(elements: list[Element], window: Box) -> Shape:
    """The window, holding the elements. Of those that overlap, the smaller is left out."""
    root = Shape(window)
    holders = [root]
    for element in sorted(elements, key=lambda one: -one.box.area):
        shape = Shape(element.box, element)
        parent = next(one for one in reversed(holders) if one is root or element.box.share_in(one.box) > 0.85)
        if (parent.element and not _can_hold(parent.element)) or any(_clash(shape, one) for one in parent.members):
            continue
        if element.kind in HOLDERS and parent.element and element.box.area > 0.93 * parent.box.area:
            continue
        shape.box = shape.box.clipped(parent.box)
        parent.members.append(shape)
        holders.append(shape)
    for holder in reversed(holders):
        holder.members = [one for one in holder.members if one.members or not _is_empty_holder(one)]
        if holder.element and holder.element.kind == Kind.IMAGE and holder.box.width < 0.9 * window.width:
            holder.members = holder.members if sum(one.count for one in holder.members) > 2 else []  # a badge
        if holder.members:
            inside = _cut(holder.members, {})
            holder.axis, holder.members = (1, [inside]) if inside.element else (inside.axis, inside.members)
    return root


def _can_hold(element: Element) -> bool:
    return element.kind in HOLDERS or (element.kind == Kind.IMAGE and element.box.height > 120)


def _is_empty_holder(shape: Shape) -> bool:
    return shape.element is not None and shape.element.kind in HOLDERS


def _clash(first: Shape, second: Shape) -> bool:
    slack = min(*first.box.size, *second.box.size) * 0.3
    return first.box.hits(second.box, min(slack, 12))


def _cut(shapes: list[Shape], known: dict[frozenset[Shape], Shape]) -> Shape:
    if len(shapes) == 1:
        return shapes[0]
    if (key := frozenset(shapes)) in known:
        return known[key]
    boxes, everyone = [one.box for one in shapes], list(range(len(shapes)))
    widest = [max(gaps_along(boxes, everyone, axis)[1]) for axis in (0, 1)]
    options, seen = [], set()
    for axis in (1, 0):
        if widest[axis] < min(TOUCHING, max(widest)):
            continue
        for least in (widest[axis] - 0.3 * abs(widest[axis]) - 2, min(TOUCHING, widest[axis])):
            parts = split(boxes, everyone, axis, least)
            if (axis, len(parts)) not in seen:
                seen.add((axis, len(parts)))
                options.append(_joined([_cut([shapes[i] for i in part], known) for part in parts], axis))
    known[key] = min(options, key=lambda shape: shape.cost + _scatter(shape))
    return known[key]


def _joined(members: list[Shape], axis: int) -> Shape:
    """A group that runs the same way as its parent dissolves into it, unless it is one of a repeat."""
    nested = group(members, axis)
    repeated = {id(one) for run in nested.runs if len(run) > 1 for one in run}
    flat = []
    for one in members:
        dissolves = one.element is None and one.axis == axis and id(one) not in repeated
        flat += one.members if dissolves else [one]
    return nested if len(flat) == len(members) else min(group(flat, axis), nested, key=lambda shape: shape.cost)


def _scatter(shape: Shape) -> float:
    """A cost for members that line up with nothing across the axis, since a tree cannot put them back there."""
    cross = 1 - shape.axis
    return 1.5 * sum(not one.box.lines_up(shape.box, cross, 6 + 0.04 * shape.box.size[cross]) for one in shape.members)
