"""The screens of a corpus with their prompts, prepared once for a run and drawn at random."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import Element
from layoutsmith.core.generate.flex import lay_out
from layoutsmith.core.generate.tree import Part
from layoutsmith.training.screens.collection import Screen, usable
from layoutsmith.training.screens.merit import odds_of
from layoutsmith.training.screens.prompts import Prompt, prompt_for, subset_of_sentences
from layoutsmith.training.screens.spares import Spares
from layoutsmith.training.screens.studies import coloured, studies
from layoutsmith.training.screens.variation import nudged, varied
from layoutsmith.training.text_model import encoder_for

PROMPTS_A_SCREEN = 1.6
PAINTED = 0.8
"""The share of unstyled screens that get a palette, so that CoLay's styled drafts can be apps too."""


@dataclass(frozen=True)
class Example:
    screen: Screen
    tree: Part
    canvas: Box
    elements: list[Element]
    prompt: str
    styled: bool  # its elements have colours
    counted: bool = False  # it is to be posed with all its counts


class Library:
    def __init__(self, screens: Sequence[Screen], captions: dict[str, list[str]], studied: bool = False) -> None:
        self.screens, odds, random = list(screens), odds_of(screens), Random(0)
        self.odds = list(accumulate(odds))
        self.prompts: list[list[Prompt]] = []
        for screen, share in zip(screens, odds):
            count = max(round(PROMPTS_A_SCREEN * len(screens) * share / self.odds[-1]), 1)
            written = [subset_of_sentences(caption, random) for caption in captions.get(screen.key, ())]
            self.prompts.append(written + [prompt_for(screen, random) for _ in range(count)])
        self.spares = Spares(screens)
        small = set(map(id, usable(screens)))
        self.small = [index for index, screen in enumerate(screens) if id(screen) in small]
        sources = Counter(screen.source for screen in screens)
        self.even_odds = list(accumulate(s.whole**2 / (1 + s.faults) / sources[s.source] ** 0.7 for s in screens))
        for screen, own in studies() if studied else ():
            self.screens.append(screen)
            self.prompts.append([prompt_for(screen, random, own) for _ in range(3)])

    def found(self, random: Random) -> Example:
        """Any screen, good or not, with its elements just as they were."""
        screen = self.screens[index := random.choice(self.small)]
        elements = sorted(screen.elements, key=lambda one: (one.box.top // 8, one.box.left // 8, -one.box.area))
        prompt = next((one.text for one in random.choices(self.prompts[index], k=2) if not one.across), "")
        return Example(screen, screen.tree, Box(0, 0, screen.width, screen.height), elements, prompt, screen.styled)

    def draw(self, random: Random, broad: float = 0, studied: float = 0) -> Example:
        """A varied screen: mostly a good one, but by these chances any at all, or a study."""
        real, chance = range(len(self.odds)), random.random()
        counted, study = chance < broad, chance >= 1 - studied and len(self.screens) > len(real)
        while True:
            if study:
                index = random.randrange(len(real), len(self.screens))
            else:
                index = random.choices(real, cum_weights=self.even_odds if counted else self.odds)[0]
            screen, prompt = self.screens[index], random.choice(self.prompts[index])
            if counted and not prompt.across and random.random() < 0.7:
                tree, width, height = nudged(screen, random)
            else:
                tree, width, height = varied(screen, self.spares, random, prompt.across)
            canvas = Box(0, 0, width, height)
            if painted := study or (not screen.styled and random.random() < PAINTED):
                root = coloured(tree, canvas, random)
            else:
                lay_out(root := tree.expanded(), canvas)
            if elements := root.elements():
                return Example(screen, tree, canvas, elements, prompt.text, painted or screen.styled, counted)


def embedded(libraries: Sequence[Library], model: str, corpus_path: Path, cache: Path) -> dict[str, Tensor]:
    """Each prompt's embedding. Those in `cache` are kept, so a run that has it needs no text model."""
    known: dict[str, Tensor] = {}
    if cache.exists() and (saved := torch.load(cache, mmap=True))["model"] == model:
        known = dict(zip(saved["prompts"], saved["states"].split(saved["lengths"])))
    wanted = {prompt.text for library in libraries for prompts in library.prompts for prompt in prompts}
    if missing := sorted(wanted - known.keys(), key=lambda text: (len(text), text)):
        encoder = encoder_for(model, corpus_path)
        for start in range(0, len(missing), 128):
            some = missing[start : start + 128]
            known.update(zip(some, (state.half() for state in encoder(some))))
        states = {"states": torch.cat(list(known.values())), "lengths": [len(state) for state in known.values()]}
        scratch = cache.with_suffix(f".{id(known)}.tmp")
        torch.save({"model": model, "prompts": list(known), **states}, scratch)
        scratch.replace(cache)
    return known
