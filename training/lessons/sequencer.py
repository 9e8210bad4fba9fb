"""The sequencer, on views with their words."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from layoutsmith.core import weights
from layoutsmith.core.batch import Batch
from layoutsmith.core.colay.presets import PRESETS
from layoutsmith.core.layout import Brief, Ints
from layoutsmith.core.sequencer.cues import HASHED, TRAITS
from layoutsmith.core.sequencer.model import Sequencer
from layoutsmith.core.transformer import Shape
from layoutsmith.training.augment import augment, repeated
from layoutsmith.training.batching import by_length
from layoutsmith.training.examples import Examples, examples_of, pose
from layoutsmith.training.lexicon import lexicon_of
from layoutsmith.training.recipe import Recipe
from layoutsmith.training.text_model import encoder_for
from layoutsmith.training.views import Worded


@dataclass(frozen=True)
class Heaps:
    batch: Batch
    cues: Tensor

    def to(self, device: torch.device) -> "Heaps":
        return Heaps(self.batch.to(device), self.cues.to(device))


class Pupil(nn.Module):
    def __init__(self, model: Sequencer) -> None:
        super().__init__()
        self.model = model

    @property
    def shipped(self) -> Sequencer:
        return self.model

    def forward(self, heaps: Heaps) -> tuple[Tensor]:
        return (-self.model(heaps.batch, heaps.cues).sum() / heaps.batch.valid.sum(),)


def _posed(examples: Examples, random: Random) -> tuple[Brief, Ints]:
    layout = examples.view(random, worded=True)
    layout = augment(layout, random) if examples.augmented else layout
    if examples.augmented and len(layout) <= 7 and random.random() < 0.2:
        layout = repeated(layout, random)
    assert isinstance(layout, Worded)
    brief, cues = pose(layout, random), layout.cues.copy()
    if examples.augmented:
        # It must not know a template by its words, and must do without them in other languages.
        chances = np.random.default_rng(random.getrandbits(32)).random(cues.shape)
        cues[:, TRAITS:HASHED] *= chances[:, TRAITS:HASHED] >= random.choice((0.15, 0.3, 0.6, 1))
        cues[:, HASHED:] *= chances[:, HASHED:] >= random.choice((0, 0.1, 0.2, 0.4, 1))
        cues[:, :2] *= random.random() >= 0.1
        cues *= random.random() >= 0.08
    return replace(brief, hints=np.full(len(layout), -1), guides=((), ()), flex=0 * brief.flex), cues


class Sequencing:
    losses: tuple[str, ...] = ("order",)
    prefix = "sequencer-"

    def __init__(self, corpus_path: Path, _: Path, recipe: Recipe) -> None:
        self.recipe, self.examples = recipe, examples_of(corpus_path, None, studied=recipe.studies)
        records = [page.record for page in self.examples[0].pages]
        self.lexicon = lexicon_of(records, encoder_for(PRESETS["compact"].text_model, corpus_path))

    def build(self) -> Pupil:
        model = Sequencer(Shape(self.recipe.width, 4, 3, 0, 3, 0.15), len(self.lexicon.keys))
        model.lexicon = deepcopy(self.lexicon)
        return Pupil(model)

    def batches(self, random: Random, count: int, step: int, held_out: bool = False) -> Iterator[Heaps]:
        examples, tokens = self.examples[held_out], self.recipe.tokens
        for group in by_length(lambda: _posed(examples, random), lambda one: len(one[1]), tokens, count, random):
            briefs, cues = zip(*group)
            yield Heaps(Batch.of(briefs), pad_sequence([torch.from_numpy(one) for one in cues], True))

    def publish(self, model: Pupil, folder: Path, step: int) -> None:
        weights.save(model.model, folder / "sequencer.safetensors")
