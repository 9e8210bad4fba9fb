"""The editing loop (CoLay's figure 3): conditions taken from one suggestion, for the next."""

from collections import Counter
from collections.abc import Collection, Sequence

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import Element
from layoutsmith.core.generate.tree import Part
from layoutsmith.core.layout import Lines

MOST_GUIDES = 3
"""An axis, that a suggestion offers."""


def guidelines(elements: Sequence[Element], canvas: Box) -> Counter[tuple[int, int]]:
    """Each axis and offset inside the canvas at which an edge lies, weighted by the length of its edges."""
    weights: Counter[tuple[int, int]] = Counter()
    for element in elements:
        for side, edge in enumerate(element.box):
            if 1 <= round(edge) < canvas.size[side % 2] - 0.5:
                weights[side % 2, round(edge)] += max(round(element.box.size[1 - side % 2]), 1)
    return weights


def main_guides(elements: Sequence[Element], canvas: Box) -> Lines:
    """The heaviest guidelines that lie well apart."""
    found: tuple[list[float], list[float]] = ([], [])
    for (axis, offset), _ in guidelines(elements, canvas).most_common():
        if len(found[axis]) < MOST_GUIDES and all(
            abs(offset - other) > 0.1 * canvas.size[axis] for other in found[axis]
        ):
            found[axis].append(offset)
    return tuple(sorted(found[0])), tuple(sorted(found[1]))


def keeping(parts: Sequence[Part], chosen: Collection[Part]) -> list[Part]:
    """The chosen parts with all that they hold, inside what holds them. Changes `parts`."""
    for part in parts:
        if part not in chosen:
            part.children = keeping(part.children, chosen)
    return [part for part in parts if part in chosen or part.children]


def outside(parts: Sequence[Part], region: Box) -> list[Part]:
    """What stays when a region is made anew: all that is not mostly inside it. Changes `parts`."""
    for part in parts:
        part.children = outside(part.children, region)
    return [
        part for part in parts if part.children or part.box.share_in(region) <= 0.5 or part.box.contains(region, -2)
    ]
