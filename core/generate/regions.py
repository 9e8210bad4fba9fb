"""The empty rectangles of a frame, in which new elements may go."""

from collections.abc import Sequence

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import HOLDERS, Element
from layoutsmith.core.layout import Kind

LEAST = (40, 20)
MOST_KEPT = 60


def is_surface(element: Element, canvas: Box) -> bool:
    """Whether new elements may lie on it: a background, or a large panel."""
    panel = element.kind in HOLDERS and element.box.height >= 120 and element.box.width >= 160
    backdrop = element.kind == Kind.IMAGE and element.box.clipped(canvas).area >= 0.85 * canvas.area
    return element.kind == Kind.BACKGROUND or panel or backdrop


def worth(region: Box) -> float:
    """Area, less for a narrow strip, which holds little."""
    return region.area * min(region.width / 280, 1)


def free_regions(elements: Sequence[Element], canvas: Box, within: Sequence[Box] = ()) -> list[Box]:
    """The largest rectangles that touch no element and cross no surface's edge, best first. They may overlap."""
    regions = _largest(within or [canvas])
    for element in sorted(elements, key=lambda element: -element.box.area):
        box, cut = element.box, []
        hit = [region for region in regions if region.hits(box, 0)]
        for region in hit:
            cut += [region._replace(right=box.left), region._replace(left=box.right)]
            cut += [region._replace(bottom=box.top), region._replace(top=box.bottom)]
            cut += [box.clipped(region)] if is_surface(element, canvas) else []
        if hit:
            regions = _largest([*cut, *(region for region in regions if region not in hit)])
    return regions


def _largest(boxes: Sequence[Box]) -> list[Box]:
    kept: list[Box] = []
    for box in sorted(
        {one for one in map(_whole, boxes) if one.width >= LEAST[0] and one.height >= LEAST[1]}, key=_rank
    ):
        if len(kept) < MOST_KEPT and not any(_holds(other, box) for other in kept):
            kept.append(box)
    return kept


def is_last(regions: Sequence[Box]) -> bool:
    """Whether the best region is the only one worth filling."""
    best = regions[0]
    return all(one.hits(best, 0) or worth(one) < 0.15 * worth(best) for one in regions[1:])


def _rank(region: Box) -> tuple[float, Box]:
    return -worth(region), region


def _holds(outer: Box, inner: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and outer[2] >= inner[2] and outer[3] >= inner[3]


def _whole(box: Box) -> Box:
    return Box(-(-box.left // 1), -(-box.top // 1), box.right // 1, box.bottom // 1)
