"""The numbers that a prompt states. An embedding hardly tells three from four, so ranking holds candidates to them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from layoutsmith.core.generate.counts import kind_named
from layoutsmith.core.generate.tree import ROW, Part
from layoutsmith.core.layout import Kind

WORDS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
STATED = re.compile(rf"(?<![\w.$])({'|'.join(WORDS[2:])}|[2-9]|1[0-2])[ -]([a-z]+)\b(?: ([a-z]+))?")
NOT_THINGS = re.compile(r"(factor|step|digit|minute|hour|day|week|month|year|star|px|d|am|pm)s?")


@lru_cache(64)
def stated(prompt: str) -> list[tuple[int, Kind | None]]:
    """Each number of things, with their kind if they are elements: “two buttons”, but not “three tiers”."""
    found = []
    for number, noun, after in STATED.findall(prompt.lower()):
        if not NOT_THINGS.fullmatch(noun):
            kinds = [kind for name in (noun + after, after, noun) if (kind := kind_named(name)) is not None]
            found.append((int(number) if number.isdigit() else WORDS.index(number), kinds[0] if kinds else None))
    return found


def misses(prompt: str, roots: Sequence[Part]) -> int:
    """How many of the stated numbers these expanded trees do not show."""
    parts = [part for root in roots for part in root.walk()]
    missed = 0
    for number, kind in stated(prompt):
        if kind is None or kind == Kind.LIST_ITEM:
            missed += number not in _blocks(parts)
        else:
            missed += number != sum(part.kind == kind for part in parts)
    return missed


def _blocks(parts: Sequence[Part]) -> set[int]:
    """The number of copies, in all and side by side, of the largest thing that repeats."""
    copies: dict[Part, list[Part]] = {}
    for part in parts:
        if part.model and part.model.times > 1 and not (part.axis == ROW and len(part.model.children) == 1):
            copies.setdefault(part.model, []).append(part)
    main = max(copies.values(), key=lambda run: run[0].box.area * len(run), default=[])
    return {len(main), sum(part.box.top == main[0].box.top for part in main)}
