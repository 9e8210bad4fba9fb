"""A screen as a tree: its structure, with the sizes, gaps and alignments that would lay it out again."""

from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median

from layoutsmith.core.colour import chroma, luminance
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import HOLDERS, TOGGLES, Element, Look, line_height
from layoutsmith.core.generate.flex import natural
from layoutsmith.core.generate.tree import COLUMN, FILL, HUG, PUSH, ROW, Part, Place
from layoutsmith.core.generate.vocabulary import Ink, Tone, Use
from layoutsmith.core.layout import Align, Kind
from layoutsmith.training.screens.shapes import Shape, group, structure

MOST_TIMES = 12


def covers(elements: list[Element], window: Box) -> list[Element]:
    return [one for one in elements if one.kind in HOLDERS and one.box.area >= 0.9 * window.area]


def parse(elements: list[Element], window: Box, fill: str | None = None) -> Part:
    """The root is a group. A panel that covers the whole window gives it its colour."""
    behind = covers(elements, window)
    fill = next((one.look.fill for one in reversed(behind) if one.look.fill), fill)
    root = Part(axis=COLUMN, size=(FILL, FILL), look=Look(fill=fill), tone=tone_of(Look(fill=fill)))
    shape = structure([one for one in elements if one not in behind], window)
    if shape.members:
        _furnish(root, shape, tall=True)
    for part in root.walk():
        _tidy(part)
    return root


def _tidy(part: Part) -> None:
    """Undo what the source's markup, and not its design, has put there."""
    repeating = part.axis == ROW and len(part.children) == 1 and part.children[0].times > 1
    for child in part.children:
        if is_sidebar(child) and part.axis == ROW:
            child.resize(COLUMN, FILL)
        elif child.kind == Kind.CARD and child.size[1] > 0 and not is_sidebar(child):
            child.resize(COLUMN, FILL if repeating else HUG)
    if repeating and part.kind is None and part.size[1] == FILL and not any(part.padding):
        part.resize(COLUMN, HUG)
    for label, field in pairwise(part.children):
        if label.kind == Kind.TEXT and field.kind == Kind.INPUT and Use.EMAIL <= label.use <= Use.COMPANY:
            field.use = label.use
    for index, child in reversed(list(enumerate(part.children))):
        if part.axis != COLUMN or child.kind != Kind.TEXT or child.times == 1:
            continue
        if child.look.font >= 28:  # The lines of one heading
            child.size, child.times = (child.size[0], child.size[1] * min(child.times, 3)), 1
            child.look = replace(child.look, align=Align(Align.LEFT + child.place))
        elif child.times == 2 and child.look.color is None and child.size[1] < 2 * child.look.font:
            child.times, child.look = 1, replace(child.look, font=16)  # A row's title and its second line
            second = replace(child, look=replace(child.look, font=14), gap=4, size=(child.size[0], line_height(14)))
            child.resize(COLUMN, line_height(16))
            part.children.insert(index + 1, second)


def is_sidebar(part: Part) -> bool:
    tall = part.size[1] == FILL or natural(part, COLUMN) > 600
    return part.kind in HOLDERS and 180 <= part.size[0] <= 340 and tall and part.times == 1


def tone_of(look: Look) -> Tone:
    if look.fill is None:
        return Tone.OUTLINE if look.stroke else Tone.CLEAR
    light = luminance(look.fill)
    if chroma(look.fill) > 0.25 and light < 0.75:
        return Tone.ACCENT
    if light > 0.98:
        return Tone.OUTLINE if look.stroke else Tone.LIGHT
    return Tone.TINT if light > 0.35 else Tone.DARK


def ink_of(look: Look) -> Ink:
    if look.color is None:
        return Ink.STRONG
    return Ink.ACCENT if chroma(look.color) > 0.3 else Ink.MUTED if 0.07 < luminance(look.color) < 0.7 else Ink.STRONG


