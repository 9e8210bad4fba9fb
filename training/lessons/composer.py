"""The composer. It learns to fill one empty region at a time, late in the run with CoLay's drafts to go by."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from layoutsmith.core import weights
from layoutsmith.core.colay.attributes import SLOTS, rows_of
from layoutsmith.core.colay.conditions import Conditions, Tensors
from layoutsmith.core.colay.denoiser import TIMESTEPS, CoLay
from layoutsmith.core.composer.habits import tabulate
from layoutsmith.core.composer.model import READ, Commission, Composer
from layoutsmith.core.composer.pen import SKIPPED, Transcript, transcribe
from layoutsmith.core.composer.recitals import memorise
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import Ask
from layoutsmith.core.generate.regions import free_regions, is_last
from layoutsmith.core.transformer import Shape
from layoutsmith.training.lessons.screens import FromScreens
from layoutsmith.training.screens.library import Example
from layoutsmith.training.screens.parsing import parse

DRAFTED = 0.5
"""The share of batches that get drafts, once any do."""
TOPIC_WEIGHT = 3
WORD_NOISE = 0.35
"""Blurs the prompts' embeddings, so that the model answers to meanings near those it has seen."""


@dataclass(frozen=True)
class Posed:
    ask: Ask
    example: Example
    region: Box
    last: bool
    steps: Transcript


@dataclass(frozen=True)
class Composing(Tensors):
    conditions: Conditions
    job: Commission
    truth: Tensor  # the rows that CoLay is to draft; none for a batch without drafts
    tokens: Tensor
    measures: Tensor
    links: Tensor


class Pupil(nn.Module):
    def __init__(self, composer: Composer, colay: Callable[[torch.device], CoLay]) -> None:
        super().__init__()
        self.composer, self.colay = composer, colay

    @property
    def shipped(self) -> Composer:
        return self.composer

    def forward(self, batch: Composing) -> tuple[Tensor, Tensor, Tensor]:
        conditions, job = batch.conditions, batch.job
        if batch.truth.shape[1]:
            trust = torch.rand_like(job.trust) ** 1.6 * 0.85 + 0.05
            job = replace(job, draft=_drafts(self.colay(trust.device), conditions, batch.truth, trust), trust=trust)
        # Told whether colours are known, it would learn apps and web pages as two separate things.
        conditions = replace(conditions, canvas=functional.pad(conditions.canvas[:, :2], (0, 1), value=1))
        if self.training:
            words = conditions.words
            blur = torch.randn_like(words[:, :1]) * words.std(-1, keepdim=True) * torch.rand_like(words[:, :1, :1])
            conditions = replace(conditions, words=words + 2 * WORD_NOISE * blur)
        context = self.composer.context(conditions, job)
        totals = self.composer.surprise(context, batch.tokens, batch.measures, batch.links)
        totals = totals / batch.tokens.ne(SKIPPED).any(-1).sum()
        return TOPIC_WEIGHT * totals[0], totals[1:READ].sum(), totals[READ:].sum()


@torch.no_grad()
def _drafts(model: CoLay, conditions: Conditions, rows: Tensor, trust: Tensor) -> Tensor:
    """What CoLay makes of the true layout under noise, with the errors that it really makes."""
    timesteps = (1 - trust) * (TIMESTEPS - 1)
    state, _ = model.noised(rows, timesteps)
    output = model.predict(model.encode(conditions), state, timesteps)
    return model.vae.decode(model.estimate(state, output, timesteps))


@lru_cache(1)
def _loaded(path: Path, changed: int, device: torch.device) -> CoLay:
    with torch.random.fork_rng([]):  # Building a model draws numbers, which a resumed run would draw at another step.
        return weights.load_colay(path, device)


