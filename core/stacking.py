"""Auto layout that puts layers just where they lie: nested rows and columns, grouped by nearness."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from layoutsmith.core.frame import Box, Flow, Layer, Role, Side
from layoutsmith.core.order import gaps_along

SLACK = 0.26
"""Pixels by which one level may misplace a layer. Centring in whole pixels may add a half."""
FAR_APART, MOST_DEPTH = (32, 64), 12


def group(layers: Sequence[Layer], axis: int | None = None, depth: int = 0) -> Layer:
    """A new frame around these layers, or the one layer itself."""
    if len(layers) == 1:
        return layers[0]
    return stacked(Layer("", "", Role.FRAME, Box.around(one.box for one in layers), tuple(layers)), axis, depth)


def stacked(frame: Layer, axis: int | None = None, depth: int = 0) -> Layer:
    """This new frame with auto layout, along `axis` if that can be. Layers that overlap get none."""
    children = frame.children
    widest = {a: max(_ordered(children, a)[1], default=0) for a in (1, 0)}
    able = [a for a in widest if widest[a] >= -SLACK]
    if not (children and able) or depth > MOST_DEPTH or not all(frame.box.contains(c.box, SLACK) for c in children):
        return _named(frame, children)
    axis = axis if axis is not None and axis in able else max(able, key=widest.__getitem__)
    runs = [group(run, None if _crossed(run, axis) else axis, depth + 1) for run in _runs(children, axis)]
    flow, inner = _flow(frame.box, runs, axis)
    sides = [_sides(one.box, inner, 1 - axis) for one in runs]
    align = max(Counter(side for own in sides for side in own).items(), key=lambda one: one[1], default=("start",))[0]
    runs = [one if align in own else _in_a_cell(one, inner, 1 - axis, depth) for one, own in zip(runs, sides)]
    return _named(_sized(replace(frame, children=tuple(runs), flow=replace(flow, align=align)), inner), children)


def _ordered(layers: Sequence[Layer], axis: int) -> tuple[list[Layer], list[float]]:
    order, gaps = gaps_along([one.box for one in layers], list(range(len(layers))), axis) if layers else ([], [])
    return [layers[index] for index in order], gaps


def _crossed(layers: Sequence[Layer], axis: int) -> bool:
    return max(_ordered(layers, axis)[1], default=0) < -SLACK


def _runs(layers: Sequence[Layer], axis: int) -> list[list[Layer]]:
    """Cut at the widest gap, and at each that is as wide. Within a run, layers keep their order in the stack."""
    ordered, gaps = _ordered(layers, axis)
    cuts = [index for index, gap in enumerate(gaps) if gap > max(max(gaps) - 1, -SLACK)]
    mean = sum(gaps[index] for index in cuts) / max(len(cuts), 1)
    if any(abs(drift) > SLACK for drift in accumulate(gaps[index] - mean for index in cuts)):
        cuts = [index for index in cuts if gaps[index] > max(gaps) - 0.02]
    ends = [0, *(index + 1 for index in cuts), len(ordered)]
    return [sorted(ordered[start:end], key=layers.index) for start, end in pairwise(ends)]


def _flow(box: Box, runs: Sequence[Layer], axis: int) -> tuple[Flow, Box]:
    """The settings along the axis and the padding, with the box that lies inside that."""
    content = Box.around(one.box for one in runs)
    before, after = ([max(way * (content[a + at] - box[a + at]), 0) for a in (0, 1)] for way, at in ((1, 0), (-1, 2)))
    gap = (content.size[axis] - sum(one.box.size[axis] for one in runs)) / max(len(runs) - 1, 1)
    flow, padding = Flow(axis, round(max(gap, 0), 3)), [*before, *after]
    for a in (0, 1):
        if after[a] > before[a] + 16:
            padding[a + 2] = before[a]
        elif a == 0 and before[a] > 2 * after[a] + 32:
            padding[a], flow = after[a], flow if axis else replace(flow, justify="end")
    inner = Box(box.left + padding[0], box.top + padding[1], box.right - padding[2], box.bottom - padding[3])
    if gap > FAR_APART[axis] and abs(inner.size[axis] - content.size[axis]) < 0.02 and (len(runs) == 2 or not axis):
        flow = replace(flow, justify="between")
    return replace(flow, padding=Box(*(round(side, 3) + 0.0 for side in padding))), inner


def _sides(box: Box, inner: Box, axis: int) -> list[Side]:
    """The alignments that would put it where it is."""
    before, after = box[axis] - inner[axis], inner[axis + 2] - box[axis + 2]
    misses: dict[Side, float] = {"start": before, "center": abs(before - after) / 2 - SLACK, "end": after}
    return [side for side, miss in misses.items() if miss <= SLACK]


def _in_a_cell(layer: Layer, inner: Box, axis: int, depth: int) -> Layer:
    """In a frame that spans its parent, where it can be aligned otherwise than its siblings."""
    edges, sides = list(layer.box), _sides(layer.box, inner, axis)
    edges[axis], edges[axis + 2] = inner[axis], inner[axis + 2]
    box = Box(*edges)
    if layer.flow and not layer.id and not layer.painted and layer.flow.axis == axis and not any(layer.flow.padding):
        cell, flow = replace(layer, box=box), replace(layer.flow, justify="start")
        if any(child.fills[axis] for child in layer.children):
            cell = replace(cell, children=tuple(replace(child, fills=(False, False)) for child in cell.children))
    else:
        cell, flow = Layer("", layer.name, Role.FRAME, box, (layer,)), Flow(axis)
    padding = [0.0] * 4
    padding[axis] = 0 if sides else round(layer.box[axis] - inner[axis], 3)
    flow = replace(flow, justify=sides[0] if sides else "start", padding=Box(*padding))
    return replace(cell, flow=flow, hugs=(False, axis == 0))


def _sized(frame: Layer, inner: Box) -> Layer:
    """Heights follow the content, and new layers that span a column or share a row follow its width."""
    assert frame.flow
    children, flow, content = frame.children, frame.flow, Box.around(one.box for one in frame.children)
    snug = [
        abs(content.size[a] - inner.size[a]) < 0.02 and (a != flow.axis or flow.justify != "between") for a in (0, 1)
    ]
    elastic = [not one.id and bool(one.flow or one.text or one.box.width > 2 * one.box.height) for one in children]
    if flow.axis or len(children) == 1:
        fills = [able and abs(one.box.width - inner.width) < 0.02 for one, able in zip(children, elastic)]
    else:
        fills = [snug[0] and all(elastic) and len({round(one.box.width, 2) for one in children}) == 1] * len(children)
    children = tuple(
        replace(one, fills=(True, False), hugs=(False, one.hugs[1])) if fill else one
        for one, fill in zip(children, fills)
    )
    hugs = snug[0] and not (flow.axis or any(fills) or frame.painted), snug[1]
    return replace(frame, children=children, hugs=hugs)


def _named(frame: Layer, members: Sequence[Layer]) -> Layer:
    """By what it holds. Layers are named `Kind / detail`, except that a text is named by its words."""
    if frame.name:
        return frame
    kinds = Counter("Text" if one.text else one.name.split(" / ")[0] for one in members)
    texts = [one.text for one in frame.texts if one.text]
    words = " ".join(max(texts, key=lambda one: one.size).characters.split())[:32] if texts else ""
    fields, across = kinds["Input"] + kinds["Field"] + kinds["Fields"], frame.flow is not None and frame.flow.axis == 0
    if kinds == Counter(Text=1, Input=1):
        return replace(frame, name=f"Field / {words}")
    if fields:
        return replace(frame, name="Fields" if fields == len(members) else "Form")
    if set(kinds) == {"Button"}:
        return replace(frame, name="Actions")
    if len(kinds) == 1 and len(members) > 2 and len({round(one.box.size[not across]) for one in members}) == 1:
        return replace(frame, name="Items" if across else "List")
    kind = "Text" if set(kinds) == {"Text"} else "Row" if across else "Section" if frame.flow else "Group"
    return replace(frame, name=f"{kind} / {words}" if words else kind)
