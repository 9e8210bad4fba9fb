"""Which unit of one design stands for which of another."""

from collections.abc import Sequence

import numpy as np

from layoutsmith.core.layout import Floats, Kind, areas, sizes
from layoutsmith.core.order import reading_order
from layoutsmith.core.read.units import Unit

FAMILIES = (
    (Kind.IMAGE, Kind.CARD, Kind.CONTAINER, Kind.LIST_ITEM),
    (Kind.BUTTON, Kind.INPUT, Kind.LIST_ITEM, Kind.SLIDER),
    (Kind.TEXT, Kind.CONTAINER, Kind.BUTTON),
    (Kind.ICON, Kind.IMAGE),
)
UNLIKE = 2.8
"""The cost from which a unit is better left without a counterpart."""


def counterparts(units: Sequence[Unit], others: Sequence[Unit], ordered: bool) -> dict[int, int]:
    """If the units are `ordered`, those with words keep their reading order, and only pictures change places."""
    from scipy.optimize import linear_sum_assignment

    gains = (UNLIKE - _costs(units, others)).clip(0)
    worded = [np.array([one.font > 0 and ordered for one in among]) for among in (units, others)]
    free = gains * np.outer(~worded[0], ~worded[1])
    pairs = {int(i): int(j) for i, j in zip(*linear_sum_assignment(free, maximize=True)) if free[i, j]}
    ours, theirs = (
        [i for i in reading_order(_boxes(among)) if flags[i]] for among, flags in zip((units, others), worded)
    )
    return pairs | {ours[i]: theirs[j] for i, j in _aligned(gains[np.ix_(ours, theirs)])}


def _aligned(gains: Floats) -> list[tuple[int, int]]:
    """The pairs that gain most with no two crossing."""
    best = np.zeros(np.add(gains.shape, 1))
    for row, own in enumerate(gains, 1):
        paired = best[row - 1, :-1] + own
        either = np.maximum(best[row - 1, 1:], paired)
        best[row, 1:] = np.maximum.accumulate(either)
    pairs, (row, column) = [], gains.shape
    while row and column:
        if best[row, column] == best[row, column - 1]:
            column -= 1
        elif best[row, column] == best[row - 1, column]:
            row -= 1
        else:
            pairs.append((row := row - 1, column := column - 1))
    return pairs


def _boxes(units: Sequence[Unit]) -> Floats:
    return np.array([one.box for one in units])


def _costs(units: Sequence[Unit], others: Sequence[Unit]) -> Floats:
    """How unlike each pair is in kind, in standing among their own, and in shape."""

    def traits(among: Sequence[Unit]) -> Floats:
        fonts, area, size = np.array([one.font for one in among]), areas(_boxes(among)).clip(1), sizes(_boxes(among))
        shape = np.log(size[:, 0].clip(1) / size[:, 1].clip(1))
        return np.column_stack([1.5 * fonts / max(fonts.max(), 1), np.log(area / area.max()) / 4, shape / 4])

    def apart(first: Kind, second: Kind) -> float:
        return 0 if first == second else 1 if any(first in one and second in one for one in FAMILIES) else 2

    kinds = np.array([[apart(unit.kind, other.kind) for other in others] for unit in units])
    return kinds + np.abs(traits(units)[:, None] - traits(others)).sum(-1)
