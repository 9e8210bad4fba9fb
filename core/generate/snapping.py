"""Puts edges on the guides, and blocks on the grid's columns."""

from collections.abc import Iterator, Sequence

import numpy as np

from layoutsmith.core.exact.guides import ON, off_columns
from layoutsmith.core.generate.elastic import Elastic
from layoutsmith.core.generate.element import Element
from layoutsmith.core.generate.tree import COLUMN, Part
from layoutsmith.core.layout import Align, Kind, Lines

MOST_GUIDES, TRIES = 64, 12
CHEAP, SPOILING = 0.15, 9.0
"""Costs of one guide: one worth taking without looking further, and one that would spoil the layout."""
UNSEEN = 0.5
"""The extra cost of using the side of a text's box that its words do not touch."""

Tracks = Sequence[tuple[float, float]]


def snap(roots: Sequence[Part], guides: Lines, columns: Tracks) -> float:
    """Moves the parts, and returns how much they had to stretch."""
    elastic = Elastic(roots)
    sides = [(part, side) for part in elastic.edges if part.kind is not None for side in range(4)]
    if not sides:
        return 0
    index = np.array([elastic.edges[part][side] for part, side in sides])
    axes, unseen = np.array([[side % 2, not shows(part, side)] for part, side in sides]).T

    def distances(axis: int, offset: float) -> np.ndarray:
        return np.where(axes == axis, np.abs(elastic.values[index] - offset), np.inf)

    pending = sorted(((a, round(at)) for a in (0, 1) for at in guides[a]), key=lambda g: distances(*g).min())
    for axis, offset in pending[:MOST_GUIDES]:
        away, options, tried = distances(axis, offset), list[tuple[float, int]](), set[object]()
        for edge in np.argsort(away + 12 * unseen, kind="stable").tolist():
            if len(tried) >= TRIES or away[edge] == np.inf or (options and min(options)[0] < CHEAP):
                break
            if (key := (elastic.values[index[edge]].round(), sides[edge][1], unseen[edge])) not in tried:
                tried.add(key)
                options.append((elastic.cost_of(index[edge], offset) + UNSEEN * unseen[edge], index[edge]))
        if min(options)[0] < SPOILING:
            elastic.hold(min(options)[1], offset)
    for block in blocks(roots, columns):
        _seat(elastic, block, columns)
    elastic.settle()
    return elastic.cost


def shows(part: Part | Element, side: int) -> bool:
    """Whether the eye finds this side of the part's box."""
    if part.kind != Kind.TEXT or side == 1:
        return True
    return side != 3 and part.look.align == (Align.LEFT if side == 0 else Align.RIGHT)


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


def _seat(elastic: Elastic, block: Part, columns: Tracks) -> None:
    """Start or end it with a column, and if that costs little, both."""
    edges, seats = elastic.edges[block][0::2], []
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
