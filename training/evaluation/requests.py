"""Held-out screens posed as requests, and replies read back as elements."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from random import Random
from typing import Any

from layoutsmith.bridge import fields, protocol
from layoutsmith.core.colay.conditions import Condition
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import Ask, Element, Look
from layoutsmith.core.layout import Align, Kind
from layoutsmith.training.screens import posing
from layoutsmith.training.screens.collection import Screen
from layoutsmith.training.screens.prompts import prompt_for

COMBINATIONS = list(product((False, True), repeat=len(Condition)))
DEVICES = ("phone", "tablet", "desktop")


def ask_of(screen: Screen, on: Sequence[bool], random: Random, base: float) -> Ask:
    """Conditions taken from the screen as it really was. `base` is that of equation 1."""
    canvas, elements = Box(0, 0, round(screen.width), round(screen.height)), screen.elements
    given = posing.some_given(elements, canvas, random) if on[Condition.GIVEN] else []
    new = [element for element in elements if element not in given]
    guides = posing.some_guides(elements, canvas, random, base)
    while not any(guides):
        guides = posing.some_guides(elements, canvas, random, base := base**0.8)
    return Ask(
        *canvas.size,
        prompt_for(screen, random).text if on[Condition.PROMPT] else "",
        posing.some_counts(new, random) if on[Condition.COUNTS] else {},
        given,
        guides if on[Condition.GUIDES] else ((), ()),
    )


def total_counts(ask: Ask) -> dict[Kind, int]:
    held = Counter(element.kind for element in ask.given)
    return {kind: count + held[kind] for kind, count in ask.counts.items()}


def options_of(ask: Ask) -> dict[str, Any]:
    """The given design goes as the kept part of an earlier suggestion."""
    nodes = []
    for one in sorted(ask.given, key=lambda one: -one.box.area):
        look = one.look
        style = protocol.Style(color=look.color, fill=look.fill, font_size=look.font or None, radius=look.radius)
        nodes.append(protocol.Node(id=None, kind=one.kind.name, name="", style=style, **fields.placement(one.box)))
    return {
        "mode": "generate",
        "size": (ask.width, ask.height),
        "prompt": ask.prompt,
        "counts": {kind.name: count for kind, count in total_counts(ask).items()},
        "guides": [{"axis": axis, "offset": at} for axis, line in zip("xy", ask.guides) for at in line],
        **({"start_from": nodes, "keep": list(range(len(nodes)))} if nodes else {}),
    }


def elements_in(suggestion: protocol.Suggestion) -> list[Element]:
    elements = []
    for node in suggestion.nodes:
        look = Look(
            node.style.color,
            node.style.fill,
            font=node.style.font_size or 0,
            align=Align[(node.style.align or "left").upper()],
        )
        elements.append(
            Element(
                Kind[node.kind.upper()], Box.at(node.x, node.y, node.width, node.height), look, text=node.text or ""
            )
        )
    return elements
