"""A stage as the models see it, and the way back."""

import math
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from layoutsmith.core.flow import same_place
from layoutsmith.core.frame import Box
from layoutsmith.core.layout import (
    Align,
    Bools,
    Brief,
    Domain,
    Flex,
    Floats,
    Ints,
    Kind,
    Layout,
    Lines,
    mirrored,
    sizes,
)
from layoutsmith.core.order import places_in_order, renumbered
from layoutsmith.core.read.scenery import spans
from layoutsmith.core.read.stages import Reading, Stage


def canvas_of(stage: Stage) -> Box:
    """The stage's canvas, cut to whole pixels so that whole offsets from its corner are whole in the frame."""
    if stage.container:
        return stage.canvas
    left, top, right, bottom = stage.canvas
    return Box(math.ceil(left - 0.01), math.ceil(top - 0.01), right, bottom)


def brief_of(stage: Stage, guides: Lines, columns: tuple[tuple[float, float], ...], corner: Floats) -> Brief:
    """The stage in its own pixels, measured from its corner. `corner` is where that lies among the guides."""
    canvas, units = canvas_of(stage), stage.units
    boxes = [unit.box.clipped(canvas) if unit.fixed else unit.box for unit in units]
    rows = [[*box.moved(-canvas.left, -canvas.top), u.kind, u.font, u.align] for box, u in zip(boxes, units)]
    layout = replace(
        Layout.of(max(canvas.width, 1), max(canvas.height, 1), rows), holds=np.array([u.holds for u in units])
    )

    def inside(axis: int) -> tuple[float, ...]:
        offsets = (guide - float(corner[axis]) for guide in guides[axis])
        return tuple(offset for offset in offsets if -0.5 <= offset <= canvas.size[axis] + 0.5)

    tracks = ((left - float(corner[0]), right - float(corner[0])) for left, right in columns)
    return Brief(
        layout,
        pinned=np.array([unit.fixed for unit in units]),
        flex=np.array([unit.flex for unit in units]),
        hints=np.full(len(units), -1),
        guides=(inside(0), inside(1)),
        columns=tuple(track for track in tracks if track[0] >= -0.5 and track[1] <= canvas.width + 0.5),
        seams=tuple(
            edge - canvas.top
            for layer in stage.backdrops
            for edge in layer.box[1::2]
            if spans(layer.box, canvas, 0) and canvas.top + 8 < edge < canvas.bottom - 8
        ),
        parts=tuple(
            (index, layer.box.moved(-unit.box.left, -unit.box.top))
            for index, unit in enumerate(units)
            for layer in unit.seen
            if len(unit.seen) > 1 and not unit.reshaped and same_place(boxes[index], unit.box)
        ),
    )


def present_order(stage: Stage, leftward: bool) -> Ints:
    """Each unit's place in the reading order as things lie now."""
    return places_in_order(np.array([unit.box for unit in stage.units]), leftward)


def pictorial(layout: Layout) -> Bools:
    """(N,): pictures, and lone panels that serve as one. They read as well before a text as after it."""
    twins, size = layout.twins(), sizes(layout.boxes)
    panel = (layout.kinds == Kind.CARD) & (size[:, 0] < 0.6 * layout.width) & (size[:, 1] > 0.15 * layout.width)
    return ((layout.kinds == Kind.IMAGE) | panel) & (np.bincount(twins)[twins] == 1)


def for_models(brief: Brief, scale: float, leftward: bool) -> Brief:
    """In design pixels, and mirrored if it reads leftward, since the models know only left to right."""
    layout, (across, down), columns = brief.layout, brief.guides, brief.columns
    if leftward:
        layout = layout.mirror()
        across = tuple(layout.width - offset for offset in reversed(across))
        columns = tuple((layout.width - right, layout.width - left) for left, right in reversed(columns))
    width, height = layout.canvas / scale
    return replace(
        brief,
        layout=replace(layout, width=width, height=height, boxes=layout.boxes / scale, fonts=layout.fonts / scale),
        guides=(tuple(offset / scale for offset in across), tuple(offset / scale for offset in down)),
        columns=tuple((left / scale, right / scale) for left, right in columns),
    )


def boxes_for_models(brief: Brief, boxes: Floats, scale: float, leftward: bool) -> Floats:
    return (mirrored(boxes, brief.layout.width) if leftward else boxes) / scale


def from_models(brief: Brief, boxes: Floats, scale: float, leftward: bool) -> Floats:
    """(B, N, 4) from the models' space. What was not resized gets its exact size back, and a new width is whole."""
    boxes = boxes.astype(float) * scale
    boxes = mirrored(boxes, brief.layout.width) if leftward else boxes
    own, width = sizes(brief.layout.boxes), sizes(boxes)[..., 0].round()
    width = np.where((brief.flex == Flex.FIXED) | (np.abs(width - own[:, 0]) <= 1 + scale), own[:, 0], width)
    height = own[:, 1] * np.where(brief.flex == Flex.SCALE, width / own[:, 0].clip(1e-6), 1)
    boxes = np.concatenate([boxes[..., :2], boxes[..., :2] + np.stack([width, height], -1)], -1)
    return np.where(brief.pinned[:, None], brief.layout.boxes, boxes)


def variations(brief: Brief, stage: Stage, reading: Reading, count: int, meant: Ints) -> list[Brief]:
    """The brief posed in different ways, so that candidates differ in idea and not only in spacing.

    `meant` (K, N) are the reading orders that would do, best first.
    """
    layout, best = brief.layout, meant[0]
    pictures_free = np.where(pictorial(layout), -1, best)
    pictures_first = best + len(layout) * ~pictorial(layout)
    if stage.messy:
        others = cycle(np.roll(meant, -1, 0))
        orders = [one for _ in range(0, count, 7) for one in (best, best, pictures_free, *islice(others, 4))]
    else:
        orders = [best, best, pictures_free, pictures_first, best, pictures_free, np.full(len(layout), -1)]
    domains = {Domain.APP: (Domain.WEB, Domain.WEB, Domain.APP), Domain.WEB: (Domain.WEB,) * 3}.get(
        reading.domain, (Domain.GRAPHIC, Domain.WEB, Domain.GRAPHIC)
    )
    realignable = np.array([unit.realignable for unit in stage.units])
    sides = [layout.aligns, *(np.where(realignable, side, layout.aligns) for side in (Align.LEFT, Align.CENTER, 0))]
    briefs = []
    for index in range(count):
        hints = renumbered(orders[index % len(orders)])
        posed = replace(layout, domain=domains[index % 3], aligns=sides[index % 4])
        briefs.append(replace(brief, layout=posed, hints=hints, flex=brief.flex * (index // 4 % 3 > 0)))
    return briefs
