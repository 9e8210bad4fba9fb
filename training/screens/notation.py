"""The notation of model-written screens.

A part is a kind, or `g` for a group, then `.attributes`, then perhaps children in `(a column)` or `[a row]`.
`{a | b}` is either, `$name` is a block, and `12/16` is either number. The attributes are a use in capitals, a tone,
a key of FLAGS, a `_tag` to keep as its text, or a letter of `_measure` with a number, `F` to fill or `P` to push.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from layoutsmith.core.composer.grammar import ROUND
from layoutsmith.core.generate.element import WORDED, Look, line_height
from layoutsmith.core.generate.fitting import prune
from layoutsmith.core.generate.styling import CONTROLS, TOGGLE_SIZES
from layoutsmith.core.generate.tree import COLUMN, FILL, HUG, ROW, Part, Place
from layoutsmith.core.generate.vocabulary import Ink, Tone, Use
from layoutsmith.core.layout import Align, Kind

SIZES = {Kind.ICON: (24, 24), Kind.BUTTON: (FILL, 48), Kind.INPUT: (FILL, 48), Kind.SLIDER: (FILL, 20), **TOGGLE_SIZES}
FLAGS: dict[str, tuple[str, Any]] = {
    "c": ("place", Place.CENTER),
    "e": ("place", Place.END),
    "jc": ("justify", Place.CENTER),
    "je": ("justify", Place.END),
    "muted": ("ink", Ink.MUTED),
    "link": ("ink", Ink.ACCENT),
}
LOOKS: dict[str, dict[str, Any]] = {"b": {"weight": 600}, "o": {"radius": ROUND}, "mid": {"align": Align.CENTER}}


def _spelled_out(text: str, blocks: Mapping[str, str], random: Random) -> str:
    while choice := re.search(r"\{([^{}]*)\}", text):
        text = text.replace(choice[0], random.choice(choice[1].split("|")), 1)

    def block(found: re.Match[str]) -> str:
        """Attributes after a block's name go to its first part."""
        return re.sub(
            r"[\w./]+",
            lambda first: first[0] + found[2],
            _spelled_out(blocks[found[1]], blocks, random).strip(),
            count=1,
        )

    return re.sub(r"\$(\w+)([\w./]*)", block, text)


def _measure(part: Part, letter: str, value: int) -> None:
    match letter:
        case "w" | "h" | "s":
            part.size = (part.size[0] if letter == "h" else value, part.size[1] if letter == "w" else value)
        case "m" | "v":
            part.padding = (value, part.padding[1]) if letter == "m" else (part.padding[0], value)
        case "f" | "r":
            part.look = replace(part.look, font=value) if letter == "f" else replace(part.look, radius=value)
        case "l":
            part.resize(COLUMN, value * line_height(part.look.font))
        case _:
            setattr(part, {"x": "times", "p": "pitch", "g": "gap"}[letter], value)


def _part(word: str, parent: Part, level: bool, random: Random) -> Part:
    name, *attributes = word.rstrip("([").split(".")
    kind, beside = None if name == "g" else Kind[name.upper()], parent.axis == ROW
    part = Part(kind, axis={"(": COLUMN, "[": ROW}.get(word[-1]), look=Look(font=16 * (kind in WORDED)))
    part.look = replace(part.look, radius=8 * (kind in CONTROLS))
    part.size = SIZES[kind] if kind in SIZES else (HUG if beside else FILL, int(kind == Kind.DIVIDER))
    part.gap = 12 if beside else 0 if parent.size == (FILL, FILL) and not any(parent.padding) else 16
    part.place = Place.CENTER if beside and level else Place.START
    for one in attributes:
        if one in FLAGS:
            setattr(part, *FLAGS[one])
        elif one in LOOKS:
            part.look = replace(part.look, **LOOKS[one])
        elif one.startswith("_"):
            part.text = one[1:]
        elif one.isupper():
            part.use = Use[one]
        elif one.upper() in Tone.__members__:
            part.tone = Tone[one.upper()]
        elif one != "top":  # which lines a row's children up by their tops
            value = random.choice(one[1:].split("/"))
            _measure(part, one[0], FILL if value in "FP" else int(value))
    if kind == Kind.TEXT and not part.size[1]:
        part.resize(COLUMN, line_height(part.look.font))
    return part


def tree_of(body: str, blocks: Mapping[str, str], random: Random) -> Part:
    root = Part(axis=COLUMN, size=(FILL, FILL))
    parents = [(root, True)]
    for word in re.findall(r"[\w./]+[(\[]?|[)\]]", _spelled_out(body, blocks, random)):
        if word in ")]":
            parents.pop()
            continue
        parents[-1][0].children.append(part := _part(word, *parents[-1], random))
        parents += [(part, ".top" not in word)] * (part.axis is not None)
    root = root.children[0] if len(root.children) == 1 else root
    carded = any(part.kind == Kind.CARD and part.tone == Tone.LIGHT for part in root.walk())
    root.tone = Tone.TINT if carded and random.random() < 0.7 else Tone.LIGHT
    prune(root)
    return root
