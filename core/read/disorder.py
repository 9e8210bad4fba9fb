"""Telling a design from a heap of layers."""

from collections.abc import Sequence

import numpy as np

from layoutsmith.core.frame import Box
from layoutsmith.core.read.groups import Group, near_pairs

MOST_TEXTS = 60


def cross(a: Group, b: Group) -> bool:
    """Whether they overlap as no designer would leave them: words on other words, or a panel half over another."""
    if not (a.font and b.font and a.box.hits(b.box, 2)):
        return False
    small, large = sorted((a.box, b.box), key=lambda box: box.area)
    if not (a.only_text or b.only_text) and small.area > 0.25 * large.area and 0.1 < small.share_in(large) < 0.9:
        return True
    firsts, seconds = (
        [(t.box, t.text) for layer in one.layers for t in layer.texts if t.text and t.box.hits(other.box)][:MOST_TEXTS]
        for one, other in ((a, b), (b, a))
    )
    return any(
        # The same words twice, a little apart, are a shadow or an outline.
        box.hits(other_box, 0.55 * min(text.size, other.size)) and (text != other or len(firsts) + len(seconds) > 2)
        for box, text in firsts
        for other_box, other in seconds
    )


def crossed(groups: Sequence[Group]) -> set[int]:
    return {index for i, j in near_pairs(groups, 0) if cross(groups[i], groups[j]) for index in (i, j)}


def is_heap(groups: Sequence[Group], canvas: Box, scale: float) -> bool:
    """Whether many of the groups line up with nothing, or cross each other."""
    if len(groups) < 2:
        return False
    boxes, slack = np.array([one.box for one in groups]), max(scale, 1)
    lines = np.column_stack([boxes[:, 0], (boxes[:, 0] + boxes[:, 2]) / 2, boxes[:, 2]])
    meets = (np.abs(lines[:, None] - lines).min(-1) <= slack) | (
        np.abs(boxes[:, None, 1::2] - boxes[:, 1::2]).min(-1) <= slack / 2
    )
    aligned = (meets & ~np.eye(len(boxes), dtype=bool)).any(1) | (np.abs(lines[:, 1] - canvas.middle(0)) <= 1.5 * slack)
    # The less room a group has to either side, the likelier it is to line up by chance.
    telling = ((canvas.width - (boxes[:, 2] - boxes[:, 0])) / (0.15 * canvas.width)).clip(0, 1)
    astray = (telling * ~aligned).sum() / max(telling.sum(), 1)
    crossing = len(crossed(groups)) / max(sum(one.font > 0 for one in groups), 1)
    return bool(astray >= 0.45 or (crossing >= 0.3 and astray >= 0.25) or crossing >= 0.6)
