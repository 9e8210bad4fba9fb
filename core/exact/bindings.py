"""A gap or padding that is bound to a variable keeps its value, since writing another would cut the link."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from layoutsmith.core.flow import place
from layoutsmith.core.frame import Box, Flow, Layer
from layoutsmith.core.layout import Bools, sizes


def respecting(flow: Flow, container: Layer, children: Sequence[Layer], pinned: Bools) -> Flow | None:
    """The flow with its bound values back, aligned to come nearest to where it was. None if nothing then fits."""
    old, bound = container.flow, container.bound
    assert old is not None
    padding = Box(*(was if side in bound else now for side, was, now in zip(Box._fields, old.padding, flow.padding)))
    kept = replace(flow, padding=padding, **{name: getattr(old, name) for name in bound & {"gap", "line_gap"}})
    if kept == flow:
        return flow
    wanted, now = np.array(place(flow, container.box, children)), np.array([child.box for child in children])
    inner = np.add(container.box, np.multiply(padding, (1, 1, -1, -1)))
    best, least = None, np.inf
    for justify, align in product((old.justify, "start", "center", "end"), (old.align, "start", "center", "end")):
        boxes = np.array(place(trial := replace(kept, justify=justify, align=align), container.box, children))
        spare = inner[2:] - inner[:2] - (boxes[:, 2:].max(0) - boxes[:, :2].min(0))
        fits = (spare > -0.02).all() and (np.abs(spare) < 0.02)[list(container.hugs)].all()
        same = np.allclose(sizes(boxes), sizes(now), atol=0.02) and np.allclose(boxes[pinned], now[pinned], atol=0.02)
        if fits and same and (distance := np.abs(boxes - wanted).sum()) < least - 0.5:
            best, least = trial, distance
    return best
