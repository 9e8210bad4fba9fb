"""Where auto layout puts children."""

from collections.abc import Sequence

from layoutsmith.core.frame import Box, Flow, Layer

SHARE = {"start": 0.0, "between": 0.0, "center": 0.5, "end": 1.0}


def flowing(container: Layer) -> list[Layer]:
    return [child for child in container.children if not child.floats]


def place(flow: Flow, box: Box, children: Sequence[Layer]) -> list[Box]:
    """The box of each child, in order, when the container has this box and flow."""
    main, cross = flow.axis, 1 - flow.axis
    room = [box.size[axis] - flow.padding[axis] - flow.padding[axis + 2] for axis in (0, 1)]
    gap = 0 if flow.justify == "between" else flow.gap
    lines: list[list[Layer]] = [[]]
    used = 0.0
    for child in children:
        if flow.wraps and lines[-1] and used + child.box.size[main] > room[main] + 0.01:
            lines.append([])
            used = 0
        lines[-1].append(child)
        used += child.box.size[main] + gap
    depths = [max(child.box.size[cross] for child in line) for line in lines] if flow.wraps else [room[cross]]
    spare = room[cross] - sum(depths) - flow.line_gap * (len(lines) - 1)
    level = box[cross] + flow.padding[cross] + spare * SHARE[flow.align]

    boxes = []
    for line, depth in zip(lines, depths):
        spare = room[main] - sum(child.box.size[main] for child in line) - gap * (len(line) - 1)
        growing = sum(child.fills[main] for child in line)
        growth, spare = (spare / growing, 0) if growing else (0, spare)
        step = spare / (len(line) - 1) if flow.justify == "between" and len(line) > 1 else gap
        along = box[main] + flow.padding[main] + spare * SHARE[flow.justify]
        for child in line:
            length = max(child.box.size[main] + growth * child.fills[main], 0)
            breadth = depth if child.fills[cross] else child.box.size[cross]
            across = level + (depth - breadth) * SHARE[flow.align]
            boxes.append(Box.at(across, along, breadth, length) if main else Box.at(along, across, length, breadth))
            along += length + step
        level += depth + flow.line_gap
    return boxes


def predictable(container: Layer) -> bool:
    """Whether `place` accounts for this container as it stands, so that its answers for other flows can be trusted."""
    flow, children = container.flow, flowing(container)
    if flow is None or not flow.modelled or not children:
        return False
    if flow.wraps and any(any(child.fills) for child in children):
        return False
    return all(same_place(box, child.box, 1) for box, child in zip(place(flow, container.box, children), children))


def same_place(first: Sequence[float], second: Sequence[float], slack: float = 0.01) -> bool:
    return all(abs(a - b) <= slack for a, b in zip(first, second))
