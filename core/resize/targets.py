"""Where layers should end up, and the changes that take them there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from layoutsmith.core.changes import Change
from layoutsmith.core.flow import same_place
from layoutsmith.core.frame import Box, Frame, Layer
from layoutsmith.core.layout import Align
from layoutsmith.core.read.groups import Group, merge


@dataclass(frozen=True)
class Target:
    layer: Layer
    box: Box
    zoom: float = 1
    loose: bool = False  # its children have targets of their own
    align: Align | None = None

    def moved(self, across: float, down: float) -> "Target":
        return replace(self, box=self.box.moved(across, down))


@dataclass(frozen=True)
class Piece:
    """A group in its new shape."""

    group: Group
    box: Box
    targets: tuple[Target, ...]
    zoom: float = 1

    @classmethod
    def scaled(cls, group: Group, zoom: float) -> "Piece":
        """With its corner at the origin."""
        zoom = max(zoom, 0.01)

        def at(box: Box) -> Box:
            return Box(*(edge * zoom for edge in box.moved(-group.box.left, -group.box.top)))

        return cls(group, at(group.box), tuple(Target(layer, at(layer.box), zoom) for layer in group.layers), zoom)

    @classmethod
    def of(cls, pieces: Sequence["Piece"]) -> "Piece":
        targets, box = tuple(target for one in pieces for target in one.targets), Box.around(one.box for one in pieces)
        return cls(merge([one.group for one in pieces]), box, targets, max(one.zoom for one in pieces))

    def moved(self, across: float, down: float) -> "Piece":
        return replace(
            self, box=self.box.moved(across, down), targets=tuple(t.moved(across, down) for t in self.targets)
        )


def moved(pieces: Iterable[Piece], across: float, down: float) -> list[Piece]:
    return [piece.moved(round(across), round(down)) for piece in pieces]


def depth_of(pieces: Sequence[Piece]) -> float:
    return max((piece.box.bottom for piece in pieces), default=0)


def changes_of(frame: Frame, targets: Iterable[Target]) -> dict[str, Change]:
    by_id = {target.layer.id: target for target in targets}

    def travel(target: Target) -> tuple[float, float]:
        return target.box.left - target.layer.box.left, target.box.top - target.layer.box.top

    changes = {}
    for key, target in by_id.items():
        carrier = next((by_id[parent.id] for parent in frame.ancestors(key) if parent.id in by_id), None)
        (across, down), carried = travel(target), travel(carrier) if carrier else (0, 0)
        scaled = same_place(target.box.size, [length * target.zoom for length in target.layer.box.size])
        shift, size = (across - carried[0], down - carried[1]), None if scaled else target.box.size
        changes[key] = Change(shift, size, target.zoom, target.align, loosen=target.loose)
    return {key: change for key, change in changes.items() if change != Change()}
