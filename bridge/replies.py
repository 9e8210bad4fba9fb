"""The core's suggestions as protocol messages."""

from layoutsmith.bridge import protocol
from layoutsmith.bridge.fields import ALIGNS, auto_layout, placement, style
from layoutsmith.bridge.layers import new_layers
from layoutsmith.core.changes import NO_CHANGE, Placed
from layoutsmith.core.flow import same_place
from layoutsmith.core.layout import Kind
from layoutsmith.core.pipeline import Suggestion
from layoutsmith.core.read.kinds import is_plate, kind_of
from layoutsmith.core.read.stages import Reading
from layoutsmith.core.wrapping import wrappers


def reply(reading: Reading, suggestions: list[Suggestion], thumbnails: bool) -> protocol.Reply:
    root, kinds = reading.frame.root, _Kinds(reading)
    width, height = suggestions[0].size or root.box.size
    return protocol.Reply(
        mode="arrange",
        frame=protocol.FrameInfo(id=root.id, name=root.name, width=width, height=height),
        suggestions=[
            protocol.Suggestion(
                width=one.placed.box.width,
                height=one.placed.box.height,
                unmet=list(one.unmet),
                nodes=_nodes(one.placed, kinds),
                auto_layout=None if one.size else auto_layout(one.placed.change.flow or root.flow),
                edits=[] if one.raw else edits(one.placed),
                thumbnail=thumbnail(one.placed) if thumbnails else None,
                stacks=_stacks(reading, one.placed) if thumbnails and not one.raw else None,
            )
            for one in suggestions
        ],
    )


def _stacks(reading: Reading, placed: Placed) -> list[protocol.Stack] | None:
    found = wrappers(reading, placed)
    return [protocol.Stack(at=place, layers=new_layers([frame])) for frame, place in found] or None


def units(reading: Reading) -> list[protocol.UnitInfo]:
    return [
        protocol.UnitInfo(
            ids=[one.id for one in unit.layers], name=unit.name, kind=unit.kind.name.lower(), stays=unit.fixed
        )
        for stage in reading.stages
        for unit in sorted(stage.units, key=lambda unit: unit.box[1::-1])
    ]


def thumbnail(placed: Placed) -> protocol.Thumbnail:
    pieces = []
    for piece in placed.walk():
        text = piece.layer.text
        reshaped = piece.change.size is not None and (text is not None or is_plate(piece.layer))
        whole = piece.children is None and not (piece.change.align or reshaped)
        photo = piece.layer.picture and not whole
        if whole or photo or piece.layer.fill:
            pieces.append(
                protocol.Piece(
                    id=piece.layer.id,
                    **placement(piece.box),
                    whole=whole,
                    covers=piece.layer.picture or None,
                    style=style(piece),
                    text=text.characters if text and not whole else None,
                    line_height=text.line_height * piece.change.zoom if text and not whole else None,
                )
            )
    return protocol.Thumbnail(width=placed.box.width, height=placed.box.height, pieces=pieces)


class _Kinds(dict[str, str]):
    """Each layer's kind. The largest layer of a unit has the unit's, so a loose plate under a label is a button."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        behind = [layer for stage in reading.stages for layer in stage.backdrops] if reading.stages else reading.scenery
        self.update({layer.id: "background" for layer in behind if layer in reading.scenery})
        for stage in reading.stages:
            for unit in stage.units:
                if not (largest := max(unit.layers, key=lambda layer: layer.box.area)).text:
                    self[largest.id] = unit.kind.name.lower()

    def of(self, piece: Placed) -> str:
        layer, reading = piece.layer, self.reading
        if layer.id not in self:
            kind = kind_of([layer], layer.box, reading.frame.root.box, reading.scale)
            if layer in reading.scenery and not layer.box.hits(reading.clear, 2):
                kind = Kind.TOOLBAR if layer.box.top < reading.clear.top else Kind.NAV_BAR
            self[layer.id] = kind.name.lower()
        return self[layer.id]


def _nodes(root: Placed, kinds: _Kinds) -> list[protocol.Node]:
    """Every direct child, and each deeper layer that does more than move with its parent."""
    nodes: list[protocol.Node] = []

    def changed(piece: Placed, parent: Placed) -> bool:
        carried = piece.layer.box.moved(parent.box.left - parent.layer.box.left, parent.box.top - parent.layer.box.top)
        return bool(piece.change != NO_CHANGE or piece.children or parent.change.order) or not same_place(
            carried, piece.box
        )

    def add(parent: Placed, index: int | None) -> None:
        for piece in parent.children or ():
            if index is None or changed(piece, parent):
                nodes.append(node(piece, kinds.of(piece), index))
                add(piece, len(nodes) - 1)

    add(root, None)
    return nodes


def node(piece: Placed, kind: str, parent: int | None) -> protocol.Node:
    layer = piece.layer
    return protocol.Node(
        id=layer.id,
        kind=kind,
        name=layer.name,
        style=style(piece),
        text=layer.text.characters if layer.text else None,
        parent=parent,
        auto_layout=auto_layout(piece.change.flow),
        **placement(piece.box),
    )


def edits(placed: Placed) -> list[protocol.Edit]:
    return [_edit(piece) for piece in placed.walk() if piece.change != NO_CHANGE]


def _edit(piece: Placed) -> protocol.Edit:
    change = piece.change
    return protocol.Edit(
        id=piece.layer.id,
        move=change.shift if any(change.shift) else None,
        size=change.size,
        scale=change.zoom if change.zoom != 1 else None,
        align=ALIGNS.get(change.align),
        auto_layout=auto_layout(change.flow),
        loosen=change.loosen or None,
        order=list(change.order) if change.order else None,
    )
