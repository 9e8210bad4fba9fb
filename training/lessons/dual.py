"""The dual-domain model."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import torch

from layoutsmith.core import weights
from layoutsmith.core.errors import Refusal
from layoutsmith.core.vision.squares import squared
from layoutsmith.core.vlc.dual import Dual, Scene
from layoutsmith.core.vlc.presets import PRESETS
from layoutsmith.training.album.store import Album
from layoutsmith.training.examples import collate, examples_of
from layoutsmith.training.recipe import Recipe


class Painting:
    losses: tuple[str, ...] = ("denoiser", "image", "localisation")
    prefix = "dual-"

    def __init__(self, corpus_path: Path, _: Path, recipe: Recipe) -> None:
        if not recipe.album:
            raise Refusal("bad_run", "The dual-domain model learns from pictures. Give --album.")
        self.recipe, self.album, preset = recipe, Album.read(Path(recipe.album)), PRESETS[recipe.preset]
        self.preset = replace(preset, base=recipe.base or preset.base, side=recipe.side or preset.side)
        self.preset = replace(self.preset, vector=replace(preset.vector, width=recipe.width))
        self.training, self.held_out = examples_of(corpus_path, self.album, fresh=0.2)

    def build(self) -> Dual:
        return Dual(self.preset, self.album.lens)

    def batches(self, random: Random, count: int, step: int, held_out: bool = False) -> Iterator[Scene]:
        examples = self.held_out if held_out else self.training
        for briefs in examples.groups(random, self.recipe.tokens, count):
            # A picture is sometimes drawn for boxes that are all given, and without some of them.
            given = [random.random() < 0.1 for _ in briefs]
            briefs = [
                replace(one, pinned=one.pinned | fixed, flex=one.flex * (not fixed))
                for one, fixed in zip(briefs, given)
            ]
            batch, pictures = collate(briefs, random), []
            shown = batch.valid.clone()
            for row, brief in enumerate(briefs):
                share = random.random() if given[row] and random.random() < 0.5 else 1
                kept = [index for index in range(len(brief.layout)) if random.random() < share]
                shown[row] = False
                shown[row, kept] = True
                drawn = self.album.composed(brief.layout.take(kept), 2 * self.preset.side)
                pictures.append(squared(drawn, self.preset.side))
            yield Scene(batch, torch.stack(pictures), shown)

    def publish(self, model: Dual, folder: Path, step: int) -> None:
        weights.save(model, folder / "dual.safetensors")
