"""A true layout posed as a request: a random subset of each condition, with hierarchical dropout (section 4.1.2)."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.editing import guidelines
from layoutsmith.core.generate.element import Element
from layoutsmith.core.layout import Kind, Lines

P_ALL_DROPPED, P_DROPPED = 0.1, 0.5


def conditions_kept(random: Random, dropped: float = P_DROPPED) -> list[bool]:
    """By Condition."""
    none = random.random() < P_ALL_DROPPED
    return [not none and random.random() >= dropped for _ in range(4)]


def some_counts(elements: Sequence[Element], random: Random, every: bool = False) -> dict[Kind, int]:
    counts = Counter(element.kind for element in elements)
    if every:
        return {kind: counts[kind] for kind in Kind} if random.random() < 0.6 else dict(counts)
    chance = random.choice((0.3, 0.5, 1))
    named = {kind: count for kind, count in counts.items() if random.random() < chance}
    absent = random.choice((Kind.IMAGE, Kind.ICON, Kind.BUTTON, Kind.CARD))
    if not counts[absent] and random.random() < 0.15:
        named[absent] = 0
    return named or dict(counts.most_common(1))


def some_guides(elements: Sequence[Element], canvas: Box, random: Random, base: float) -> Lines:
    """Equation 1: a guideline is kept with probability base ** (mean weight / its weight)."""
    weights = guidelines(elements, canvas)
    mean = weights.total() / max(len(weights), 1)
    kept = [line for line, weight in weights.items() if random.random() < base ** (mean / weight)]
    across, down = (tuple(sorted(at for axis, at in kept if axis == wanted)) for wanted in (0, 1))
    return across, down


def some_given(elements: Sequence[Element], canvas: Box, random: Random) -> list[Element]:
    """Scattered elements, as in the paper, or what designers keep: a block or two, or all but one block."""
    style = random.random()
    if style < 0.3 or len(elements) < 4:
        chance = random.uniform(0.05, 0.35)
        return [one for one in elements if random.random() < chance] or [random.choice(elements)]
    anchor = random.choices(elements, [one.box.area**0.5 for one in elements])[0].box
    if style < 0.5:
        block = canvas._replace(bottom=min(one.box.bottom for one in elements[: random.choice((1, 1, 2, 3))]))
        block = block._replace(bottom=max(block.bottom, elements[0].box.bottom))
    elif random.random() < 0.5:
        block = anchor
    else:
        other = random.choice(elements).box
        block = canvas._replace(top=min(anchor.top, other.top), bottom=max(anchor.bottom, other.bottom))
    given = [one for one in elements if block.contains(one.box) == (style < 0.75)]
    return given if 0 < len(given) < len(elements) else [elements[0]]