class Typesetting(FromScreens):
    losses: tuple[str, ...] = ("topic", "layout", "style")

    def build(self) -> Pupil:
        shape = Shape(self.recipe.width, 4, 0, 4, 3, 0.1)
        composer = Composer(shape, self.preset.text_width, self.preset.text_model)
        if not self.recipe.start:  # Else they come with the weights.
            composer.habits[:], composer.known[:] = self.habits, self.known
        return Pupil(composer, self.colay)

    @cached_property
    def habits(self) -> Tensor:
        library, random = self.libraries[0], Random(0)
        examples = (library.draw(random, 0, self.recipe.studies) for _ in range(min(20 * len(library.screens), 12_000)))
        return tabulate((example.screen.topic, example.elements, example.canvas) for example in examples)

    @cached_property
    def known(self) -> Tensor:
        return memorise(screen.tree.expanded() for screen in self.libraries[0].screens)

    def colay(self, device: torch.device) -> CoLay:
        """The latest, since it may be training beside this run."""
        path = self.folder / "colay.safetensors"
        if not path.exists():  # A composer that starts from other weights takes the CoLay beside them.
            path = Path(self.recipe.start).with_name(path.name) if self.recipe.start else self.earlier("colay", "colay")
        return _loaded(path, path.stat().st_mtime_ns, device)

    def _posed(self, example: Example, random: Random) -> Posed | None:
        ask, tree, region, last = self.pose(example, random), example.tree, example.canvas, True
        if ask.given and not example.counted and random.random() < 0.35:
            ask = replace(ask, given=[], counts={})  # A whole screen teaches more than a strip of one.
        left = [element for element in example.elements if element not in ask.given]
        while ask.given:
            if not (regions := free_regions(ask.given, example.canvas)):
                return None
            region, last = regions[0], is_last(regions)
            inside = [element for element in left if region.contains(element.box)]
            left = [element for element in left if element not in inside]
            if not inside or not left or random.random() < 0.6:
                tree = parse(inside, region, example.tree.look.fill)
                last = last or not left
                break
            made = Counter(element.kind for element in inside)
            ask = replace(ask, given=[*ask.given, *inside], counts={k: n - made[k] for k, n in ask.counts.items()})
        if last and ask.counts:
            held = tree.counts()
            ask = replace(ask, counts={kind: held[kind] for kind in ask.counts})
        steps = transcribe(tree, example.screen.topic, ask, region)
        if not example.screen.styled:
            for tokens in steps.tokens:
                tokens[READ:] = [SKIPPED] * (len(tokens) - READ)
        return Posed(ask, example, region, last, steps)

    def batches(self, random: Random, count: int, step: int, held_out: bool = False) -> Iterator[Composing]:
        pool, total = [], 0
        while total < self.recipe.tokens * count:
            if posed := self._posed(self.example(random, held_out), random):
                pool.append(posed)
                total += len(posed.steps.tokens)
        pool.sort(key=lambda one: len(one.steps.tokens) + 8 * random.random())
        groups: dict[int, list[Posed]] = {}
        # A short tree costs more than its steps, since it reads as many conditions as a long one.
        costs = list(accumulate(len(one.steps.tokens) + 6 for one in pool))
        for posed, reached in zip(pool, costs):
            groups.setdefault((reached - 1) * count // costs[-1], []).append(posed)
        for group in random.sample(list(groups.values()), len(groups)):
            drafted = step >= self.recipe.drafts_from * self.recipe.steps and random.random() < DRAFTED
            yield self._collated(group, drafted)

    def _collated(self, group: list[Posed], drafted: bool) -> Composing:
        asks = [one.ask for one in group]
        conditions = self.conditions(asks)
        job = Commission.of([one.region for one in group], [one.last for one in group], conditions)
        truth = rows_of([one.example.elements if drafted else [] for one in group], asks, SLOTS * drafted)

        def padded(name: str, dtype: type, fill: int = 0) -> Tensor:
            return pad_sequence([torch.from_numpy(np.array(getattr(p.steps, name), dtype)) for p in group], True, fill)

        tokens = padded("tokens", np.int64, SKIPPED)
        return Composing(conditions, job, truth, tokens, padded("measures", np.float32), padded("links", np.int64))

    def publish(self, model: Pupil, folder: Path, step: int) -> None:
        weights.save(model.composer, folder / "composer.safetensors")
