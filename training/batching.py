"""Batches of like length, which spare padding."""

from collections.abc import Callable
from itertools import accumulate
from random import Random


def by_length[T](
    draw: Callable[[], T], length: Callable[[T], int], tokens: int, count: int, random: Random
) -> list[list[T]]:
    """About `count` groups of fresh draws, each about `tokens` long in all."""
    drawn, total = list[T](), 0
    while total < tokens * count:
        drawn.append(draw())
        total += length(drawn[-1])
    drawn.sort(key=length)
    groups: dict[int, list[T]] = {}
    for one, reached in zip(drawn, accumulate(map(length, drawn))):
        groups.setdefault((reached - 1) * count // total, []).append(one)
    return random.sample(list(groups.values()), len(groups))
