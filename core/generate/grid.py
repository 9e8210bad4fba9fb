"""Puts blocks on the grid's columns."""

from collections.abc import Iterator, Sequence

import numpy as np

from layoutsmith.core.exact.guides import ON, off_columns
from layoutsmith.core.generate.elastic import Elastic
from layoutsmith.core.generate.guiding import SPOILING
from layoutsmith.core.generate.tree import COLUMN, Part
from layoutsmith.core.layout import Kind

Tracks = Sequence[tuple[float, float]]


def blocks(parts: Sequence[Part], columns: Tracks) -> Iterator[Part]:
    """The outermost things that belong on the grid. A row of small things counts as one."""
    for part in parts if columns else ():
        spans = part.box.width > columns[-1][1] - columns[0][0] + ON
        track = columns[0][1] - columns[0][0]
        opens = part.axis == COLUMN or all(child.box.width >= track for child in part.children)
        if part.children and (spans or (part.kind is None and opens)):
            yield from blocks(part.children, columns) if opens else blocks(_ends(part), columns)
        elif not spans:
            yield part


def _ends(row: Part) -> list[Part]:
    return list(dict.fromkeys([row.children[0], row.children[-1]]))


def seat(elastic: Elastic, block: Part, columns: Tracks) -> None:
    """Bring it inside the margins. Then start or end it with a column, and if that costs little, both."""
    edges, seats = elastic.edges[block][0::2], []
    for edge, limit, outward in zip(edges, (round(columns[0][0]), round(columns[-1][1])), (-1, 1)):
        if (elastic.values[edge] - limit) * outward > 0 and elastic.cost_of(edge, limit) < SPOILING:
            elastic.hold(edge, limit)
    for side, edge in enumerate(edges):
        lines = sorted((round(track[side]) for track in columns), key=lambda line: abs(line - elastic.values[edge]))
        seats.append(min((elastic.cost_of(edge, line), edge, line) for line in lines[:2]))
    (cost, *first), (_, *second) = sorted(seats)
    if cost < SPOILING:
        elastic.hold(int(first[0]), first[1])
        if block.kind not in (Kind.TEXT, Kind.ICON) and elastic.cost_of(int(second[0]), second[1]) < 1:
            elastic.hold(int(second[0]), second[1])


def off_grid(roots: Sequence[Part], columns: Tracks) -> list[Part]:
    found = list(blocks(roots, columns))
    return [
        part for part, off in zip(found, off_columns(np.array([p.box for p in found]).reshape(-1, 4), columns)) if off
    ]
