"""Ways to disturb a frame before asking for suggestions: scattering, pins, guides and grids."""

from copy import deepcopy
from random import Random

from layoutsmith.bridge.figma.nodes import FigmaNode, LayoutGrid, RulerGuide, Snapshot
from layoutsmith.bridge.figma.translate import to_frame
from layoutsmith.core.read.stages import read


def scattered(snapshot: Snapshot, random: Random, restack: bool = True) -> Snapshot:
    """Every outermost unit at a random place, overlaps and all.

    With `restack`, the units' order in the layer list is shuffled too, so that nothing of the design is left.
    """
    snapshot = deepcopy(snapshot)
    reading = read(to_frame(snapshot))
    nodes = {node.id: node for node in _walk(snapshot.frame)}
    stages = [stage for stage in reading.stages if stage.anchor is reading.frame.root]
    units = [unit for stage in stages for unit in stage.units if not unit.fixed]
    shuffled = random.sample(units, len(units))
    for unit in units if not reading.frame.root.flow else ():
        room = reading.clear
        shift = [random.uniform(room[a], max(room[a + 2] - unit.box.size[a], room[a])) - unit.box[a] for a in (0, 1)]
        for layer in unit.layers:
            _move(nodes[layer.id], round(shift[0]), round(shift[1]))
    if restack and not reading.frame.root.flow:
        children = snapshot.frame.children or []
        loose = [nodes[layer.id] for unit in shuffled for layer in unit.layers]
        loose = [node for node in loose if any(node is child for child in children)]
        upcoming, moving = iter(loose), {node.id for node in loose}
        snapshot.frame.children = [next(upcoming) if child.id in moving else child for child in children]
    return snapshot


def ruled(snapshot: Snapshot, random: Random, anywhere: bool) -> Snapshot:
    """Two to four guides: side margins and lines in the body as a designer might draw them, or lines anywhere."""
    snapshot = deepcopy(snapshot)
    width, height = to_frame(snapshot).root.box.size
    count = random.randint(2, 4)
    lines = [(axis, random.uniform(0.05, 0.95)) for axis in random.choices("XY", k=count)]
    if not anywhere:
        margin = random.uniform(0.04, 0.1)
        lines = [("X", margin), ("Y", random.uniform(0.12, 0.4)), ("X", 1 - margin), ("Y", random.uniform(0.6, 0.88))]
    snapshot.frame.guides = [
        RulerGuide(axis="X", offset=round(share * width))
        if axis == "X"
        else RulerGuide(axis="Y", offset=round(share * height))
        for axis, share in lines[:count]
    ]
    return snapshot


def pinned(snapshot: Snapshot, random: Random) -> Snapshot:
    """A pin on one of the layers that would otherwise move, at any depth. A frame with just one is left alone."""
    units = [unit for stage in read(to_frame(snapshot)).stages for unit in stage.units if not unit.fixed]
    pins = [random.choice(random.choice(units).layers).id] if len(units) > 1 else []
    return snapshot.model_copy(update={"pins": pins})


def gridded(snapshot: Snapshot, _: Random) -> Snapshot:
    """A common column grid, 4 on a phone and 12 on a desktop, where the frame has none."""
    snapshot = deepcopy(snapshot)
    width = to_frame(snapshot).root.box.width
    count, margin = (4, round(width * 0.045)) if width < 700 else (12, round(width * 0.055))
    grid = LayoutGrid(pattern="COLUMNS", alignment="STRETCH", count=count, offset=margin, gutter_size=min(margin, 24))
    snapshot.frame.layout_grids = snapshot.frame.layout_grids or [grid]
    return snapshot


def _walk(node: FigmaNode) -> list[FigmaNode]:
    return [node, *(inner for child in node.children or () for inner in _walk(child))]


def _move(node: FigmaNode, across: int, down: int) -> None:
    for inner in _walk(node):
        if box := inner.absolute_bounding_box:
            box.x, box.y = box.x + across, box.y + down
