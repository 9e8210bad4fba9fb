"""Machine-written prompts, from a screen's topic, structure, words and category. Most are short and loose."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from layoutsmith.core.generate.numbers import WORDS
from layoutsmith.core.generate.tree import ROW, Part
from layoutsmith.core.generate.vocabulary import Topic, Use
from layoutsmith.core.layout import Kind
from layoutsmith.training.screens.collection import Screen

NAMES, PURPOSES = (
    tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    for name in ("wordings.toml", "purposes.toml")
)
NOUNS = {
    Kind.IMAGE: "image|picture|photo|illustration",
    Kind.BUTTON: "button|button|CTA|action",
    Kind.INPUT: "field|input|text field|input box",
    Kind.CHECKBOX: "checkbox|tick box",
    Kind.RADIO: "radio button|option",
    Kind.SWITCH: "switch|toggle",
    Kind.SLIDER: "slider",
    Kind.CARD: "card|panel|tile",
    Kind.ICON: "icon",
    Kind.TOOLBAR: "top bar|header|navbar|toolbar",
}
UNITS = {Topic.PRICING: "tier|plan|column|package", Topic.TEAM: "member|portrait", Topic.FEATURES: "feature|column"}
UNITS |= {Topic.SHOP: "product|column", Topic.FEED: "post|column", Topic.TESTIMONIALS: "quote|column"}
FEATURED = {Use.SOCIAL: "social login|google button", Use.FORGOT: "forgot password link", Use.SEARCH: "search"}
FEATURED |= {Use.REMEMBER: "remember me", Use.EMAIL: "email", Use.PHONE: "phone number", Use.PRICE: "prices"}
FRAMES = "{}|{}|{}|{} screen|{} page|a {} screen|a {} page|{} section|simple {}|clean {} layout|modern {} UI|{} view"
FRAMES += "|design a {} page|I need a {}|make me a {} screen|a screen for {}|page where users see {}|minimal {} design"
CLIENTS = "a bank|a coffee shop|a fitness app|a travel site|my startup|a school|a clinic|an agency|a game|a restaurant"
CLIENTS += "|a fashion brand|a charity|our company|a crypto wallet|a pet app|a hotel|developers|kids|a music service"


@dataclass(frozen=True)
class Prompt:
    text: str
    across: int = 0  # how many columns it says the main row has


def main_row(tree: Part) -> Part | None:
    """The largest block that repeats side by side."""
    runs = [child for part in tree.walk() if part.axis == ROW for child in part.children if 2 <= child.times <= 4]
    blocks = [run for run in runs if run.counts().total() >= 3 or (run.kind == Kind.IMAGE and run.size[1] > 80)]
    return max(blocks, key=lambda run: run.counts().total(), default=None)


def prompt_for(screen: Screen, random: Random, names: Sequence[str] = ()) -> Prompt:
    """`names` say what this very screen is, where its topic does not."""

    def one(choices: str) -> str:
        return random.choice(choices.split("|"))

    def some(count: int, nouns: str) -> str:
        noun = one(nouns)
        if count == 1:
            return one(f"a {noun}|{noun}|one {noun}")
        plural = noun + ("es" if noun.endswith(("x", "ch")) else "s")
        return one(f"{WORDS[count]} {plural}|{count} {plural}") if count <= 6 else one(f"{plural}|many {plural}")

    counts, parts = screen.tree.counts(), list(screen.tree.walk())
    details = [some(counts[kind], nouns) for kind, nouns in NOUNS.items() if counts[kind]]
    details += sorted({one(FEATURED[part.use]) for part in parts if part.use in FEATURED and part.kind != Kind.ICON})
    random.shuffle(details)
    if screen.topic == Topic.OTHER:
        return Prompt(one("{}|screen with {}|layout with {}").format(" and ".join(details[:3]) or "text"))

    text, across = one(FRAMES).format(one(NAMES[screen.topic.name.lower()])), 0
    if random.random() < 0.35:
        text = one("{}|{}|{}|{}|screen: {}|{} page|app, {}|website, {}").format(
            one(PURPOSES[screen.topic.name.lower()])
        )
    if names and random.random() < 0.7:
        text = one(FRAMES).format(random.choice(names))
    style = random.random()
    if screen.width > 700 and main_row(screen.tree) and random.random() < 0.45:
        across = random.choice((2, 3, 3, 4) if screen.width > 1000 else (2, 3))
        text += one(", | with | in | - ") + some(across, UNITS.get(screen.topic, "column|card"))
    elif style < 0.25 and details:
        text += one(", | with | with |: ") + one(", | and ").join(details[: random.randint(1, 3)])
    elif style < 0.4:
        text += f" for a {screen.category.lower()} app" if screen.category else f" for {one(CLIENTS)}"
    elif style < 0.46 and (
        texts := [p for p in parts if p.kind == Kind.TEXT and re.fullmatch(r"[A-Za-z ]{4,30}", p.text)]
    ):
        text += one(", |: | titled ") + max(texts, key=lambda part: part.look.font).text
    return Prompt(text.lower(), across)


def subset_of_sentences(caption: str, random: Random) -> Prompt:
    """The paper's way to vary a long summary."""
    sentences = re.split(r"(?<=[.!?])\s+", caption.strip())
    return Prompt(" ".join([one for one in sentences if random.random() < 0.5] or [random.choice(sentences)]))
