"""The core's suggestions as protocol messages."""

from typing import Any

from layoutsmith.bridge import protocol
from layoutsmith.core.changes import NO_CHANGE, Placed
from layoutsmith.core.flow import same_place
from layoutsmith.core.frame import Box, Flow
from layoutsmith.core.layout import Align, Kind
from layoutsmith.core.pipeline import Suggestion
from layoutsmith.core.read.kinds import is_plate, kind_of
from layoutsmith.core.read.stages import Reading

ALIGNS: dict[Align | None, protocol.TextAlign] = {Align.LEFT: "left", Align.CENTER: "center", Align.RIGHT: "right"}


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
                auto_layout=None if one.size else _auto_layout(one.placed.change.flow or root.flow),
                edits=[] if one.raw else edits(one.placed),
                thumbnail=thumbnail(one.placed) if thumbnails else None,
            )
            for one in suggestions
        ],
    )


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
        auto_layout=_auto_layout(piece.change.flow),
        **placement(piece.box),
    )


def edits(placed: Placed) -> list[protocol.Edit]:
    return [_edit(piece) for piece in placed.walk() if piece.change != NO_CHANGE]


def placement(box: Box) -> dict[str, Any]:
    numbers = (round(value, 6) + 0.0 for value in (box.left, box.top, box.width, box.height))
    return dict(zip(("x", "y", "width", "height"), numbers))


def style(piece: Placed) -> protocol.Style:
    layer, zoom = piece.layer, piece.change.zoom
    if text := layer.text:
        align = ALIGNS[piece.change.align or text.align]
        return protocol.Style(color=layer.fill, font_size=text.size * zoom, font_weight=text.weight, align=align)
    return protocol.Style(fill=layer.fill, radius=layer.radius * zoom or None)


def _auto_layout(flow: Flow | None) -> protocol.AutoLayout | None:
    if flow is None or not flow.modelled:
        return None
    return protocol.AutoLayout(
        direction="vertical" if flow.axis else "horizontal",
        gap=flow.gap,
        line_gap=flow.line_gap if flow.wraps else None,
        padding=protocol.Padding(**flow.padding._asdict()),
        alignment=protocol.Alignment(primary=flow.justify, counter=flow.align),
    )


def _edit(piece: Placed) -> protocol.Edit:
    change = piece.change
    return protocol.Edit(
        id=piece.layer.id,
        move=change.shift if any(change.shift) else None,
        size=change.size,
        scale=change.zoom if change.zoom != 1 else None,
        align=ALIGNS.get(change.align),
        auto_layout=_auto_layout(change.flow),
        loosen=change.loosen or None,
        order=list(change.order) if change.order else None,
    )
