"""Elements as rows of numbers: a class, then attributes from 0 to 1 (the paper's table 2, plus corner radius)."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from layoutsmith.core import limits
from layoutsmith.core.colour import channels, from_channels
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import WORDED, Ask, Element, Look
from layoutsmith.core.layout import Align, Kind

SLOTS = limits.NEW_ELEMENTS
EMPTY = len(Kind)
"""The class of a slot that holds nothing."""
LEVELS = (1024,) * 4 + (256,) * 8 + (128, 9, 3, 64)
"""How many values each attribute has as a class: edges, text colour, fill, font size, weight, alignment, radius."""
NO_COLOUR = (0.0, 0.0, 0.0, 0.0)


def rows_of(layouts: Sequence[Sequence[Element]], asks: Sequence[Ask], slots: int = SLOTS) -> Tensor:
    """(B, slots, 17)."""
    table = np.zeros((len(layouts), slots, 1 + len(LEVELS)), np.float32)
    table[..., 0] = EMPTY
    for rows, elements, ask in zip(table, layouts, asks):
        if elements:
            rows[: len(elements)] = [_row(element, ask) for element in elements[:slots]]
    table[..., 1:] = table[..., 1:].clip(0, 1)
    return torch.from_numpy(table)


def _row(element: Element, ask: Ask) -> list[float]:
    look, (left, top, right, bottom) = element.look, element.box
    worded = element.kind in WORDED
    color = (*channels(look.color), 1) if look.color and worded else NO_COLOUR
    fill = (*channels(look.fill), 1) if look.fill else NO_COLOUR
    type_ = (
        (math.log2(max(look.font, 8) / 8) / 4, (look.weight - 100) / 800, (look.align - 1) / 2) if worded else (0,) * 3
    )
    edges = left / ask.width, top / ask.height, right / ask.width, bottom / ask.height
    return [element.kind, *edges, *color, *fill, *type_, math.log2(1 + look.radius) / 6]


def elements_of(rows: Tensor, ask: Ask) -> list[Element]:
    """One layout's filled slots, in lexicographic order (table 3), which puts a holder before what it holds."""
    elements = []
    for kind, *values in rows[rows[:, 0] != EMPTY].tolist():
        (left, right), (top, bottom) = sorted(values[0:4:2]), sorted(values[1:4:2])
        box = Box(left * ask.width, top * ask.height, right * ask.width, bottom * ask.height)
        color, fill = (from_channels(values[i : i + 3]) if values[i + 3] > 0.5 else None for i in (4, 8))
        font, weight, align, radius = values[12:]
        type_ = round(8 * 2 ** (4 * font)) * (kind in WORDED), round(weight * 8 + 1) * 100, Align(1 + round(2 * align))
        elements.append(Element(Kind(int(kind)), box, Look(color, fill, None, *type_, round(2 ** (6 * radius) - 1))))
    return sorted(elements, key=lambda one: (one.box.top, one.box.left, -one.box.bottom, -one.box.right))
