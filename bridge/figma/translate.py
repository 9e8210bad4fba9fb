"""A Figma snapshot as a Frame. This is the one place where page coordinates become frame coordinates."""

from collections.abc import Sequence

from layoutsmith.bridge.figma.nodes import Color, Constraints, FigmaNode, LayoutGrid, Named, Paint, Rectangle, Snapshot
from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Constraint, Flow, Frame, Layer, Role, Side, Text
from layoutsmith.core.layout import Align

ROLES = {
    **dict.fromkeys(["FRAME", "COMPONENT", "COMPONENT_SET", "INSTANCE", "SECTION", "SLOT"], Role.FRAME),
    **{role.name: role for role in Role},
}
"""Any other type, known or not, is a vector: it moves whole and is never distorted."""
SIDES: dict[Named, Side] = {"CENTER": "center", "MAX": "end"}
CONSTRAINTS: dict[Named, Constraint] = {"CENTER": "center", "SCALE": "scale"}
CONSTRAINTS |= dict.fromkeys(["RIGHT", "BOTTOM", "MAX"], "end")
CONSTRAINTS |= dict.fromkeys(["LEFT_RIGHT", "TOP_BOTTOM", "STRETCH"], "stretch")
AXES: dict[Named, int] = {"HORIZONTAL": 0, "VERTICAL": 1, 1: 0, 2: 1}
MOST_COLUMNS = 256
BINDINGS = {"itemSpacing": "gap", "counterAxisSpacing": "line_gap", "size": "size", "width": "size", "height": "size"}
BINDINGS |= {f"padding{side.title()}": side for side in Box._fields}
COLOURS = ("fills", "strokes", "textRangeFills", "visible", "characters", "componentProperties")
"""Bindings that no move or resize can touch."""


def to_frame(snapshot: Snapshot) -> Frame:
    node, origin = snapshot.frame, snapshot.frame.absolute_bounding_box
    if origin is None or min(origin.width, origin.height) < 1:
        raise Refusal("bad_size", f"“{node.name}” has no width or height. Give it a size first.")
    if max(origin.width, origin.height) > limits.SIDE_PIXELS:
        raise Refusal("too_large", f"“{node.name}” is over {limits.SIDE_PIXELS:,} px long. Select a part of it.")
    if _turned(node):
        raise Refusal("rotated_frame", f"“{node.name}” is rotated or flipped. Set it upright to arrange its layers.")
    seen: set[str] = set()
    hidden: set[str] = set()

    def convert(node: FigmaNode, parent: Flow | None, shown: bool) -> Layer | None:
        if node.id in seen:
            raise Refusal("bad_request", f"Two layers have the id {node.id}.")
        seen.add(node.id)
        bounds, flow = node.absolute_bounding_box, _flow(node)
        shown = shown and (node.visible or node is snapshot.frame) and bounds is not None
        role = ROLES.get(node.type, Role.VECTOR)
        children = [convert(child, flow, shown and role != Role.VECTOR) for child in node.children or ()]
        if not shown or bounds is None:
            hidden.add(node.id)
            return None
        box = Box.at(bounds.x - origin.x, bounds.y - origin.y, bounds.width, bounds.height)
        return _layer(node, role, box, tuple(filter(None, children)), flow, parent)

    root = convert(node, None, True)
    assert root is not None
    columns = {track for grid in node.layout_grids or () for track in columns_of(grid, origin.width)}
    wishes = {layer: number for number, unit in enumerate(snapshot.units or ()) for layer in unit}
    return Frame(root, _guides(snapshot, origin), tuple(sorted(columns)), frozenset(hidden), wishes)


def columns_of(grid: LayoutGrid, length: float) -> list[tuple[float, float]]:
    """A hidden grid counts too: designers hide it to see the design, not to be rid of it."""
    if grid.pattern != "COLUMNS":
        return []
    gutter, size, offset = grid.gutter_size, grid.section_size, grid.offset
    margins = {"STRETCH": 2 * offset, "CENTER": 0}.get(str(grid.alignment), offset)
    fitting = (length - margins + gutter) // max(size + gutter, 1)
    count = int(min(grid.count if grid.count and grid.count >= 1 else fitting, MOST_COLUMNS))
    if grid.alignment == "STRETCH" and count > 0:
        size = (length - margins - (count - 1) * gutter) / count
    span = count * size + (count - 1) * gutter
    first = {"MAX": length - offset - span, "CENTER": (length - span) / 2}.get(str(grid.alignment), offset)
    starts = (first + index * (size + gutter) for index in range(count))
    return [(start, start + size) for start in starts if size > 0 and start >= -0.5 and start + size <= length + 0.5]


