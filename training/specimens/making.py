"""From the notation to a record: a page at some width, in some type and colours, with its words set."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import WORDED
from layoutsmith.core.generate.flex import lay_out, natural
from layoutsmith.core.generate.palette import Palette
from layoutsmith.core.generate.styling import paint
from layoutsmith.core.generate.tree import COLUMN, FILL, HUG, PUSH, ROW, Part, Place
from layoutsmith.core.generate.vocabulary import Ink
from layoutsmith.core.layout import Align, Kind, Layout
from layoutsmith.core.lettering import width_of, wrap
from layoutsmith.training.corpus import Detail, Record
from layoutsmith.training.screens.notation import tree_of
from layoutsmith.training.screens.studies import ACCENTS
from layoutsmith.training.specimens.words import Words

BOOK = tomllib.loads(Path(__file__).with_name("pages.toml").read_text(encoding="utf-8"))
SPECIMENS = "specimens"
FRAMES = {"phone": (390, 844), "tablet": (834, 1112), "laptop": (1180, 760), "desktop": (1440, 900)}
WIDE, LARGEST_ON_A_PHONE = 700, 34
INKS = ("#14171f", "#212529", "#343a40", "#32325d", "#1f2d4d", "#4a4a4a", "#566a7f")


class _Consistent(Random):
    """Offered the same numbers again, it picks the same one, so that a page keeps to one scale of sizes."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.picked: dict[tuple[str, ...], str] = {}

    def choice(self, options: Any) -> Any:
        one = super().choice(options)
        return self.picked.setdefault(tuple(options), one) if isinstance(one, str) and one.isdigit() else one


def specimen(number: int) -> Record:
    random = _Consistent(key := f"{SPECIMENS}/{number}")
    page = random.choices(BOOK["page"], [one["share"] for one in BOOK["page"]])[0]
    width, fold = page.get("size") or FRAMES[random.choice(page.get("on", ["phone", *FRAMES]))]
    margin = random.choice((16, 20, 24)) if width < WIDE else round(width * random.uniform(0.03, 0.13))
    blocks = BOOK["blocks"] | {"in": f"g.m{margin}", "band": f"container.m{margin}", "top": f"toolbar.m{margin}"}
    tree = tree_of(page["body"], blocks, random)
    _respond(tree, wide=width >= WIDE)
    _vary(tree, random)
    root = tree.expanded()
    _set_words(root.walk(), width, random)
    lay_out(root, Box(0, 0, width, fold))
    for part in root.walk():
        if part.kind == Kind.TEXT:
            part.resize(COLUMN, len(_lines(part)) * part.look.line)
    lay_out(root, canvas := Box(0, 0, width, max(natural(root, COLUMN), fold * page.get("screenful", 0))))

    night = random.random() < 0.08
    palette = Palette("#15181f" if night else "#ffffff", random.choice(ACCENTS), random.choice(INKS))
    paint(root, palette, fill := palette.fill(root.tone) or palette.page)
    parts = [part for part in root.walk() if part.kind is not None and part is not root]
    rows = [[*_hugged(part), part.kind or 0, part.look.font, _side(part)] for part in parts]
    details = [
        Detail(0, part.text[:60], look.color, look.fill, look.stroke, round(look.weight), round(look.radius))
        for part, look in ((part, part.look) for part in parts)
    ]
    return Record(Layout.of(*canvas.size, rows), SPECIMENS, SPECIMENS, key, "train", fold, details, fill)


def _respond(part: Part, wide: bool) -> None:
    """A holder tagged `wide` or `narrow` shows only on such pages, and a row tagged `fold` is a column on a phone."""
    part.children = [child for child in part.children if child.text != ("narrow" if wide else "wide")]
    if part.text == "fold" and not wide:
        part.axis = COLUMN
        for child in part.children:
            child.place, child.gap = Place.START, 16 if child.gap == PUSH else min(child.gap, 32)
            child.size = (FILL, child.size[1]) if child.children else child.size
    for child in part.children:
        _respond(child, wide)


def _vary(tree: Part, random: Random) -> None:
    """Leave out a few leaves, and change the range of gaps, and each text style's size, weight and ink."""
    contrast, air = random.uniform(0.5, 1.1), random.uniform(0.8, 1.3)
    styles: dict[tuple[float, float, Ink], tuple[float, float, Ink]] = {}
    for part in tree.walk():
        part.children[1:] = [child for child in part.children[1:] if child.children or random.random() > 0.06]
        part.gap, part.pitch = (gap if gap == PUSH else round(gap * air) for gap in (part.gap, part.pitch))
        font = round(15 * (part.look.font / 15) ** contrast * random.uniform(0.93, 1.07))
        weight = part.look.weight if random.random() > 0.2 else 400
        ink = part.ink if random.random() > 0.25 else random.choice((Ink.STRONG, Ink.STRONG, Ink.MUTED))
        font, weight, part.ink = styles.setdefault((part.look.font, part.look.weight, part.ink), (font, weight, ink))
        part.look = replace(part.look, font=font, weight=weight)


def _set_words(parts: Sequence[Part], width: float, random: Random) -> None:
    words, bold, loud = Words(random), random.choice((400, 500, 600, 700, 700)), random.random() < 0.2
    for part in parts:
        part.text = words.say(part.text) if part.kind in WORDED else ""
        part.text = part.text.upper() if loud and part.kind == Kind.BUTTON else part.text
        font = min(part.look.font, LARGEST_ON_A_PHONE) if width < WIDE else part.look.font
        weight = part.look.weight if part.look.weight == 400 else bold if font > 17 else max(bold, 500)
        part.look = replace(part.look, font=font, weight=weight)
        length = width_of(part.text, font, weight)
        if part.kind == Kind.TEXT and part.size[0] != FILL:
            part.resize(ROW, min(length, part.size[0]) if part.size[0] > 0 else length)
        elif part.kind == Kind.BUTTON and part.size[0] == HUG:
            part.resize(ROW, length + part.size[1])


def _side(part: Part) -> Align:
    return part.look.align if part.kind == Kind.TEXT else Align.ANY


def _lines(part: Part) -> tuple[str, ...]:
    return wrap(part.text, part.box.width, part.look.font, part.look.weight)


def _hugged(part: Part) -> Box:
    """As on a harvested page, a text's box is that of its words."""
    if part.kind != Kind.TEXT:
        return part.box
    width = min(max(width_of(line, part.look.font, part.look.weight) for line in _lines(part)), part.box.width)
    spare = (part.box.width - width) * (part.look.align - Align.LEFT) / 2
    return Box.at(part.box.left + spare, part.box.top, width, part.box.height)