def _furnish(part: Part, shape: Shape, tall: bool) -> None:
    """Fill a part that has a box of its own. `tall` says that its height comes from the frame."""
    cell, content = shape.box, Box.around(one.box for one in shape.members)
    axis, cross = shape.axis, 1 - shape.axis
    if len(shape.members) > 1 and any(_bleeds(one, cell, cross) for one in shape.members):
        shape = Shape(cell, None, axis, _in_cells(shape))
        content = Box.around(one.box for one in shape.members)
    before = [content[side] - cell[side] for side in (0, 1)]
    after = [cell[side + 2] - content[side + 2] for side in (0, 1)]
    across, down = (max(min(before[side], after[side]), 0) for side in (0, 1))
    if across > max(56, 0.14 * cell.width):
        across = 24
    if down > 120:
        down = 48
    elif before[1] <= 120 and tall and after[1] < before[1]:
        down = before[1] if after[1] > 8 else down
    part.padding = (across, down)
    inner = Box(cell.left + across, cell.top + down, cell.right - across, cell.bottom - down)
    flush = [_place(one.box, inner, ROW) for one in shape.members]
    astray = any(abs(_miss(one.box, inner, ROW, place)) > 24 for one, place in zip(shape.members, flush))
    if len(shape.members) > 1 and (
        (axis == COLUMN and astray and content.width < 0.9 * inner.width)
        or (axis == ROW and content.height < inner.height - 48)
    ):
        shape = Shape(cell, None, COLUMN, [group(shape.members, axis)])
    part.justify = _place(content, inner, shape.axis)
    if inner.height - content.height > 24:
        part.resize(COLUMN, FILL if tall else cell.height)
    _seat(part, shape, inner, tall)


def _bleeds(shape: Shape, cell: Box, axis: int) -> bool:
    solid = shape.element is not None and (shape.element.kind in HOLDERS or shape.element.kind == Kind.IMAGE)
    return solid and shape.box.size[axis] >= cell.size[axis] - 3 and cell.size[axis] > 100


def _in_cells(shape: Shape) -> list[Shape]:
    """Whatever lies between the members that bleed gets a cell of its own, with its own margins."""
    axis, cell = shape.axis, shape.box
    runs = [(bleeds, list(run)) for bleeds, run in groupby(shape.members, lambda one: _bleeds(one, cell, 1 - axis))]
    members = []
    for index, (bleeds, run) in enumerate(runs):
        if bleeds:
            members += run
            continue
        edges = list(cell)
        edges[axis] = runs[index - 1][1][-1].box[axis + 2] if index else cell[axis]
        edges[axis + 2] = runs[index + 1][1][0].box[axis] if index + 1 < len(runs) else cell[axis + 2]
        alone = run[0] if len(run) == 1 and run[0].element is None else Shape(cell, None, axis, run)
        members.append(_Cell(Box(*edges), None, alone.axis, alone.members))
    return members


class _Cell(Shape):
    """A group whose box is larger than its content."""


