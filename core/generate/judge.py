"""Written penalties for what the composer's likelihood does not see. Lower is better."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

import numpy as np

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.copy import LAST_RESORT
from layoutsmith.core.generate.element import HOLDERS, TOGGLES, Element
from layoutsmith.core.generate.tree import COLUMN, FILL, ROW, Part
from layoutsmith.core.generate.vocabulary import Use
from layoutsmith.core.layout import Kind

CELLS = 12


def faults(root: Part, whole: bool) -> float:
    """`whole` says that the tree has the frame to itself."""
    parts = list(root.walk())
    leaves = [part for part in parts if not part.children]
    said = Counter(part.text for part in leaves if part.text and part.model and not part.nth)
    fields = Counter(part.use for part in leaves if part.kind == Kind.INPUT and part.use != Use.PLAIN)
    total = 0.25 * (said.total() - len(said)) + 0.6 * (fields.total() - len(fields))
    total += 1.0 * sum(part.text in LAST_RESORT for part in leaves) + 0.5 * sum(p.kind in HOLDERS for p in leaves)
    total += 0.6 * sum(a.text == b.text != "" for a, b in pairwise(leaves))
    total += 1.0 * (any(p.use == Use.REMEMBER for p in leaves) and not any(p.kind in TOGGLES for p in leaves))
    total += sum(_oddness(part) for part in parts if not part.nth)
    if whole and root.children:
        total += 0.35 * max(7 - len(leaves), 0) + _emptiness(leaves, root.box)
        kinds = Counter(part.kind for part in leaves)
        total += 1.0 * (kinds[Kind.INPUT] >= 2 and not kinds[Kind.BUTTON])
        texts = [part.look.font for part in leaves if part.kind == Kind.TEXT]
        total += 0.5 * (max(texts, default=0) < 18)
    return total


def _oddness(part: Part) -> float:
    width, height = part.box.size
    if part.axis == COLUMN:
        places = Counter(
            child.place for child in part.children if child.size[0] != FILL and child.box.width < 0.9 * width
        )
        return (0.6 if part.model and part.model.times > 1 else 0.3) * (len(places) > 1)
    if part.axis == ROW:
        return 0.15 * max(len({child.model for child in part.children}) - 4, 0)
    if part.kind == Kind.TEXT:
        if height > 2.2 * part.look.font and width > 52 * part.look.font:
            return 0.4
        return 0.3 * (height > 2.2 * part.look.font and width < 8 * part.look.font and part.look.font < 24)
    if part.kind == Kind.IMAGE:
        return 0.3 * (max(width / height, height / width * 2) > 6)
    return 0.4 * (part.kind in (Kind.BUTTON, Kind.INPUT) and width > 840)


def _emptiness(leaves: list[Part], region: Box) -> float:
    """For a void in the middle or at the foot of the frame, and for weight that is all to one side."""
    spans = sorted((part.box.top, part.box.bottom) for part in leaves)
    reach, void = spans[0][1], 0.0
    for top, bottom in spans:
        void, reach = max(void, top - reach), max(reach, bottom)
    below, above = region.bottom - reach, spans[0][0] - region.top
    body = Box.around(part.box for part in leaves)
    aside = abs(body.middle(0) - region.middle(0)) / region.width
    gap = max(void, below - 0.6 * above, above - 0.6 * below) / region.height
    return 3 * max(gap - 0.22, 0) + 4 * max(aside - 0.06, 0) + 2 * max(0.35 - body.height / region.height, 0)


def silhouette(elements: Sequence[Element], canvas: Box, holders: float = 0.15) -> np.ndarray:
    """(kinds, CELLS, CELLS): how much of each cell each kind covers. What a holder covers counts by this factor."""
    cover = np.zeros((len(Kind), CELLS, CELLS))
    if elements:
        edges = np.array([one.box for one in elements]) / np.tile(canvas.size, 2) * CELLS
        cells = np.arange(CELLS)
        across, down = (
            (np.minimum(edges[:, a + 2, None], cells + 1) - np.maximum(edges[:, a, None], cells)).clip(0)
            for a in (0, 1)
        )
        weights = np.array([holders if one.kind in HOLDERS else 1 for one in elements])
        np.add.at(cover, [one.kind for one in elements], weights[:, None, None] * down[:, :, None] * across[:, None])
    return cover


def likeness(first: np.ndarray, second: np.ndarray) -> float:
    """Of two silhouettes, from 0 to 1."""
    return float(np.minimum(first, second).sum() / max(np.maximum(first, second).sum(), 1e-9))


def kinship(first: Sequence[Part], second: Sequence[Part]) -> float:
    """Trees with the same parts in the same order are nearly one idea, wherever they lie."""
    a, b = ([(p.kind, p.axis) for root in roots for p in root.walk() if not p.nth] for roots in (first, second))
    return 0.85 * SequenceMatcher(None, a, b, autojunk=False).ratio() ** 3
