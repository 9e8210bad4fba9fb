"""Model-written training screens, expanded from studies.toml."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.flex import lay_out
from layoutsmith.core.generate.palette import Palette
from layoutsmith.core.generate.styling import paint
from layoutsmith.core.generate.tree import Part
from layoutsmith.core.generate.vocabulary import Tone, Topic
from layoutsmith.core.layout import Kind
from layoutsmith.training.screens.collection import STUDIES, Screen, trim
from layoutsmith.training.screens.notation import tree_of

BOOK = tomllib.loads(Path(__file__).with_name("studies.toml").read_text(encoding="utf-8"))
VERSIONS = 24
FRAMES = {"phone": (390, 844), "desktop": (1440, 900)}
ACCENTS = ("#2f5fe0", "#6741d9", "#0b7f66", "#c2255c", "#0b7285", "#d9480f", "#2b7a3e", "#8a2be2")


def coloured(tree: Part, canvas: Box, random: Random) -> Part:
    """Expanded, laid out, and painted in some palette."""
    lay_out(root := tree.expanded(), canvas)
    if root.tone == Tone.CLEAR:  # A source without styles has no tones either.
        for part in root.walk():
            part.tone = Tone.ACCENT if part.kind in (Kind.BUTTON, Kind.TOOLBAR) else Tone.LIGHT
    paint(root, Palette("#ffffff", random.choice(ACCENTS), "#14171f"), "#ffffff")
    return root


def studies() -> Iterator[tuple[Screen, list[str]]]:
    """Each version of each study, with the prompts that are its own."""
    for device, (width, height) in FRAMES.items():
        for number, study in enumerate(BOOK[device]):
            for version in range(VERSIONS):
                random = Random(key := f"{STUDIES}/{device}/{number}#{version}")
                tree, topic = tree_of(study["body"], BOOK["blocks"], random), Topic[study["topic"].upper()]
                trim(tree)
                elements = coloured(tree, Box(0, 0, width, height), random).elements()
                screen = Screen(key, STUDIES, "train", "", True, True, width, height, elements, tree, topic, 1, 0)
                yield screen, study["prompts"].split("|") if "prompts" in study else []
