"""Whether text can still be read where it has landed, and where on a picture it would read better."""

from itertools import pairwise, product

import numpy as np

from layoutsmith.core.briefing import canvas_of
from layoutsmith.core.colour import contrast
from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Bools, Brief, Floats, collisions, union
from layoutsmith.core.order import split
from layoutsmith.core.read.stages import Stage
from layoutsmith.core.vision.ground import Ground, ink_of

FAINT, CLEAREST = 2.5, 21.0
MOST_CUTS = 5


def illegible(stage: Stage, boxes: Floats) -> Bools:
    """(N,): bare text that now lies on a colour too near its own, and did not before."""

    def against_backdrop(ink: str, box: Box) -> float:
        behind = next((layer for layer in reversed(stage.backdrops) if box.share_in(layer.box) > 0.5), None)
        return contrast(ink, behind.fill) if behind and behind.fill and behind.opacity > 0.8 else CLEAREST

    lost, corner = np.zeros(len(boxes), bool), canvas_of(stage)[:2]
    for index, unit in enumerate(stage.units if len(stage.backdrops) > 1 else ()):
        if ink := ink_of(unit):
            before = CLEAREST if stage.messy else against_backdrop(ink, unit.box)
            lost[index] = against_backdrop(ink, Box(*boxes[index]).moved(*corner)) < min(FAINT, before - 0.2)
    return lost


def covers(stage: Stage) -> list[tuple[int, Box]]:
    """Each unit that shows now, with each backdrop that lies above it in the stack, from the stage's corner."""
    opaque = [one for one in stage.backdrops if (one.fill or one.picture) and one.opacity > 0.8]
    if all(one.box.contains(stage.canvas) for one in opaque):
        return []
    depths, corner = {layer.id: depth for depth, layer in enumerate(stage.anchor.walk())}, canvas_of(stage)
    return [
        (index, one.box.moved(-corner.left, -corner.top))
        for (index, unit), one in product(enumerate(stage.units), opaque)
        if depths.get(unit.layers[0].id, len(depths)) < depths.get(one.id, 0) and not unit.box.hits(one.box, 2)
    ]


def slid(ground: Ground, brief: Brief, boxes: Floats) -> Floats:
    """The same rows, moved to the quietest part of the picture: together, or parted to its top and its foot."""
    free, (width, height) = np.flatnonzero(~brief.pinned), brief.layout.canvas
    margin, whole = round(0.055 * min(width, height)), union(boxes[free])
    rows = [free[row] for row in split(boxes[free].tolist(), list(range(len(free))), 1, -0.5)]
    up, down = min(margin - whole[1], 0), max(height - margin - whole[3], 0)
    lifts = [np.full(len(boxes), lift) for lift in (0, *np.linspace(up, down, 7).round())]
    for cut in np.argsort([boxes[a, 3].max() - boxes[b, 1].min() for a, b in pairwise(rows)])[:MOST_CUTS]:
        lifts.append(np.where(np.isin(np.arange(len(boxes)), np.concatenate(rows[: cut + 1])), up, down))
    pushes = np.zeros((3, len(boxes)))
    for row in rows if np.ptp(boxes[free, 0]) <= 2 or np.ptp(boxes[free, 0::2].sum(1)) <= 4 else [free]:
        pushes[1:, row] = [[min(margin - boxes[row, 0].min(), 0)], [max(width - margin - boxes[row, 2].max(), 0)]]
    moves = np.array([np.column_stack(pair) for pair in product(pushes, lifts)]) * ~brief.pinned[:, None]
    trials = boxes + np.tile(moves, 2)
    costs = ground.cost(trials) + 0.02 * moves.any(1).sum(1)
    clear = (i for i in np.argsort(costs, kind="stable") if not collisions(trials[i])[brief.pinned][:, free].any())
    return trials[next(clear, 0)]
