"""Changes to a frame's layers, and where everything lies once an editor has made them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from layoutsmith.core.flow import flowing, place, same_place
from layoutsmith.core.frame import Box, Flow, Frame, Layer, Role
from layoutsmith.core.layout import Align


@dataclass(frozen=True)
class Change:
    shift: tuple[float, float] = (0, 0)  # of the top left corner, on top of any move of the parent
    size: tuple[float, float] | None = None  # children follow their constraints or flow
    zoom: float = 1  # scales everything inside too
    align: Align | None = None
    flow: Flow | None = None
    order: tuple[str, ...] | None = None  # of the flowing children
    loosen: bool = False  # ends its auto layout and its link to a component; its children stay where they are

    def then(self, later: "Change") -> "Change":
        shift = (self.shift[0] + later.shift[0], self.shift[1] + later.shift[1])
        others = {name: getattr(later, name) or getattr(self, name) for name in ("size", "align", "flow", "order")}
        return replace(self, shift=shift, zoom=self.zoom * later.zoom, loosen=self.loosen or later.loosen, **others)


Changes = Mapping[str, Change]
NO_CHANGE = Change()


def combine(first: Changes, later: Changes) -> dict[str, Change]:
    return {**first, **{key: first.get(key, NO_CHANGE).then(change) for key, change in later.items()}}


@dataclass(frozen=True)
class Placed:
    """A layer after the changes. `children` is None if it moved or scaled as one piece."""

    layer: Layer
    box: Box
    change: Change = NO_CHANGE
    children: tuple["Placed", ...] | None = None

    @cached_property
    def by_id(self) -> dict[str, "Placed"]:
        return {child.layer.id: child for child in self.children or ()}

    def walk(self) -> Iterator["Placed"]:
        yield self
        for child in self.children or ():
            yield from child.walk()

    def box_of(self, inner: Layer) -> Box:
        """Where a layer inside this whole piece now lies."""
        zoom, old = self.change.zoom, self.layer.box
        left, top = self.box.left + (inner.box.left - old.left) * zoom, self.box.top + (inner.box.top - old.top) * zoom
        return Box.at(left, top, inner.box.width * zoom, inner.box.height * zoom)


def outcome(frame: Frame, changes: Changes) -> Placed:
    opened = {frame.root.id} | {ancestor.id for key in changes for ancestor in frame.ancestors(key)}

    def settle(layer: Layer, given: Box, outer: tuple[Box, Box] | None = None) -> Placed:
        change = changes.get(layer.id, NO_CHANGE)
        width, height = change.size or (given.width * change.zoom, given.height * change.zoom)
        box = Box.at(given.left + change.shift[0], given.top + change.shift[1], width, height)
        anew = change.loosen or layer is frame.root
        resized = not anew and change.zoom == 1 and not same_place(box.size, layer.box.size)
        if not layer.children or not (
            layer.id in opened or change.loosen or change.flow or change.order or resized or outer
        ):
            return Placed(layer, box, change)

        span = outer or ((layer.box, box) if resized else None)
        carry = box.left - layer.box.left, box.top - layer.box.top
        children = list(layer.children)
        boxes = {c.id: _constrained(c, *span) if span else c.box.moved(*carry) for c in children}
        flow = change.flow or layer.flow
        if flow and flow.modelled and (change.flow or change.order or resized) and (queue := flowing(layer)):
            if change.order:
                queue.sort(key=lambda child, order=change.order: order.index(child.id))  # type: ignore[misc]
                upcoming = iter(queue)
                children = [child if child.floats else next(upcoming) for child in children]
            boxes.update(zip((child.id for child in queue), place(flow, box, queue)))
        # A group has no constraints: those of its children refer to the frame around it.
        inner = tuple(settle(c, boxes[c.id], span if c.role == Role.GROUP and not flow else None) for c in children)
        if layer.role == Role.GROUP:
            mask = next((index for index, child in enumerate(children) if child.mask), len(children))
            box = Box.around(child.box for child in inner[: mask + 1])
        return Placed(layer, box, change, inner)

    return settle(frame.root, frame.root.box)


def _constrained(layer: Layer, old: Box, new: Box) -> Box:
    edges = []
    for side, edge in enumerate(layer.box):
        axis = side % 2
        growth, constraint = new.size[axis] - old.size[axis], layer.constraints[axis]
        shares = {"start": 0, "center": 0.5, "end": 1, "stretch": side // 2}
        share = shares.get(constraint, (edge - old[axis]) / max(old.size[axis], 1))
        edges.append(edge + new[axis] - old[axis] + growth * share)
    return Box(*edges)
