"""Training batches: views of the corpus, each posed as a brief with random pins, guides and hints."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from random import Random

import numpy as np
import torch

from layoutsmith.core.batch import Batch
from layoutsmith.core.layout import Align, Brief, Flex, Ints, Kind, Layout
from layoutsmith.core.order import places_in_order, renumbered
from layoutsmith.training.augment import augment
from layoutsmith.training.corpus import Record
from layoutsmith.training.views import Page

SHARES = {"web": 0.56, "rico": 0.27, "stories": 0.06, "crello": 0.11}
"""Web pages lead because their boxes hug their content, as a design tool's do."""
FLEX = np.zeros(len(Kind), int)
FLEX[[Kind.BUTTON, Kind.INPUT, Kind.DIVIDER]], FLEX[Kind.IMAGE] = Flex.STRETCH, Flex.SCALE
BLOCKS = (Kind.CARD, Kind.CONTAINER, Kind.LIST_ITEM)


def pose(layout: Layout, random: Random) -> Brief:
    """Hide and reveal parts of a true layout, as requests do."""
    count = len(layout)

    def some(chance: float) -> np.ndarray:
        return np.array([random.random() < chance for _ in range(count)])

    pinned = some(random.uniform(0.05, 0.4) if random.random() < 0.3 else 0)
    if random.random() < 0.6:
        pinned |= np.isin(layout.kinds, (Kind.TOOLBAR, Kind.NAV_BAR))
    pinned[random.randrange(count)] = False

    hints: Ints = np.arange(count)
    style = random.random()
    if style < 0.4:
        hints[:] = -1
    elif style < 0.5:
        hints[(layout.kinds == Kind.IMAGE) | some(0.15)] = -1
    elif style < 0.6:
        shifts = np.array([[random.gauss(0, 0.03) for _ in range(2)] for _ in range(count)]) * layout.canvas
        hints = places_in_order(layout.boxes + np.tile(shifts, 2))
    hints = renumbered(hints)

    guides: tuple[set[float], set[float]] = (set(), set())
    if random.random() < 0.3:
        for _ in range(random.randint(1, 5)):
            side = random.choices(range(4), (4, 3, 2, 1))[0]
            offset = layout.boxes[random.randrange(count), side]
            if 2 < offset < layout.canvas[side % 2] - 2:
                guides[side % 2].add(round(offset, 1))

    # Reading a frame can mistake one sort of block for another, and often cannot tell how text is set.
    kinds = layout.kinds.copy()
    if random.random() < 0.3:
        kinds[kinds == random.choice(BLOCKS)] = random.choice(BLOCKS)
    aligns = np.where(some(random.choice((0, 0.5, 1, 1))), Align.ANY, layout.aligns)
    fonts = layout.fonts * (random.random() < 0.9)
    flex = FLEX[kinds] * ~pinned * (random.random() < 0.5)
    layout = replace(layout, kinds=kinds, aligns=aligns, fonts=fonts)
    return Brief(layout, pinned, flex, hints, (tuple(sorted(guides[0])), tuple(sorted(guides[1]))))


def collate(briefs: Sequence[Brief], random: Random) -> Batch:
    """A batch whose flexible elements often come in the wrong size, repeats alike, for the models to put right."""
    batch = Batch.of(briefs)
    generator = torch.Generator().manual_seed(random.getrandbits(63))
    error = (torch.rand(batch.font.shape, generator=generator) - 0.5) * 0.9
    error = error * (torch.rand(error.shape, generator=generator) < 0.6)
    error = error.gather(1, batch.twin.clamp(min=0)) * (batch.flex != Flex.FIXED)
    return replace(batch, size=batch.size_at(batch.size[..., 0] * error.exp()))


class Examples:
    def __init__(self, records: Sequence[Record], augmented: bool = True) -> None:
        self.pages, self.augmented = [Page(record) for record in records], augmented
        # A long page holds more views; a large family or app must not drown the rest.
        amounts = [min(record.layout.height / record.fold, 5) for record in records]
        groups: Counter[str] = Counter()
        for record, amount in zip(records, amounts):
            groups[record.group] += amount  # type: ignore[assignment]
        weights = [amount / groups[record.group] ** 0.4 for record, amount in zip(records, amounts)]
        totals = {name: sum(w for r, w in zip(records, weights) if r.source == name) for name in SHARES}
        self.odds = list(accumulate(w * SHARES[r.source] / totals[r.source] for r, w in zip(records, weights)))

    def brief(self, random: Random) -> Brief:
        while True:
            layout = random.choices(self.pages, cum_weights=self.odds)[0].view(random)
            if layout is not None:
                return pose(augment(layout, random) if self.augmented else layout, random)

    def batches(self, random: Random, tokens: int, count: int) -> Iterator[Batch]:
        """About `count` batches of about `tokens` elements, each of briefs of like length to spare padding."""
        briefs, total = [], 0
        while total < tokens * count:
            briefs.append(self.brief(random))
            total += len(briefs[-1].layout)
        briefs.sort(key=lambda brief: len(brief.layout))
        groups: dict[int, list[Brief]] = {}
        for brief, reached in zip(briefs, accumulate(len(brief.layout) for brief in briefs)):
            groups.setdefault((reached - 1) * count // total, []).append(brief)
        for group in random.sample(list(groups.values()), len(groups)):
            yield collate(group, random)
