"""CoLay's measures of how well each condition is met (section 3.3), and how near two layouts are."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from layoutsmith.core.exact.guides import count, unserved
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import Element, boxes_of
from layoutsmith.core.layout import Floats, Kind, Lines, areas

PAPER_GRID = (36, 64)


def count_usage(elements: Sequence[Element], counts: Mapping[Kind, int]) -> float:
    """C-Usage. Making too many costs nothing."""
    made = Counter(element.kind for element in elements)
    return 1 - sum(max(wanted - made[kind], 0) for kind, wanted in counts.items()) / max(sum(counts.values()), 1)


def design_distance(given: Sequence[Element], elements: Sequence[Element], canvas: Box) -> float:
    """The one-way Chamfer distance between boxes, as shares of the canvas. Another kind adds 1."""
    if not elements:
        return 1
    apart = np.linalg.norm((boxes_of(given)[:, None] - boxes_of(elements)) / np.tile(canvas.size, 2), axis=-1)
    return float((apart + _other_kind(given, elements)).min(1).mean())


def guide_usage(boxes: Floats, guides: Lines) -> float:
    """G-Usage, by edges within half a pixel."""
    return 1 - count(unserved(boxes, guides)) / count(guides)


def guide_usage_on_grid(boxes: Floats, guides: Lines, canvas: Box) -> float:
    """G-Usage with edges and guides rounded to the paper's grid."""
    cell = np.divide(canvas.size, PAPER_GRID)
    across, down = (tuple({round(line / cell[axis]) for line in guides[axis]}) for axis in (0, 1))
    return guide_usage((boxes / np.tile(cell, 2)).round(), (across, down))


def _other_kind(first: Sequence[Element], second: Sequence[Element]) -> Floats:
    return np.not_equal.outer([one.kind for one in first], [one.kind for one in second]).astype(float)


def ious(a: Floats, b: Floats) -> Floats:
    """(A, B): intersection over union."""
    starts, ends = np.maximum(a[:, None, :2], b[:, :2]), np.minimum(a[:, None, 2:], b[:, 2:])
    shared = (ends - starts).clip(0).prod(-1)
    return shared / (areas(a)[:, None] + areas(b) - shared).clip(1e-12)


def matched_share(first: Sequence[Element], second: Sequence[Element], sizes: Sequence[tuple[float, float]]) -> float:
    """The share of the larger layout's elements that have their own partner: the same kind, and an IoU over 0.5."""
    a, b = (boxes_of(one) / np.tile(size, 2) for one, size in zip((first, second), sizes))
    close = (ious(a, b) > 0.5) & (_other_kind(first, second) == 0)
    return float(min(close.any(0).sum(), close.any(1).sum()) / max(len(a), len(b)))
