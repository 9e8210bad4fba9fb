"""Boxes, styles and auto layout as the protocol has them."""

from typing import Any

from layoutsmith.bridge import protocol
from layoutsmith.core.changes import Placed
from layoutsmith.core.frame import Box, Flow
from layoutsmith.core.layout import Align

ALIGNS: dict[Align | None, protocol.TextAlign] = {Align.LEFT: "left", Align.CENTER: "center", Align.RIGHT: "right"}


def placement(box: Box) -> dict[str, Any]:
    numbers = (round(value, 6) + 0.0 for value in (box.left, box.top, box.width, box.height))
    return dict(zip(("x", "y", "width", "height"), numbers))


def style(piece: Placed) -> protocol.Style:
    layer, zoom = piece.layer, piece.change.zoom
    if text := layer.text:
        align = ALIGNS[piece.change.align or text.align]
        return protocol.Style(color=layer.fill, font_size=text.size * zoom, font_weight=text.weight, align=align)
    return protocol.Style(fill=layer.fill, radius=layer.radius * zoom or None)


def auto_layout(flow: Flow | None) -> protocol.AutoLayout | None:
    if flow is None or not flow.modelled:
        return None
    return protocol.AutoLayout(
        direction="vertical" if flow.axis else "horizontal",
        gap=flow.gap,
        line_gap=flow.line_gap if flow.wraps else None,
        padding=protocol.Padding(**flow.padding._asdict()),
        alignment=protocol.Alignment(primary=flow.justify, counter=flow.align),
    )
