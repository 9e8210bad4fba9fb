"""Resizes that would let a unit serve a guide that no move could."""

from collections.abc import Callable, Iterator

import numpy as np

from layoutsmith.core.exact import guides
from layoutsmith.core.layout import Brief, Flex, Floats, sizes

Stretches = Callable[[int, tuple[float, float]], bool]
"""Whether the unit with this index can be stretched to this size."""
LEAST_GROWTH, MOST_GROWTH = 0.25, 3.0


def resizes(brief: Brief, boxes: Floats, stretches: Stretches) -> Iterator[Floats]:
    """All the boxes again, with one unit and its repeats reaching from a bare guide to another guide or its own far
    edge. The smallest change comes first."""
    options, twins, old = [], brief.layout.twins(), sizes(boxes)
    for axis, missed in enumerate(guides.unserved(boxes, brief.guides)):
        for index in np.flatnonzero(~brief.pinned & (old[:, axis] >= 1)).tolist():
            for guide in missed[:4]:
                for other in {*boxes[index, axis::2].tolist(), *brief.guides[axis][:6]}:
                    start, end = sorted((round(guide), round(other)))
                    if LEAST_GROWTH <= (growth := (end - start) / old[index, axis]) <= MOST_GROWTH:
                        options.append((abs(np.log(growth)), index, axis, start, end))

    for _, index, axis, start, end in sorted(options)[:24]:
        size = old[index].copy()
        if brief.flex[index] == Flex.SCALE:
            size *= (end - start) / size[axis]
        size[axis] = end - start
        repeats = np.flatnonzero(twins == twins[index])
        stacked = len(repeats) == 1 or (np.ptp(boxes[repeats, axis]) <= 1 and not brief.pinned[repeats].any())
        if not stacked or (size > brief.layout.canvas).any():
            continue
        if all(brief.flex[i] == Flex.SCALE or stretches(i, (size[0], size[1])) for i in repeats.tolist()):
            trial = boxes.copy()
            trial[repeats, :2] += (old[repeats] - size) / 2
            trial[repeats, axis] = start
            trial[repeats, 2:] = trial[repeats, :2] + size
            yield trial
