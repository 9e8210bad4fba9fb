"""Runs of like cards or pictures, which can be set in any number of columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from layoutsmith.core.frame import Box
from layoutsmith.core.layout import overlaps
from layoutsmith.core.read.groups import Group, merge
from layoutsmith.core.read.kinds import CONTROLS, kind_of
from layoutsmith.core.resize.targets import Piece


@dataclass(frozen=True)
class Tiles(Group):
    members: tuple[Group, ...] = ()

    def grid(self, room: float, scale: float, fit: Callable[[Group, float], Piece]) -> Piece:
        boxes, count = np.array([one.box for one in self.members]), len(self.members)
        gaps = -overlaps(boxes).min(-1)[~np.eye(count, dtype=bool)]
        gap = round(min(max(float(gaps.min()), 12 * scale), 32 * scale))
        across = min(max(int((room + gap) / (self.members[0].box.width + gap) + 0.3), 1), count)
        across = -(-count // -(-count // across))  # The same number of rows, as evenly filled as can be.
        if np.ptp(boxes[:, 0]) <= 2 and count % across and count < 3 * across:  # A short list leaves no orphan.
            across = count if room >= 0.8 * count * self.members[0].box.width else 1
        elif count % across and room >= 0.62 * count * self.members[0].box.width:
            across = count
        cell, reach, pieces = (room + gap) // across - gap, [0.0] * across, []
        fitted = [fit(member, cell) for member in self.members]
        heights = [one.box.height for one in self.members]
        ragged = max(heights) - min(heights) > 0.15 * heights[0]
        pitch = max(piece.box.width for piece in fitted) + gap
        for index, piece in enumerate(fitted):
            if not ragged and index % across == 0:
                reach = [max(reach)] * across
            column = int(np.argmin(reach)) if ragged else index % across
            pieces.append(piece.moved(round(column * pitch), round(reach[column])))
            reach[column] += piece.box.height + gap
        return replace(Piece.of(pieces), group=self)


def with_tiles(groups: Sequence[Group], canvas: Box, scale: float) -> list[Group]:
    """The same groups, with each run of three or more tiles as one."""
    able = [
        one
        for one in sorted(groups, key=lambda one: (round(one.box.top / 4), one.box.left))
        if min(one.box.size) > 56 * scale
        and not (one.only_text or isinstance(one, Tiles))
        and kind_of(one.layers, one.box, canvas, scale) not in CONTROLS
    ]
    runs: list[list[Group]] = []
    for one in able:
        if runs and _continues(runs[-1], one, groups, scale):
            runs[-1].append(one)
        else:
            runs.append([one])
    runs = [run for run in runs if len(run) > 2 and _is_regular(np.array([one.box for one in run]))]
    wholes = [Tiles((whole := merge(run)).layers, whole.depths, whole.box, tuple(run)) for run in runs]
    return [*wholes, *(one for one in groups if not any(one in run for run in runs))]


def _is_regular(boxes: np.ndarray) -> bool:
    """Side by side, tiles may differ in height. In one column, what does is the sections of a page."""
    width, heights = boxes[0, 2] - boxes[0, 0], boxes[:, 3] - boxes[:, 1]
    across, uneven = np.ptp(boxes[:, 0]), np.ptp(heights)
    return bool(across > 0.5 * width or uneven <= 4)


def _continues(run: list[Group], one: Group, groups: Sequence[Group], scale: float) -> bool:
    first, before = run[0].box, Box.around(member.box for member in run)
    alike = abs(one.box.width - first.width) <= 0.06 * first.width and 0.6 < one.box.height / first.height < 1.7
    whole = Box.around([before, one.box])
    strangers = (other.box for other in groups if abs(other.box.width - first.width) > 0.06 * first.width)
    return alike and before.gap(one.box, 1) <= 72 * scale and not any(whole.hits(box, 2) for box in strangers)
