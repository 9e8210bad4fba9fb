"""The screens of a corpus with their prompts, prepared once for a run and drawn at random."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from layoutsmith.core.colay.text import TextEncoder
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import Element
from layoutsmith.core.generate.flex import lay_out
from layoutsmith.core.generate.tree import Part
from layoutsmith.training.screens.collection import Screen
from layoutsmith.training.screens.merit import odds_of
from layoutsmith.training.screens.prompts import Prompt, prompt_for, subset_of_sentences
from layoutsmith.training.screens.spares import Spares
from layoutsmith.training.screens.variation import varied

PROMPTS_A_SCREEN = 1.6


@dataclass(frozen=True)
class Example:
    screen: Screen
    tree: Part
    canvas: Box
    elements: list[Element]
    prompt: str


class Library:
    def __init__(self, screens: Sequence[Screen], captions: dict[str, list[str]]) -> None:
        self.screens, odds, random = screens, odds_of(screens), Random(0)
        self.odds = list(accumulate(odds))
        self.prompts: list[list[Prompt]] = []
        for screen, share in zip(screens, odds):
            count = max(round(PROMPTS_A_SCREEN * len(screens) * share / self.odds[-1]), 1)
            written = [subset_of_sentences(caption, random) for caption in captions.get(screen.key, ())]
            self.prompts.append(written + [prompt_for(screen, random) for _ in range(count)])
        self.spares = Spares(screens)

    def draw(self, random: Random) -> Example:
        while True:
            index = random.choices(range(len(self.screens)), cum_weights=self.odds)[0]
            screen, prompt = self.screens[index], random.choice(self.prompts[index])
            tree, width, height = varied(screen, self.spares, random, prompt.across)
            root, canvas = tree.expanded(), Box(0, 0, width, height)
            lay_out(root, canvas)
            if elements := root.elements():
                return Example(screen, tree, canvas, elements, prompt.text)


def embedded(libraries: Sequence[Library], model: str, cache: Path) -> dict[str, Tensor]:
    """Each prompt's embedding. Those in `cache` are kept, so a run that has it needs no text model."""
    known: dict[str, Tensor] = {}
    if cache.exists() and (saved := torch.load(cache, mmap=True))["model"] == model:
        known = dict(zip(saved["prompts"], saved["states"].split(saved["lengths"])))
    wanted = {prompt.text for library in libraries for prompts in library.prompts for prompt in prompts}
    if missing := sorted(wanted - known.keys(), key=lambda text: (len(text), text)):
        encoder = TextEncoder(model)
        for start in range(0, len(missing), 128):
            some = missing[start : start + 128]
            known.update(zip(some, (state.half() for state in encoder(some))))
        states = {"states": torch.cat(list(known.values())), "lengths": [len(state) for state in known.values()]}
        scratch = cache.with_suffix(f".{id(known)}.tmp")
        torch.save({"model": model, "prompts": list(known), **states}, scratch)
        scratch.replace(cache)
    return known
