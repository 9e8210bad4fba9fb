"""Chooses the edge that each guide gets."""

from itertools import product

import numpy as np

from layoutsmith.core.generate.elastic import Elastic
from layoutsmith.core.generate.element import Element
from layoutsmith.core.generate.tree import Part
from layoutsmith.core.layout import Align, Kind, Lines

MOST_GUIDES, TRIES = 64, 12
CHEAP, FAIR, SPOILING = 0.15, 4.0, 9.0
"""Costs of one guide: one worth taking without looking further, a bearable one, and one that would spoil the layout."""
UNSEEN = 0.5
"""The extra cost of using the side of a text's box that its words do not touch."""

Guide = tuple[int, int]  # axis and offset


def shows(part: Part | Element, side: int) -> bool:
    """Whether the eye finds this side of the part's box."""
    if part.kind != Kind.TEXT or side == 1:
        return True
    return side != 3 and part.look.align == (Align.LEFT if side == 0 else Align.RIGHT)


class Matching:
    def __init__(self, elastic: Elastic, guides: Lines) -> None:
        """Each guide takes the cheapest edge that is left, nearest first."""
        self.elastic, self.held, self.last_solve = elastic, dict[Guide, int](), 0
        sides = [(part, side) for part in elastic.edges if part.kind is not None for side in range(4)]
        table = [(elastic.edges[part][side], side, not shows(part, side)) for part, side in sides]
        self.columns, self.sides, self.unseen = np.array(table, int).T
        wanted = {(axis, round(at)) for axis in (0, 1) for at in guides[axis]}
        self.guides = sorted(wanted, key=lambda guide: (self._distances(guide).min(), guide))[:MOST_GUIDES]
        for guide in self.guides:
            self._place(guide, 0, ())

    @property
    def bare(self) -> int:
        return len(self.guides) - len(self.held)

    def repair(self, solves: int) -> None:
        """Give a bare guide the edge of a neighbour that can find another, within this many more solves."""
        self.sweep()
        self.last_solve = self.elastic.solves + solves
        for depth in (1, 2):
            for guide in self.guides:
                if guide not in self.held:
                    self._place(guide, depth, ())

    def sweep(self) -> None:
        """Deal out an axis's guides again from one end, each to the first edge that can take it, if that serves more.

        Nearest first can leave too few edges between two guides; this never does.
        """
        for axis, way in product((0, 1), (1, -1)):
            line = sorted((guide for guide in self.guides if guide[0] == axis), key=lambda guide: way * guide[1])
            if all(guide in self.held for guide in line):
                continue
            before = {guide: self._release(guide) for guide in line if guide in self.held}
            edges = np.flatnonzero(self.sides % 2 == axis)
            queue = self.columns[edges[np.argsort(way * self.elastic.values[self.columns[edges]], kind="stable")]]
            for guide in line:
                if (column := self._first(guide, queue)) is not None:
                    self._hold(guide, column)
            if sum(guide in self.held for guide in line) <= len(before):
                for guide in (guide for guide in line if guide in self.held):
                    self._release(guide)
                for guide, column in before.items():
                    self._hold(guide, column)

    def _first(self, guide: Guide, queue: np.ndarray) -> int | None:
        values, tried = self.elastic.values[queue].round(3), {at for axis, at in self.held if axis == guide[0]}
        if guide[1] in values:
            return int(queue[values == guide[1]][0])
        for edge in np.sort(np.argsort(np.abs(values - guide[1]) + 1e6 * np.isin(values, list(tried)))[: 3 * TRIES]):
            if values[edge] not in tried and self.elastic.cost_of(int(queue[edge]), guide[1]) < FAIR:
                return int(queue[edge])
            tried.add(values[edge])
        return None

    def _distances(self, guide: Guide) -> np.ndarray:
        return np.where(self.sides % 2 == guide[0], np.abs(self.elastic.values[self.columns] - guide[1]), np.inf)

    def _options(self, guide: Guide) -> list[int]:
        """Edges that can reach it, cheapest first."""
        away, options, tried = self._distances(guide), list[tuple[float, int]](), set[object]()
        taken = [offset for axis, offset in self.held if axis == guide[0]]
        away[np.isin(self.elastic.values[self.columns].round(3), taken)] += 60  # Most move with the edge that is held.
        for edge in np.argsort(away + 12 * self.unseen, kind="stable").tolist():
            if len(tried) >= TRIES or away[edge] == np.inf or (options and min(options)[0] < CHEAP):
                break
            column = int(self.columns[edge])
            if (key := (self.elastic.values[column].round(), self.sides[edge], self.unseen[edge])) not in tried:
                tried.add(key)
                options.append((self.elastic.cost_of(column, guide[1]) + UNSEEN * self.unseen[edge], column))
        return [column for cost, column in sorted(options) if cost < SPOILING]

    def _place(self, guide: Guide, depth: int, settled: tuple[Guide, ...]) -> bool:
        if options := self._options(guide):
            self._hold(guide, options[0])
            return True
        rivals = [other for other in self.held if other[0] == guide[0] and other not in settled] if depth else []
        for rival in sorted(rivals, key=lambda other: abs(other[1] - guide[1]))[:4]:
            if self.elastic.solves > self.last_solve:
                break
            was = self._release(rival)
            for column in self._options(guide)[:2]:
                self._hold(guide, column)
                if self._place(rival, depth - 1, (*settled, guide)):
                    return True
                self._release(guide)
            self._hold(rival, was)
        return False

    def _hold(self, guide: Guide, column: int) -> None:
        self.held[guide] = column
        self.elastic.hold(column, guide[1])

    def _release(self, guide: Guide) -> int:
        self.elastic.release(column := self.held.pop(guide))
        return column
