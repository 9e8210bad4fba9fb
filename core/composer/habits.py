"""How many of each thing the training screens of a topic hold. Ranking marks down a login that lacks its button."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import torch
from torch import Tensor

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import HOLDERS, Element
from layoutsmith.core.generate.vocabulary import Topic, Use
from layoutsmith.core.layout import Kind

STEPS = (1, 2, 3, 4, 7)
"""Counts fall into bins that start at these."""
KINDS = (Kind.TEXT, Kind.IMAGE, Kind.ICON, Kind.BUTTON, Kind.INPUT, Kind.SWITCH, Kind.SLIDER, Kind.CARD)
USES = (Use.PASSWORD, Use.PRICE, Use.QUESTION, Use.SEARCH, Use.MESSAGE)
SHAPE = (len(Topic), len(KINDS) + len(USES) + 3, len(STEPS) + 1)
COMMON = 0.3
"""A bin with this share of the fullest one's screens is not unusual at all."""


def _bins(elements: Sequence[Element], canvas: Box) -> list[int]:
    bars = [one.box for one in elements if one.kind == Kind.TOOLBAR]
    elements = [one for one in elements if one.kind == Kind.INPUT or not any(bar.contains(one.box) for bar in bars)]
    kinds = Counter[Kind](Kind.SWITCH if one.kind == Kind.CHECKBOX else one.kind for one in elements)
    uses = Counter(one.use for one in elements if one.kind in (Kind.TEXT, Kind.INPUT))
    texts = [one for one in elements if one.kind == Kind.TEXT]
    headlines = sum(one.look.font >= 28 for one in texts)
    paragraphs = sum(one.look.font < 24 and one.box.height > 2.5 * one.look.font for one in texts)
    inked = sum(one.box.area for one in elements if one.kind not in HOLDERS) / canvas.area
    counts = [*(kinds[kind] for kind in KINDS), *(uses[use] for use in USES), headlines, paragraphs, 8 * inked**0.5]
    return [bisect_right(STEPS, count) for count in counts]


def tabulate(screens: Iterable[tuple[Topic, Sequence[Element], Box]]) -> Tensor:
    """SHAPE: how unusual each bin is, in nats."""
    seen = torch.full(SHAPE, 0.5)
    for topic, elements, canvas in screens:
        seen[topic, range(SHAPE[1]), _bins(elements, canvas)] += 1
    return (COMMON * seen.amax(-1, keepdim=True) / seen).log().clamp(0, 3)


def unusualness(
    habits: Tensor, topic: Topic, elements: Sequence[Element], canvas: Box, counted: Collection[Kind]
) -> float:
    """The designer's own counts are never unusual."""
    nats = habits[topic, range(SHAPE[1]), _bins(elements, canvas)].tolist()
    return sum(nats) - sum(nat for nat, kind in zip(nats, KINDS) if kind in counted)
