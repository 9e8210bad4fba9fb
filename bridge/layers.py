"""New layers as protocol messages."""

from collections.abc import Iterator, Sequence
from typing import Any

from layoutsmith.bridge import protocol
from layoutsmith.bridge.fields import auto_layout, placement, style
from layoutsmith.core.changes import Placed
from layoutsmith.core.frame import Layer
from layoutsmith.core.generate.kit import Job, Kit


def flattened(layers: Sequence[Layer], parent: int | None = None, start: int = 0) -> Iterator[tuple[Layer, int | None]]:
    """Parents first, each with its parent's index. What is in an instance comes with that."""
    for layer in layers:
        yield layer, parent
        inside = [] if layer.sealed else list(flattened(layer.children, start, start + 1))
        yield from inside
        start += 1 + len(inside)


def drawn(layer: Layer) -> dict[str, Any]:
    """What a new layer and its piece of a thumbnail have in common."""
    look, text = style(Placed(layer, layer.box)), layer.text
    look.stroke = layer.stroke
    words = {"text": text.characters, "line_height": text.line_height} if text else {}
    return {"style": look, "outline": layer.outline, **words, **placement(layer.box)}


def new_layers(layers: Sequence[Layer], kit: Kit | None = None) -> list[protocol.NewLayer]:
    def shared(colour: str | None, job: Job) -> str | None:
        swatch = kit.swatch(colour, job) if kit and colour else None
        return swatch.id if swatch and swatch.colour == colour else None

    told = []
    for layer, parent in flattened(layers):
        about = {"id": layer.id, "style": protocol.Style(), **placement(layer.box)} if layer.id else drawn(layer)
        told.append(one := protocol.NewLayer(name=layer.name, parent=parent, **about))
        one.auto_layout = auto_layout(layer.flow)
        if any(layer.hugs + layer.fills):
            across, down = (_sizing(layer, axis) for axis in (0, 1))
            one.sizing = across, down
        if layer.sealed:
            one.component, one.labels = layer.source, [text.text.characters for text in layer.texts if text.text]
        elif not layer.id:
            one.text_style, one.stroke_from = (
                layer.source or None,
                shared(layer.stroke, "text" if layer.outline else "stroke"),
            )
            one.fill_from = shared(layer.fill, "text" if layer.text else "fill")
    return told


def _sizing(layer: Layer, axis: int) -> protocol.Sizing:
    return "fill" if layer.fills[axis] else "hug" if layer.hugs[axis] else "fixed"
