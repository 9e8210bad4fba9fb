"""The exact pass for auto layout: the order, direction, gap, padding and alignment nearest to what was set.

The container keeps its size and no text re-wraps, so nothing else in the document reflows and every box is known.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product

import numpy as np

from layoutsmith.core.exact import guides
from layoutsmith.core.exact.bindings import respecting
from layoutsmith.core.exact.reach import Stretches
from layoutsmith.core.flow import place, same_place
from layoutsmith.core.frame import Box, Flow, Layer, Side
from layoutsmith.core.layout import Brief, Floats, overlaps, shared_alignment, sizes
from layoutsmith.core.order import reading_order

SIDES: tuple[Side, ...] = ("start", "center", "end")
GUIDE_WORTH, COLUMN_WORTH = 1e4, 1e3


def settle(
    brief: Brief, boxes: Floats, container: Layer, children: Sequence[Layer], stretches: Stretches
) -> tuple[Flow, list[int]] | None:
    """A flow and an order of the children, or None if none keeps the pinned ones in place."""
    old = container.flow
    assert old is not None
    editable = not container.sealed
    order = reading_order(boxes) if editable else list(range(len(children)))
    axis = old.axis
    if editable and len(children) > 1 and not old.wraps and not any(any(child.fills) for child in children):
        beside = overlaps(boxes)[order[:-1], order[1:], 1] > 0
        axis = 0 if beside.all() else 1 if not beside.any() else axis
    gaps = [[boxes[j, a] - boxes[i, a + 2] for i, j in pairwise(order)] for a in (0, 1)]
    usual = [round(float(np.median([gap for gap in along if gap >= 0] or [old.gap]))) for along in gaps]
    # Coloured bands from side to side: a gap or a margin would show the page through.
    bands = {(child.fill, child.picture) for child in children if child.painted and child.fills[0]}
    sections = axis == 1 and old.gap == 0 and len(bands | {(container.fill or "#ffffff", False)}) > 1
    gap = old.gap if sections or len(children) == 1 else usual[axis]
    side = shared_alignment(boxes if axis else boxes[:, [1, 0, 3, 2]])
    flow = replace(old, axis=axis, gap=gap, align=SIDES[side - 1] if side else old.align, justify="start")
    if old.wraps:
        flow = replace(flow, line_gap=usual[1 - axis], align=old.align, justify="center" if side == 2 else "start")

    fitter = _Fitter(brief, boxes, order, container, [children[index] for index in order])
    if axis == 1 and not sections:
        fitter.spans = _spans(brief, container, children, stretches)
    fitted = fitter.fit(flow, axis, keep_gap=sections)
    fitted = fitted and fitter.fit(fitted, 1 - axis, keep_gap=True)
    fitted = fitted and respecting(
        _idiomatic(fitted, container, fitter.children), container, fitter.children, fitter.pinned
    )
    return (fitted, order) if fitted else None


def _spans(brief: Brief, container: Layer, children: Sequence[Layer], stretches: Stretches) -> list[float]:
    """Widths, from guide to guide or to the opposite margin, that every child which fills the container can take."""
    filling = [index for index, child in enumerate(children) if child.fills[0]]
    if not filling or container.hugs[0]:
        return []
    lines, width = [round(guide) for guide in brief.guides[0][:6]], container.box.width
    least = max([0.7 * children[filling[0]].box.width, *(child.box.width for child in children if not child.fills[0])])
    spans = {right - left for left, right in combinations(lines, 2)} | {abs(width - 2 * line) for line in lines}
    return [s for s in sorted(spans) if s >= least and all(stretches(i, (s, children[i].box.height)) for i in filling)]


class _Fitter:
    def __init__(self, brief: Brief, boxes: Floats, order: list[int], container: Layer, children: list[Layer]) -> None:
        self.brief, self.boxes, self.container, self.children = brief, boxes[order], container, children
        self.spans: list[float] = []  # other widths that the children which fill the container could have
        self.pinned, self.now = brief.pinned[order], brief.layout.boxes[order]

    def fit(self, flow: Flow, axis: int, keep_gap: bool) -> Flow | None:
        """Choose the padding on one axis, and the gap or alignment that goes with it."""
        length = self.container.box.size[axis]
        owed = np.array(self.brief.guides[axis])
        tracks = np.array(self.brief.columns if axis == 0 else ()).reshape(-1, 2)
        best, least = None, np.inf
        for (variant, cost), span in product(self._variants(flow, axis, keep_gap), [None, *self.spans * (axis == 0)]):
            edges, extent = self._block(variant, axis, span)
            slack = length - extent
            if slack < -0.01:
                continue
            margin = max(min(slack / 2, *self._margins(axis), 16), 0) // 1
            wanted = float(self.boxes[:, axis].min() + self.boxes[:, axis + 2].max() - extent) / 2
            if abs(wanted - slack / 2) < max(0.03 * length, 0.15 * slack) or (flow.wraps and axis == flow.axis):
                wanted = slack // 2
            elif axis == 0 and wanted < slack / 2:
                wanted = float(self.boxes[:, 0].min())
            if axis == 1 and extent > 0.7 * length:  # A full column starts at its top, as a list that scrolls does.
                wanted = min(wanted, self._margins(1)[0] + 24)
            wanted = min(max(round(wanted), margin), (slack - margin + 0.01) // 1)
            starts = np.concatenate([[wanted], (owed[:, None, None] - edges).ravel(), (tracks - edges[0]).ravel()])
            starts[1:] = starts[1:].round()
            if self.pinned.any():
                starts = self.now[self.pinned, axis] - edges[self.pinned, 0]
                if np.ptp(starts) > 0.01:
                    continue
            starts = starts[(starts >= -0.01) & (starts <= slack + 0.01)].clip(0)
            placed = starts[:, None, None] + edges
            served = (np.abs(placed[..., None] - owed) <= guides.ON).any((1, 2)).sum(-1)
            seated = (np.abs(placed[:, :, None] - tracks) <= guides.ON).any((2, 3)).sum(-1)
            costs = cost + np.abs(starts - wanted) - GUIDE_WORTH * served - COLUMN_WORTH * seated
            if len(costs) and costs.min() < least:
                least, start = costs.min(), float(starts[costs.argmin()])
                best = _padded(variant, axis, start, max(slack - start, 0))
        return best

    def _margins(self, axis: int) -> tuple[float, float]:
        """Before and after the children, as they lie now."""
        return float(self.now[:, axis].min()), self.container.box.size[axis] - float(self.now[:, axis + 2].max())

    def _variants(self, flow: Flow, axis: int, keep_gap: bool) -> list[tuple[Flow, float]]:
        """The flows to try, each with how far it strays from what was set."""
        count = len(self.children)
        if flow.wraps or count == 1:
            return [(flow, 0)]
        if axis != flow.axis:
            return [(replace(flow, align=side), 200.0 * (side != flow.align)) for side in SIDES]
        if keep_gap:
            return [(flow, 0)]
        length, now = self.container.box.size[axis], self.now
        margins = sum(min(margin, 24) for margin in self._margins(axis))
        room = length - float(sizes(now)[:, axis].sum())
        wanted = max(min(flow.gap, (room - margins) // (count - 1)), 0)
        gaps = {wanted}
        if self.pinned.any() or self.brief.guides[axis]:
            gaps |= set(range(int(min(room / (count - 1), 160)) + 1))
            gaps.add(float(np.sort(now[:, axis])[1] - np.sort(now[:, axis + 2])[0]))
        return [(replace(flow, gap=gap), abs(gap - wanted) * (count - 1)) for gap in sorted(gaps)]

    def _block(self, flow: Flow, axis: int, span: float | None) -> tuple[Floats, float]:
        """The children's edges on an axis when the padding hugs them, and the length that they then take up."""
        extents, length = sizes(self.now)[:, axis], self.container.box.size[axis]
        if span:
            extent = span
        elif flow.wraps and axis == flow.axis:
            extent = max(length - 2 * max(round(float(self.boxes[:, axis].min())), 0), float(extents.max()))
        elif flow.wraps:
            boxes = np.array(place(flow, self.container.box, self.children))
            extent = boxes[:, axis + 2].max() - boxes[:, axis].min()
        else:
            extent = float(extents.sum() + flow.gap * (len(extents) - 1) if axis == flow.axis else extents.max())
        boxes = np.array(place(_padded(flow, axis, 0, length - extent), self.container.box, self.children))
        return boxes[:, axis::2] - self.container.box[axis], float(extent)


def _padded(flow: Flow, axis: int, start: float, end: float) -> Flow:
    padding = list(flow.padding)
    padding[axis], padding[axis + 2] = round(start, 3), round(end, 3)
    return replace(flow, padding=Box(*padding))


def _idiomatic(flow: Flow, container: Layer, children: Sequence[Layer]) -> Flow:
    """The same boxes as a designer would get them: by the old settings, or by alignment and not by lopsided padding."""
    old, boxes = container.flow, np.array(place(flow, container.box, children)).ravel().tolist()
    assert old is not None

    def equivalent(other: Flow) -> bool:
        return same_place(np.array(place(other, container.box, children)).ravel().tolist(), boxes, 0.02)

    if old.axis == flow.axis and equivalent(old):
        return old
    for axis in (0, 1):
        least = min(flow.padding[axis], flow.padding[axis + 2])
        options = [(old.padding[axis], old.padding[axis + 2]), (least, least)] * (not container.hugs[axis])
        sided = [replace(flow, justify=s) if axis == flow.axis else replace(flow, align=s) for s in SIDES]
        flow = next(filter(equivalent, (_padded(one, axis, *option) for option in options for one in sided)), flow)
    return flow