def _guides(snapshot: Snapshot, origin: Rectangle) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The frame's own guides, and those of the page that cross it."""

    def along(axis: str, start: float, length: float) -> tuple[float, ...]:
        own = [guide.offset for guide in snapshot.frame.guides or () if guide.axis == axis]
        page = [guide.offset - start for guide in snapshot.page_guides or () if guide.axis == axis]
        return tuple(sorted({offset for offset in own + page if 0 < offset < length}))

    return along("X", origin.x, origin.width), along("Y", origin.y, origin.height)


def _layer(
    node: FigmaNode, role: Role, box: Box, children: tuple[Layer, ...], flow: Flow | None, parent: Flow | None
) -> Layer:
    fills, constraints = node.fills, node.constraints or Constraints()
    if fills is None and node.background_color:
        fills = [Paint(color=node.background_color)]
    fills = [paint for paint in fills or () if paint.visible]
    fill, alpha = colour_of(fills)
    sizing = (node.layout_sizing_horizontal, node.layout_sizing_vertical)
    hugs, grows = [mode == "HUG" for mode in sizing], [mode == "FILL" for mode in sizing]
    if flow and not any(sizing):  # Older files give sizing only by the flow's own axes; AUTO is the default.
        hugs[flow.axis] = node.primary_axis_sizing_mode in (None, "AUTO", 1)
        hugs[1 - flow.axis] = node.counter_axis_sizing_mode in (None, "AUTO", 1)
    if parent and not any(sizing):
        grows[parent.axis], grows[1 - parent.axis] = node.layout_grow > 0, node.layout_align in ("STRETCH", 1)
    return Layer(
        id=node.id,
        name=node.name,
        role=role,
        box=box,
        children=children,
        locked=node.locked,
        sealed=node.type == "INSTANCE" or node.id.startswith("I"),  # Figma's id for a layer in an instance
        rotated=_turned(node),
        mask=node.is_mask,
        clips=node.clips_content,
        picture=any(paint.type in ("IMAGE", "VIDEO") for paint in fills),
        fill=fill,
        stroke=colour_of([paint for paint in node.strokes or () if paint.visible])[0],
        opacity=node.opacity * (1 if children else alpha),
        radius=node.corner_radius or 0,
        text=_text(node) if role == Role.TEXT else None,
        flow=flow,
        floats=node.layout_positioning == "ABSOLUTE",
        hugs=(hugs[0], hugs[1]),
        fills=(grows[0], grows[1]),
        bounded=bool(node.min_width or node.max_width),
        bound=frozenset(BINDINGS.get(name, "other") for name in node.bound_variables or () if name not in COLOURS),
        constraints=(
            CONSTRAINTS.get(constraints.horizontal, "start"),
            CONSTRAINTS.get(constraints.vertical, "start"),
        ),
    )


def _turned(node: FigmaNode) -> bool:
    matrix = node.relative_transform
    return abs(node.rotation) > 1e-3 or (matrix is not None and min(matrix[0][0], matrix[1][1]) < 1 - 1e-6)


def colour_of(paints: Sequence[Paint]) -> tuple[str | None, float]:
    """The top paint as one colour, and its opacity."""
    for paint in reversed(paints):
        colours: list[Color] = [paint.color] if paint.color else [stop.color for stop in paint.gradient_stops or ()]
        *channels, alpha = (sum(getattr(c, name) for c in colours) / max(len(colours), 1) for name in "rgba")
        if alpha * paint.opacity > 0.02:
            return "#" + bytes(round(255 * min(max(v, 0), 1)) for v in channels).hex(), alpha * paint.opacity
    return None, 1


def _text(node: FigmaNode) -> Text:
    if (style := node.style) is None:
        return Text(node.characters, 16, editable=False)
    align = Align.__members__.get(str(style.text_align_horizontal), Align.LEFT)
    hugs = style.text_auto_resize == "WIDTH_AND_HEIGHT"
    editable = not node.has_missing_font and style.text_align_horizontal != "JUSTIFIED"
    return Text(
        node.characters, max(style.font_size, 1), style.font_weight, align, style.line_height_px, hugs, editable
    )


def _flow(node: FigmaNode) -> Flow | None:
    if node.layout_mode in (None, "NONE", 0):
        return None
    justify, align = node.primary_axis_align_items, node.counter_axis_align_items
    spread_lines = node.counter_axis_align_content == "SPACE_BETWEEN"
    return Flow(
        axis=AXES.get(node.layout_mode, 0),
        gap=node.item_spacing,
        padding=Box(node.padding_left, node.padding_top, node.padding_right, node.padding_bottom),
        justify="between" if justify == "SPACE_BETWEEN" else SIDES.get(justify, "start"),
        align=SIDES.get(align, "start"),
        wraps=node.layout_wrap == "WRAP",
        line_gap=node.item_spacing if node.counter_axis_spacing is None else node.counter_axis_spacing,
        modelled=node.layout_mode in AXES and align != "BASELINE" and not spread_lines,
    )
