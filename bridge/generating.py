"""A request for Generate as the core takes it, and its designs as protocol messages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from layoutsmith.bridge import protocol, replies
from layoutsmith.bridge.fields import ALIGNS, placement
from layoutsmith.bridge.layers import drawn, flattened, new_layers
from layoutsmith.core import limits, render
from layoutsmith.core.changes import Change, Placed, outcome
from layoutsmith.core.colour import WHITE
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Frame, Layer, Role
from layoutsmith.core.generate import editing
from layoutsmith.core.generate.counts import counts_of
from layoutsmith.core.generate.element import WORDED, Ask, Element, Look
from layoutsmith.core.generate.given import Given, given_of
from layoutsmith.core.generate.kit import Kit
from layoutsmith.core.generate.layers import name_of, nested, opened
from layoutsmith.core.generate.pipeline import Design
from layoutsmith.core.generate.site import Site
from layoutsmith.core.generate.tree import Part
from layoutsmith.core.generate.vocabulary import Use
from layoutsmith.core.layout import Align, Kind
from layoutsmith.core.read.kinds import kind_of
from layoutsmith.core.stacking import stacked


@dataclass(frozen=True)
class Order:
    given: Given
    placed: Placed  # the given layers
    site: Site
    kept: list[Part]  # of an earlier suggestion
    like: list[Element]

    def prompted_by_frame(self) -> "Order":
        return replace(self, site=replace(self.site, ask=replace(self.site.ask, prompt=self.given.words), implied=True))

    def whole(self, design: Design) -> Design:
        return design if design.raw else replace(design, roots=[*self.kept, *design.roots])

    def tile(self, design: Design, caption: str) -> render.Tile:
        return render.draw_frame(self.placed, self.given.frame.guides, caption, design.layers())

    def thumbnail(self, design: Design) -> protocol.Thumbnail:
        picture = replies.thumbnail(self.placed)
        for index, (layer, _) in enumerate(flattened(design.layers())):
            picture.pieces.append(protocol.Piece(id=f"new {index}", whole=False, **drawn(layer)))
        return picture

    def _layers(self, design: Design) -> list[protocol.NewLayer]:
        kit, canvas = self.site.kit, self.placed.box
        roots = [Part(children=self.kept), *design.roots[len(self.kept) :]]
        if len(roots) == 2 and not self.site.ask.given and roots[1].kind is None:  # It has the frame to itself.
            holder = opened(roots[1])
            inside = tuple(layer for child in holder.children for layer in nested(child, kit))
            return new_layers([stacked(Layer("", "Content", Role.FRAME, canvas, inside), holder.axis)], kit)
        layers = [layer for root in roots for layer in nested(root, kit)]
        return new_layers(layers, kit)

    def reply(self, designs: Sequence[Design], thumbnails: bool) -> protocol.Reply:
        root, (width, height) = self.placed.layer, self.placed.box.size
        frame = protocol.FrameInfo(id=root.id, name=root.name, width=width, height=height)
        return protocol.Reply(
            mode="generate", frame=frame, suggestions=[self._told(one, thumbnails) for one in designs]
        )

    def _told(self, design: Design, thumbnails: bool) -> protocol.Suggestion:
        canvas, elements = self.placed.box, design.elements
        kinds = {one.layer.id: kind_of([one.layer], one.box, canvas, 1) for one in self.placed.children or ()}
        nodes = [replies.node(one, kinds[one.layer.id].name.lower(), None) for one in self.placed.children or ()]
        _add_nodes(nodes, design.roots, None)
        lines = editing.main_guides(elements, canvas)
        return protocol.Suggestion(
            width=canvas.width,
            height=canvas.height,
            unmet=list(design.unmet),
            nodes=nodes,
            edits=[] if design.raw else replies.edits(self.placed),
            layers=[] if design.raw else self._layers(design),
            copy_without=list(self.given.left_out) or None,
            counts=Counter(element.kind.name.lower() for element in elements),
            guides=[protocol.Guide(axis=axis, offset=at) for axis, line in zip(("x", "y"), lines) for at in line],  # type: ignore[arg-type]
            thumbnail=self.thumbnail(design) if thumbnails else None,
        )


def order_of(frame: Frame, pins: Sequence[str], options: protocol.Options, kit: Kit) -> Order:
    given, size = given_of(frame, set(pins)), options.size or frame.root.box.size
    resized = size != frame.root.box.size
    if resized and frame.root.children:
        raise Refusal("unsupported", "Generate fills a frame at the size it has. Resize the frame first, with Arrange.")
    canvas, counts = Box(0, 0, *size), counts_of(options.counts.items())
    region = _box(options.region) if options.region else None
    if region and not region.hits(canvas):
        raise Refusal("bad_request", "The region lies outside the frame.")

    earlier, chosen = _parts_of(options, canvas)
    everything = [element for part in earlier for element in part.elements()]
    kept = editing.keeping(earlier, chosen) if chosen else editing.outside(earlier, region) if region else []
    for part in kept:  # Nodes do not say which styles and components they had.
        for one in part.walk():
            lettered = kit.lettered(one.look) if one.kind in WORDED else one.look
            one.look = lettered if lettered.font == one.look.font else one.look
        kit.dress(part, frame.root.fill or WHITE)
    staying = [element for part in kept for element in part.elements()]
    for kind, count in Counter(element.kind for element in staying).items():
        if counts.get(kind, count) < count:
            raise Refusal(
                "bad_request", f"{count} of kind {kind.name.lower()} are kept, but the count is {counts[kind]}."
            )
        if kind in counts:
            counts[kind] -= count

    ask = Ask(*size, " ".join((options.prompt or "").split()), counts, [*given.elements, *staying], frame.guides)
    hints = bool(ask.prompt) and "prompt" in options.loose
    site = Site(ask, frame.root.fill or WHITE, frame.columns, region, given.swatches, hints, kit=kit)
    if "counts" in options.loose:
        site = replace(site, ask=replace(ask, counts={}), wished=counts)
    if (total := sum(counts.values())) > (most := limits.NEW_ELEMENTS * max(len(site.windows), 1)):
        raise Refusal("too_large", f"The counts add up to {total}; the limit for this frame is {most}. Ask for fewer.")
    placed = outcome(given.frame, {frame.root.id: Change(size=size)} if resized else {})
    return Order(given, placed, site, kept, [] if chosen or region else everything)


def _box(place: protocol.Placement) -> Box:
    return Box.at(place.x, place.y, place.width, place.height)


def _parts_of(options: protocol.Options, canvas: Box) -> tuple[list[Part], set[Part]]:
    """The new elements of `start_from`, nested, and those that `keep` names."""
    nodes, parts = options.start_from or [], dict[int, Part]()
    if (astray := next((index for index in options.keep if not 0 <= index < len(nodes)), None)) is not None:
        raise Refusal(
            "bad_request", f"keep names node {astray}, but the suggestion to start from has {len(nodes)} nodes."
        )
    roots, depths = list[Part](), dict[int | None, int]()
    for index, node in enumerate(nodes):
        if node.id is not None:
            continue
        (kind,), style, box = counts_of([(node.kind, 1)]), node.style, _box(node)
        depths[index] = depths.get(node.parent, 0) + 1
        if not canvas.contains(box) or min(box.size) < 0 or depths[index] > limits.DEPTH:
            raise Refusal("bad_request", f"“{node.name[:40]}” of the suggestion to start from does not fit this frame.")
        align = Align[(style.align or "left").upper()]
        font = style.font_size or 16 * (kind in WORDED)
        look = Look(style.color, style.fill, style.stroke, font, style.font_weight or 400, align, style.radius or 0)
        use = Use.__members__.get((node.role or "").upper(), Use.PLAIN)
        parts[index] = Part(kind, use, box=box, look=look, text=node.text or "")
        (parts[node.parent].children if node.parent in parts and node.parent != index else roots).append(parts[index])
    if options.start_from is not None and not roots:
        raise Refusal("bad_request", "The suggestion to start from has no new elements. Take one from Generate.")
    return roots, {parts.get(index) or Part() for index in options.keep}


def _add_nodes(nodes: list[protocol.Node], parts: Sequence[Part], parent: int | None) -> None:
    for part in parts:
        if part.kind is not None:
            look, worded = part.look, part.kind in WORDED
            style = protocol.Style(color=look.color, fill=look.fill, stroke=look.stroke, radius=look.radius or None)
            if worded:
                align = Align.CENTER if part.kind == Kind.BUTTON else look.align
                style.font_size, style.font_weight, style.align = look.font, look.weight, ALIGNS[align]
            role = part.use.name.lower() if part.use else None
            about: dict[str, Any] = {
                "name": name_of(part),
                "style": style,
                "text": part.text or None,
                "role": role,
                "parent": parent,
            }
            nodes.append(protocol.Node(id=None, kind=part.kind.name.lower(), **placement(part.box), **about))
        _add_nodes(nodes, part.children, parent if part.kind is None else len(nodes) - 1)
