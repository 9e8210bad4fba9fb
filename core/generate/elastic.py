"""Finished trees as a linear programme, so that an edge can be pulled onto a line and the rest give way.

Alignments, order and the equality of repeats are constraints. Sizes, gaps and margins may stretch, at a cost.
"""

from collections.abc import Hashable, Sequence
from itertools import combinations

import highspy
import numpy as np

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.copy import INSET
from layoutsmith.core.generate.element import TOGGLES
from layoutsmith.core.generate.tree import COLUMN, FILL, PUSH, ROW, Part, Place
from layoutsmith.core.layout import Align, Kind
from layoutsmith.core.lettering import width_of, wrap

Terms = dict[int, float]
OPTIONS: dict[str, float | str] = {"output_flag": False, "threads": 1, "presolve": "off"}
OPTIONS |= {"mip_max_nodes": 50, "mip_rel_gap": 0.5}
FAR = 1e5
SLACK = 0.001
"""The cost a pixel of what is only leftover room."""
CRUSHING = 0.4


class Elastic:
    def __init__(self, roots: Sequence[Part]) -> None:
        self._bounds: list[tuple[float, float]] = []
        self._costs: list[float] = []
        self._rows: list[tuple[Terms, float, float]] = []
        self._shared: dict[Hashable, int] = {}
        self._centring: list[int] = []
        self.edges = {part: [self._column() for _ in range(4)] for root in roots for part in root.walk()}
        self.values = np.zeros(len(self._costs))
        for part, columns in self.edges.items():
            self.values[columns] = part.box
        for first, second in combinations(roots, 2):
            self._keep_out(first, second.box)
        for root in roots:
            for column, edge in zip(self.edges[root], root.box):
                self._bounds[column] = (edge, edge)
            self._inside(root)
        self.solver, self.cost, self.solves = self._solver(), 0.0, 0
        self._held: dict[int, float] = {}

    def _keep_out(self, root: Part, region: Box) -> None:
        """A later tree may lie in what this one left empty."""
        for part in root.walk() if root.box.hits(region, 0) else ():
            if part.kind is not None:
                room = [region[(side + 2) % 4] - part.box[side] for side in range(4)]
                side = max(range(4), key=lambda side: room[side] * (1 if side > 1 else -1))
                limit, (low, high) = region[(side + 2) % 4], self._bounds[self.edges[part][side]]
                self._bounds[self.edges[part][side]] = (low, min(high, limit)) if side > 1 else (max(low, limit), high)

    def _column(self, low: float = -FAR, high: float = FAR, cost: float = 0) -> int:
        self._bounds.append((low, high))
        self._costs.append(cost)
        return len(self._costs) - 1

    def _spring(
        self,
        key: Hashable,
        start: int,
        end: int,
        length: float,
        least: float,
        most: float,
        cost: float,
        give: float = 0,
    ) -> None:
        """Keep `end - start` near `length`, or dearly up to `give` below `least`. One key's springs move together."""
        if key not in self._shared:
            self._shared[key] = self._column(0, max(most - length, 0), cost)
            self._column(0, max(length - least, 0), 1.3 * cost)
            self._column(0, give, CRUSHING)
        longer = self._shared[key]
        self._bounds[longer + 1] = (0, min(self._bounds[longer + 1][1], max(length - least, 0)))
        self._bounds[longer + 2] = (0, min(self._bounds[longer + 2][1], give))
        self._rows.append(({end: 1, start: -1, longer: -1, longer + 1: 1, longer + 2: 1}, length, length))

    def _space(self, key: Hashable, start: int, end: int, length: float, least: float, free: bool = False) -> None:
        least = min(length, least)
        self._spring(key, start, end, length, least, FAR, SLACK if free else 1 / (length + 24), max(least - 2, 0))

    def _inside(self, part: Part) -> None:
        if part.axis is None or not part.children:
            return
        own, axis, content = self.edges[part], part.axis, Box.around(child.box for child in part.children)
        inner = [self._column() for _ in range(4)]
        for side, column in enumerate(inner):
            start, end = (own[side], column) if side < 2 else (column, own[side])
            pad = min(part.padding[side % 2], abs(content[side] - part.box[side]))
            if pad:
                self._space((part.model, "pad", side), start, end, pad, 8)
            else:
                self._rows.append(({end: 1, start: -1}, 0, 0))
        self._along(part, axis, inner, content)
        for child in part.children:
            self._across(child, 1 - axis, inner, part)
            self._sized(child, part)
            self._inside(child)

    def _along(self, part: Part, axis: int, inner: list[int], content: Box) -> None:
        first, last = self.edges[part.children[0]], self.edges[part.children[-1]]
        for side, start, end in ((axis, inner[axis], first[axis]), (axis + 2, last[axis + 2], inner[axis + 2])):
            spare = max(abs(content[side] - part.box[side]) - part.padding[axis], 0)
            if spare > 1 or (axis == COLUMN and part.size[1] == FILL and part.children[-(side > 1)].size[1] != FILL):
                self._spring((part.model, "spare", side), start, end, spare, 0, FAR, SLACK)
            else:
                self._rows.append(({end: 1, start: -1}, spare, spare))
        if axis == ROW and part.justify == Place.CENTER and not any(child.size[0] == FILL for child in part.children):
            self._centred(first[0], last[2], inner[0], inner[2], content.middle(0) - part.box.middle(0))
        for before, child in zip(part.children, part.children[1:]):
            gap = child.box[axis] - before.box[axis + 2]
            ends = self.edges[before][axis + 2], self.edges[child][axis]
            self._space((before.model, child.model), *ends, gap, 8 if axis == ROW else 4, child.gap == PUSH)

    def _centred(self, start: int, end: int, inner_start: int, inner_end: int, off: float) -> None:
        self._centring.append(len(self._rows))
        self._rows.append(({start: 1, end: 1, inner_start: -1, inner_end: -1}, 2 * off, 2 * off))

    def _across(self, child: Part, axis: int, inner: list[int], parent: Part) -> None:
        own, fills = self.edges[child], child.size[axis] == FILL
        flush = (fills or child.place == Place.START, fills or child.place == Place.END)
        self._rows.append(({own[axis]: 1, inner[axis]: -1}, 0, 0 if flush[0] else FAR))
        self._rows.append(({inner[axis + 2]: 1, own[axis + 2]: -1}, 0, 0 if flush[1] else FAR))
        if not any(flush):
            off = child.box.middle(axis) - parent.box.middle(axis)
            self._centred(own[axis], own[axis + 2], inner[axis], inner[axis + 2], off)

    def _sized(self, part: Part, parent: Part) -> None:
        own, look = self.edges[part], part.look
        width, height = part.box.size
        if part.kind is None and part.model and part.model.times == 1:
            return
        square = part.kind == Kind.ICON or (part.kind == Kind.IMAGE and width == height <= 160)
        words = max((width_of(s, *look.measure) for s in wrap(part.text, width, *look.measure)), default=0)
        across, down = (
            (0.5 * width, 2 * width + 80, 2 / (width + 40)),
            (0.5 * height, 2 * height + 40, 2 / (height + 40)),
        )
        if part.kind == Kind.TEXT:
            # Its box may outgrow its words: at no cost to the eye on the open side, and by half a line below.
            across = (words, FAR, 0.002 if look.align != Align.CENTER or parent.axis == COLUMN else 0.02)
            down = (height, height + look.font / 2, 0.02)
        elif part.kind in (Kind.BUTTON, Kind.INPUT):
            across = (max(words + 2 * INSET, across[0] / 2), FAR if part.size[0] == FILL else 3 * width, across[2])
            down = (32, 64, 0.03) if height <= 64 else (65, down[1], down[2])
        elif square:
            across = down = (max(0.66 * width, 14), 1.6 * width, 0.03)
            self._rows.append(({own[2]: 1, own[0]: -1, own[3]: -1, own[1]: 1}, width - height, width - height))
        elif part.kind in TOGGLES:
            across, down = (width, width, 0), (height, height, 0)
        elif part.kind in (Kind.SLIDER, Kind.DIVIDER):
            down = (height, height, 0)
        elif part.children:
            across, down = (1, FAR, SLACK), (1, FAR, SLACK)
        control = part.kind in (Kind.BUTTON, Kind.INPUT)
        self._spring((part.model, ROW), own[0], own[2], width, *across)
        self._spring(height if control else (part.model, COLUMN), own[1], own[3], height, *down)

    def _solver(self) -> highspy.Highs:
        solver, programme = highspy.Highs(), highspy.HighsLp()
        for name, value in OPTIONS.items():
            solver.setOptionValue(name, value)
        programme.num_col_, programme.num_row_ = len(self._costs), len(self._rows)
        programme.col_cost_ = np.array(self._costs)
        programme.col_lower_, programme.col_upper_ = np.array(self._bounds).T
        programme.row_lower_, programme.row_upper_ = np.array([row[1:] for row in self._rows]).reshape(-1, 2).T
        matrix = programme.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_ = np.cumsum([0, *(len(terms) for terms, _, _ in self._rows)]).tolist()
        matrix.index_ = [column for terms, _, _ in self._rows for column in terms]
        matrix.value_ = [value for terms, _, _ in self._rows for value in terms.values()]
        solver.passModel(programme)
        return solver

    def _solve(self) -> float:
        self.solves += 1
        self.solver.run()
        solved = self.solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
        return self.solver.getObjectiveValue() if solved else np.inf

    def cost_of(self, column: int, value: float) -> float:
        """What it would add to put an edge there."""
        if column in self._held or not self._bounds[column][0] <= value <= self._bounds[column][1]:
            return 0 if self._held.get(column) == value else np.inf
        self.solver.changeColBounds(column, value, value)
        cost = self._solve()
        self.solver.changeColBounds(column, *self._bounds[column])
        return cost - self.cost

    def hold(self, column: int, value: float) -> None:
        """Put an edge there. Its cost must be finite."""
        self._held[column] = value
        self._bind(column, value, value)

    def release(self, column: int) -> None:
        del self._held[column]
        self._bind(column, *self._bounds[column])

    def _bind(self, column: int, low: float, high: float) -> None:
        self.solver.changeColBounds(column, low, high)
        self.cost = self._solve()
        self.values = np.array(self.solver.getSolution().col_value)

    def settle(self) -> None:
        """Give the parts their new boxes, in whole pixels."""
        count = 4 * len(self.edges)
        if np.abs(self.values[:count] - self.values[:count].round()).max() > 1e-4:
            for row in self._centring:
                self.solver.changeRowBounds(row, self._rows[row][1] - 1, self._rows[row][2] + 1)
            for column, value in enumerate(self.values[:count]):
                low, high = (self._held[column],) * 2 if column in self._held else self._bounds[column]
                self.solver.changeColBounds(column, max(low, value - 6), min(high, value + 6))
                self.solver.changeColIntegrality(column, highspy.HighsVarType.kInteger)
            self.solver.run()
            if self.solver.getSolution().value_valid:
                self.values = np.array(self.solver.getSolution().col_value)
        for part, columns in self.edges.items():
            part.box = Box(*np.floor(self.values[columns] + 0.5001).tolist())