def _seat(part: Part, shape: Shape, inner: Box, tall: bool) -> None:
    """Make the part's children, measured against its inner box."""
    axis = part.axis = shape.axis
    runs = shape.runs
    spans = [Box.around(one.box for one in run) for run in runs]
    gaps = [0.0, *(max(b.gap(a, axis), 0) for a, b in pairwise(spans))]
    level = min(Place, key=lambda place: sum(abs(_miss(box, inner, COLUMN, place)) for box in spans))
    roomiest = max(range(len(runs)), key=lambda i: spans[i].height)
    for index, (run, gap) in enumerate(zip(runs, gaps)):
        model = sorted(run, key=lambda one: one.count)[len(run) // 2]
        full_height = model.box.height >= inner.height - 3
        stretches = tall and len(run) == 1 and (full_height or (axis == COLUMN and index == roomiest))
        child = _part(model, inner, axis, stretches)
        child.times, child.gap = min(len(run), MOST_TIMES), gap
        if len(run) > 1:
            child.pitch = max(median(b.box.gap(a.box, axis) for a, b in pairwise(run)), 0)
        if axis == COLUMN:
            child.place = Place.START if child.size[0] == FILL else _place(model.box, inner, ROW)
        else:
            child.place = level
            panel = child.children and (child.kind is not None or isinstance(model, _Cell))
            if full_height and (panel or (child.kind == Kind.IMAGE and tall)) and len(shape.members) > 1:
                child.resize(COLUMN, FILL)
        part.children.append(child)
    reach = spans[-1][axis + 2] - spans[0][axis]
    if axis == ROW and reach >= inner.width * (0.78 if len(runs) == 1 and runs[0][0].members else 0.96):
        part.justify = Place.START
        _justify(part.children, spans, runs)
    elif axis == COLUMN and tall and reach >= inner.height - 24 and max(gaps) > 110:
        part.children[gaps.index(max(gaps))].gap = PUSH
        part.resize(COLUMN, FILL)
    if any(child.size[1] == FILL for child in part.children) and tall:
        part.resize(COLUMN, FILL)


def _justify(children: list[Part], spans: list[Box], runs: list[list[Shape]]) -> None:
    """Say what takes up the slack in a row that spans its parent: its widest gap, or its widest members."""
    first = children[0]
    widest = max(max(child.gap, child.pitch) for child in children)
    soft = [i for i, child in enumerate(children) if child.kind != Kind.ICON and child.kind not in TOGGLES]
    if len(children) == 1 and soft and first.kind != Kind.TEXT:
        first.resize(ROW, FILL)
        first.pitch = min(first.pitch, 48 if spans[0].width > 600 else 16)
    elif widest > 40 or not soft:
        for child in children:
            child.gap, child.pitch = (PUSH if gap > 0.7 * widest else gap for gap in (child.gap, child.pitch))
    else:
        most = max(runs[i][0].box.width for i in soft)
        for i in soft:
            if runs[i][0].box.width > 0.88 * most:
                children[i].resize(ROW, FILL)


def _part(shape: Shape, inner: Box, axis: int, tall: bool) -> Part:
    box, element = shape.box, shape.element
    fills = axis == COLUMN and box.width >= 0.96 * inner.width - 2
    part = Part(size=(FILL if fills else box.width, HUG))
    if element:
        part.kind, part.use, part.look, part.text = element.kind, element.use, element.look, element.text
        part.tone, part.ink = tone_of(element.look), ink_of(element.look)
    if not shape.members:
        return _leaf(part, box)
    if element or isinstance(shape, _Cell):
        _furnish(part, shape, tall)
        return part
    if axis == COLUMN and shape.axis == ROW and box.width > 0.78 * inner.width and len(shape.runs) == 1:
        fills = fills or bool(shape.runs[0][0].members)
    if fills:
        box = box._replace(left=inner.left, right=inner.right)
        part.resize(ROW, FILL)
    huddles = shape.axis == ROW and not fills and _huddles(shape)
    _seat(
        part,
        shape,
        box._replace(right=box.right + box.width) if huddles else box,
        tall and box.height > 400 and not shape.axis,
    )
    if huddles:
        part.justify = Place.START
    if not fills and (huddles or (part.axis == COLUMN and all(child.size[0] != FILL for child in part.children))):
        part.resize(ROW, HUG)
    return part


def _huddles(row: Shape) -> bool:
    """Whether a row is only as wide as the small things in it."""
    gaps = [after.box.gap(before.box, ROW) for before, after in pairwise(row.members)]
    return max(gaps) <= 56 and all(one.box.width < 260 and one.box.height < 100 for one in row.members)


def _leaf(part: Part, box: Box) -> Part:
    height = box.height
    if part.kind == Kind.TEXT:
        lines = max(round(height / (1.45 * part.look.font) + 0.1), 1)
        height = min(lines, 8) * line_height(part.look.font)
        if lines == 1:
            part.resize(ROW, box.width)
            part.look = replace(part.look, align=Align.LEFT)
    elif part.kind == Kind.ICON or part.kind in TOGGLES:
        height = min(box.size)
        part.resize(ROW, height)
    part.resize(COLUMN, 1 if part.kind == Kind.DIVIDER else max(height, 1))
    return part


def _miss(box: Box, inner: Box, axis: int, place: Place) -> float:
    return box[axis] - inner[axis] - (inner.size[axis] - box.size[axis]) * place / 2


def _place(box: Box, inner: Box, axis: int) -> Place:
    return min(Place, key=lambda place: abs(_miss(box, inner, axis, place)) + (0, 2, 6)[place])
